// SPDX-License-Identifier: ISC

/* The vector smoother. A motion keeps its time, in one of three ways:

   - exponential, linear and slew: the motion is the distance along a straight line to the goal;
   - smoothstep: the motion's phase is that of a flight;
   - the curves and trace: the motion's train or trace runs on all three axes. */

#include "dezip.h"
#include "motion/flight.h"
#include "motion/motion.h"
#include "motion/smoothstep.h"
#include "settings.h"
#include "vec3.h"

#include <string.h>

typedef struct {
  bool has_goal;
  DezipVec3 goal;
  DezipVec3 origin;    ///< Of the straight line
  DezipVec3 direction; ///< Of the straight line, with length 1
  Flight flight;
  Motion motion;
  DezipSettings settings;
} Vector;

_Static_assert(sizeof(Vector) <= sizeof(DezipVectorSmoother),
               "the public type must hold the state");

static Vector*
vector_of(DezipVectorSmoother* smoother)
{
  return (Vector*)(void*)smoother;
}

static DezipVec3
each_axis(double (*read)(const Train*, DezipMode, int, double), const Motion* motion)
{
  const double u = motion_phase(motion);
  return (DezipVec3){read(&motion->train, motion->mode, 0, u),
                     read(&motion->train, motion->mode, 1, u),
                     read(&motion->train, motion->mode, 2, u)};
}

static FlightState
trace_state(const Motion* motion)
{
  const double u = motion_phase(motion);
  double position[N_AXES];
  double velocity[N_AXES];
  for (int i = 0; i < N_AXES; ++i) {
    const Segment spline = trace_segment(&motion->trace.axes[i]);
    position[i] = spline_position(&spline, u);
    velocity[i] = spline_slope(&spline, u) * spline.tempo;
  }
  return (FlightState){.position = {position[0], position[1], position[2]},
                       .velocity = {velocity[0], velocity[1], velocity[2]}};
}

/// Leaves out the velocity of a train, which no plan needs.
static FlightState
current_state(const Vector* self)
{
  const Motion* const motion = &self->motion;

  if (!motion_is_moving(motion)) {
    return (FlightState){.position = self->goal};
  }
  if (motion->mode == DEZIP_SMOOTHSTEP) {
    return dz_flight_state(&self->flight, motion_phase(motion), motion->segment.tempo);
  }
  if (motion->mode == DEZIP_TRACE) {
    return trace_state(motion);
  }
  if (mode_is_curve(motion->mode)) {
    return (FlightState){.position = each_axis(dz_train_position, motion)};
  }

  const MotionState along = dz_motion_state(motion);
  return (FlightState){.position = vec3_plus_times(self->origin, self->direction, along.position),
                       .velocity = vec3_times(self->direction, along.velocity)};
}

static void
plan_flight(Vector* self, FlightState state, bool is_nudge)
{
  Motion* const motion = &self->motion;
  const double time = motion->pace.time[0];

  // Were every nudge to get the whole adjust time again, a jittering goal would be reached late.
  double seconds = time;
  if (is_nudge && motion_is_moving(motion)) {
    seconds = clamp((1.0 - motion_phase(motion)) / motion->segment.tempo, 0.5 * time, time);
  }

  const double top_speed = smoothstep_top_speed(&motion->pace, false);
  const double tempo = dz_flight_plan(&self->flight, state, self->goal, seconds, top_speed);
  dz_motion_rest(motion, 1.0);
  motion_begin(motion, line_segment(0.0, 1.0, tempo));
}

static void
plan_vector_train(Vector* self, DezipVec3 position)
{
  Motion* const motion = &self->motion;
  Train* const train = &motion->train;

  train->goal[0] = self->goal.x;
  train->goal[1] = self->goal.y;
  train->goal[2] = self->goal.z;
  if (!motion_is_moving(motion)) {
    dz_train_clear(train, (const double[N_AXES]){position.x, position.y, position.z});
  }
  motion_begin(motion,
               dz_train_plan(train, motion->mode, &motion->pace, false, motion_phase(motion)));
}

/// Heads for the goal from `state`. A nudge is a change that is small beside the way left.
static void
plan(Vector* self, FlightState state, bool is_nudge)
{
  Motion* const motion = &self->motion;
  const DezipVec3 way = vec3_minus(self->goal, state.position);
  const double distance = vec3_length(way);
  const bool is_straight = motion->mode != DEZIP_SMOOTHSTEP && !mode_has_history(motion->mode);

  if (motion->pace.time[0] == 0.0 ||
      (distance < NO_DISTANCE && (is_straight || !motion_is_moving(motion)))) {
    dz_motion_rest(motion, 0.0);
  } else if (is_straight) {
    self->origin = state.position;
    self->direction = vec3_times(way, 1.0 / distance);
    const MotionState along = {.velocity = vec3_dot(state.velocity, self->direction)};
    dz_motion_start(motion, along, distance);
  } else if (motion->mode == DEZIP_SMOOTHSTEP) {
    plan_flight(self, state, is_nudge);
  } else if (motion->mode == DEZIP_TRACE) {
    dz_motion_trace(motion,
                    (const double[N_AXES]){state.position.x, state.position.y, state.position.z},
                    (const double[N_AXES]){self->goal.x, self->goal.y, self->goal.z}, false);
  } else {
    plan_vector_train(self, state.position);
  }
}

static bool
is_finite(DezipVec3 point)
{
  return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

static DezipVec3
tame_point(DezipVec3 point)
{
  return (DezipVec3){tame(point.x), tame(point.y), tame(point.z)};
}

static DezipVec3
widen(DezipVec3f point)
{
  return (DezipVec3){(double)point.x, (double)point.y, (double)point.z};
}

DezipStatus
dezip_vector_init(DezipVectorSmoother* smoother, DezipSettings settings)
{
  memset(smoother, 0, sizeof(*smoother));
  return dezip_vector_configure(smoother, settings);
}

DezipStatus
dezip_vector_configure(DezipVectorSmoother* smoother, DezipSettings settings)
{
  Vector* const self = vector_of(smoother);
  Motion* const motion = &self->motion;

  const DezipSettings used = {
    .mode = settings.mode, .time = settings.time, .range = settings.range};
  const DezipStatus status = dz_settings_merge(&self->settings, &used);

  const DezipVec3 position = current_state(self).position;
  const bool is_new_mode = self->settings.mode != motion->mode;
  if (is_new_mode) {
    dz_motion_set_mode(motion, self->settings.mode, N_AXES);
  }

  dz_motion_set_times(motion, self->settings.time, self->settings.time);
  if (dz_motion_set_range(motion, self->settings.range, 1.0)) {
    if (motion->mode == DEZIP_TRACE) {
      dz_motion_replan(motion);
    } else {
      plan(self, current_state(self), true);
    }
  } else if (is_new_mode) {
    plan(self, (FlightState){.position = position}, false);
  }
  return status;
}

DezipStatus
dezip_vector_set_goal(DezipVectorSmoother* smoother, DezipVec3 goal)
{
  Vector* const self = vector_of(smoother);
  if (!is_finite(goal)) {
    return DEZIP_BAD_GOAL;
  }
  if (!self->has_goal) {
    return dezip_vector_reset(smoother, goal);
  }

  goal = tame_point(goal);
  const double change = vec3_length(vec3_minus(goal, self->goal));
  if (change == 0.0) {
    self->goal = goal; // The sign of a zero may differ
    return DEZIP_SUCCESS;
  }

  const FlightState state = current_state(self);
  self->goal = goal;
  plan(self, state, 2.0 * change < vec3_length(vec3_minus(goal, state.position)));
  return DEZIP_SUCCESS;
}

DezipStatus
dezip_vector_reset(DezipVectorSmoother* smoother, DezipVec3 value)
{
  Vector* const self = vector_of(smoother);
  dz_motion_rest(&self->motion, 0.0);
  if (!is_finite(value)) {
    return DEZIP_BAD_GOAL;
  }
  self->has_goal = true;
  self->goal = tame_point(value);
  return DEZIP_SUCCESS;
}

DezipVec3
dezip_vector_advance(DezipVectorSmoother* smoother, double seconds)
{
  Vector* const self = vector_of(smoother);
  dz_motion_advance(&self->motion, seconds);
  return tame_point(current_state(self).position);
}

DezipVec3
dezip_vector_velocity(const DezipVectorSmoother* smoother)
{
  const Vector* const self = (const Vector*)(const void*)smoother;
  const Motion* const motion = &self->motion;
  return motion->segment.kind == SEGMENT_TRAIN
           ? vec3_times(each_axis(dz_train_slope, motion), motion->segment.tempo)
           : current_state(self).velocity;
}

bool
dezip_vector_is_moving(const DezipVectorSmoother* smoother)
{
  return motion_is_moving(&((const Vector*)(const void*)smoother)->motion);
}

DezipStatus
dezip_vector_set_goalf(DezipVectorSmoother* smoother, DezipVec3f goal)
{
  return dezip_vector_set_goal(smoother, widen(goal));
}

DezipStatus
dezip_vector_resetf(DezipVectorSmoother* smoother, DezipVec3f value)
{
  return dezip_vector_reset(smoother, widen(value));
}

DezipVec3f
dezip_vector_advancef(DezipVectorSmoother* smoother, double seconds)
{
  const DezipVec3 value = dezip_vector_advance(smoother, seconds);
  return (DezipVec3f){to_float(value.x), to_float(value.y), to_float(value.z)};
}
