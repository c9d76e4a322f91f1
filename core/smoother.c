// SPDX-License-Identifier: ISC

// A smoother's settings, goal and value: a motion, seen through a scale.

#include "smoother.h"

#include "settings.h"

#include <string.h>

static void
rest_at(Smoother* self, double request)
{
  self->request = request;
  self->goal = scale_value(&self->course.scale, request);
  dz_motion_rest(&self->course.motion, 0.0);
  smoother_drop_span(self);
}

/// Returns the position of the goal, for a motion that is at `position`.
static double
locate_goal(const Smoother* self, double position)
{
  if (self->course.scale.kind != DEZIP_SCALE_CIRCULAR) {
    return scale_position(&self->course.scale, self->goal);
  }

  // Exactly opposite, the goal is taken as it stands, so that up and down mirror each other.
  const double turn = self->course.scale.maximum - self->course.scale.minimum;
  const double n_turns = (position - self->goal) / turn;
  return self->goal + turn * copysign(ceil(fabs(n_turns) - 0.5), n_turns);
}

/// Returns the position from which the short way round a circle is measured.
static double
circle_origin(const Smoother* self)
{
  const Motion* const motion = &self->course.motion;

  // A curve may be swinging far out, and a nudge to its goal must not send it the other way round.
  const double turn = self->course.scale.maximum - self->course.scale.minimum;
  if (mode_is_curve(motion->mode) &&
      fabs(locate_goal(self, motion->goal) - motion->goal) < turn / 16.0) {
    return motion->goal;
  }
  return dz_motion_position(motion, motion_phase(motion));
}

static void
include_goal(Smoother* self, double goal_position)
{
  const double level = self->course.scale.kind == DEZIP_SCALE_CIRCULAR ? goal_position : self->goal;
  self->course.lowest = lesser(self->course.lowest, level);
  self->course.highest = greater(self->course.highest, level);
}

/// Forgets the past, and sets off for the goal from `value`.
static void
start_from(Smoother* self, double value, double velocity)
{
  const bool overshoots = self->course.motion.mode >= DEZIP_BOW;
  self->course.lowest = overshoots ? -(double)INFINITY : value;
  self->course.highest = overshoots ? (double)INFINITY : value;
  self->span.fit_length = FIT_MAX_LENGTH / 2;

  MotionState state = state_at_rest(scale_position(&self->course.scale, value));
  state.velocity = velocity;
  const double goal_position = locate_goal(self, state.position);
  include_goal(self, goal_position);
  dz_motion_start(&self->course.motion, state, goal_position);
  smoother_drop_span(self);
}

/// Heads for the request, as the limits now have it. Returns whether the segment changed.
static bool
aim(Smoother* self)
{
  const double old_goal = self->goal;
  self->goal = scale_value(&self->course.scale, self->request);
  if (self->goal == old_goal) {
    return false;
  }

  if (!motion_is_moving(&self->course.motion)) {
    start_from(self, old_goal, 0.0);
    return true;
  }

  const bool is_circular = self->course.scale.kind == DEZIP_SCALE_CIRCULAR;
  const double goal_position = locate_goal(self, is_circular ? circle_origin(self) : 0.0);
  include_goal(self, goal_position);
  if (!dz_motion_retarget(&self->course.motion, goal_position)) {
    return false;
  }
  smoother_drop_span(self);
  return true;
}

bool
dz_smoother_set_goal(Smoother* self, double goal)
{
  if (isnan(self->request)) {
    rest_at(self, tame(goal));
    return true;
  }
  self->request = tame(goal);
  return aim(self);
}

double
dz_smoother_value(const Smoother* self)
{
  return motion_is_moving(&self->course.motion) ? course_value(&self->course) : self->goal;
}

static void
apply_pace(Smoother* self)
{
  const DezipSettings* const settings = &self->settings;
  const Scale* const scale = &self->course.scale;

  dz_motion_set_times(&self->course.motion, settings->time,
                      settings->split ? settings->fall_time : settings->time);

  double range = settings->range * scale_unit(scale);
  if (range == 0.0 && settings->minimum < settings->maximum) {
    range = scale_position(scale, scale->maximum) - scale_position(scale, scale->minimum);
  }
  if (dz_motion_set_range(&self->course.motion, range, scale_unit(scale))) {
    dz_motion_replan(&self->course.motion);
  }
}

static bool
settings_equal(const DezipSettings* a, const DezipSettings* b)
{
  return a->mode == b->mode && a->scale == b->scale && a->time == b->time && a->range == b->range &&
         a->minimum == b->minimum && a->maximum == b->maximum && a->split == b->split &&
         (!a->split || a->fall_time == b->fall_time);
}

static void
apply_settings(Smoother* self)
{
  Motion* const motion = &self->course.motion;
  const double value = dz_smoother_value(self);
  const Scale old = self->course.scale;
  const Scale scale = scale_from_settings(&self->settings);
  self->course.scale = scale;

  // The move goes on unless its law is gone, its positions mean something else, or a limit bites.
  const bool same_limits = scale.minimum == old.minimum && scale.maximum == old.maximum;
  const bool same_positions =
    scale.kind == old.kind && (same_limits || scale.kind != DEZIP_SCALE_CIRCULAR);
  const bool goes_on = motion_is_moving(motion) && self->settings.mode == motion->mode &&
                       same_positions && (same_limits || dz_smoother_value(self) == value);
  if (goes_on) {
    apply_pace(self);
    aim(self);
    smoother_drop_span(self);
    return;
  }

  const double velocity = same_positions && same_limits ? dz_motion_state(motion).velocity : 0.0;
  dz_motion_rest(motion, 0.0);
  motion->mode = self->settings.mode;
  apply_pace(self);
  if (!isnan(self->request)) {
    self->goal = scale_value(&scale, self->request);
    start_from(self, scale_value(&scale, value), motion->mode == DEZIP_SMOOTHSTEP ? velocity : 0.0);
  }
}

DezipStatus
dezip_init(DezipSmoother* smoother, DezipSettings settings)
{
  Smoother* const self = smoother_of(smoother);
  memset(smoother, 0, sizeof(*smoother));
  self->kernels = dz_best_kernels();
  self->request = (double)NAN;

  const DezipStatus status = dz_settings_merge(&self->settings, &settings);
  apply_settings(self);
  return status;
}

DezipStatus
dezip_configure(DezipSmoother* smoother, DezipSettings settings)
{
  Smoother* const self = smoother_of(smoother);
  const DezipSettings old = self->settings;
  const DezipStatus status = dz_settings_merge(&self->settings, &settings);
  if (!settings_equal(&old, &self->settings)) {
    apply_settings(self);
  }
  return status;
}

DezipStatus
dezip_set_goal(DezipSmoother* smoother, double goal)
{
  if (!isfinite(goal)) {
    return DEZIP_BAD_GOAL;
  }
  dz_smoother_set_goal(smoother_of(smoother), goal);
  return DEZIP_SUCCESS;
}

DezipStatus
dezip_reset(DezipSmoother* smoother, double value)
{
  Smoother* const self = smoother_of(smoother);
  if (!isfinite(value)) {
    dz_motion_rest(&self->course.motion, 0.0);
    smoother_drop_span(self);
    return DEZIP_BAD_GOAL;
  }
  rest_at(self, tame(value));
  return DEZIP_SUCCESS;
}

double
dezip_advance(DezipSmoother* smoother, double seconds)
{
  Smoother* const self = smoother_of(smoother);
  if (seconds > 0.0) {
    dz_motion_advance(&self->course.motion, seconds);
    smoother_drop_span(self);
  }
  return dz_smoother_value(self);
}

double
dezip_skip(DezipSmoother* smoother, double rate, uint32_t n_frames)
{
  Smoother* const self = smoother_of(smoother);
  if (motion_is_moving(&self->course.motion) && n_frames && smoother_use_rate(self, rate)) {
    dz_motion_skip(&self->course.motion, n_frames);
    smoother_drop_span(self);
  }
  return dz_smoother_value(self);
}

double
dezip_value(const DezipSmoother* smoother)
{
  return dz_smoother_value(const_smoother_of(smoother));
}

double
dezip_goal(const DezipSmoother* smoother)
{
  return const_smoother_of(smoother)->goal;
}

double
dezip_velocity(const DezipSmoother* smoother)
{
  const Smoother* const self = const_smoother_of(smoother);
  const Scale* const scale = &self->course.scale;
  const MotionState state = dz_motion_state(&self->course.motion);
  const double level = scale_level(scale, state.position);

  const bool is_held =
    scale->kind != DEZIP_SCALE_CIRCULAR && (level < scale->minimum || level > scale->maximum);
  return is_held ? 0.0 : state.velocity * scale_slope(scale, level);
}

bool
dezip_is_moving(const DezipSmoother* smoother)
{
  return motion_is_moving(&const_smoother_of(smoother)->course.motion);
}
