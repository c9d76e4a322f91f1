// SPDX-License-Identifier: ISC

#include "motion/course.h"

void
dz_course_reset(Course* course, double value)
{
  if (isfinite(value)) {
    course->request = tame(value);
    course->goal = scale_value(&course->scale, course->request);
  }
  dz_motion_rest(&course->motion, 0.0);
}

/// Returns the position of the goal, for a motion that is at `position`.
static double
locate_goal(const Course* course, double position)
{
  if (course->scale.kind != DEZIP_SCALE_CIRCULAR) {
    return scale_position(&course->scale, course->goal);
  }

  // Exactly opposite, the goal is taken as it stands, so that up and down mirror each other.
  const double turn = course->scale.maximum - course->scale.minimum;
  const double n_turns = (position - course->goal) / turn;
  return course->goal + turn * copysign(ceil(fabs(n_turns) - 0.5), n_turns);
}

/// Returns the position from which the short way round a circle is measured.
static double
circle_origin(const Course* course)
{
  const Motion* const motion = &course->motion;

  // The goals of a trace are samples of one curve, however far behind them it is.
  if (motion->mode == DEZIP_TRACE) {
    return motion->goal;
  }

  // A curve may be swinging far out, and a nudge to its goal must not send it the other way round.
  const double turn = course->scale.maximum - course->scale.minimum;
  if (mode_is_curve(motion->mode) &&
      fabs(locate_goal(course, motion->goal) - motion->goal) < turn / 16.0) {
    return motion->goal;
  }
  return dz_motion_position(motion, motion_phase(motion));
}

static void
include_goal(Course* course, double goal_position)
{
  const double level = course->scale.kind == DEZIP_SCALE_CIRCULAR ? goal_position : course->goal;
  course->lowest = lesser(course->lowest, level);
  course->highest = greater(course->highest, level);
}

/// Forgets the past, and sets off for the goal from `value`.
static NEVER_INLINE void
start_from(Course* course, double value, double velocity)
{
  const bool overshoots = mode_overshoots(course->motion.mode);
  course->lowest = overshoots ? -(double)INFINITY : value;
  course->highest = overshoots ? (double)INFINITY : value;

  MotionState state = state_at_rest(scale_position(&course->scale, value));
  state.velocity = velocity;
  const double goal_position = locate_goal(course, state.position);
  include_goal(course, goal_position);
  dz_motion_start(&course->motion, state, goal_position);
}

/// Heads for the request, as the limits now have it. Returns whether the segment changed.
static ALWAYS_INLINE bool
aim(Course* course)
{
  const double old_goal = course->goal;
  course->goal = scale_value(&course->scale, course->request);
  if (course->goal == old_goal) {
    return false;
  }

  if (!motion_is_moving(&course->motion)) {
    start_from(course, old_goal, 0.0);
    return true;
  }

  const bool is_circular = course->scale.kind == DEZIP_SCALE_CIRCULAR;
  const double goal_position = locate_goal(course, is_circular ? circle_origin(course) : 0.0);
  include_goal(course, goal_position);
  return dz_motion_retarget(&course->motion, goal_position);
}

bool
dz_course_set_goal(Course* course, double goal)
{
  if (isnan(course->request)) {
    dz_course_reset(course, goal);
    return true;
  }
  course->request = tame(goal);
  return aim(course);
}

static void
apply_pace(Course* course, const DezipSettings* settings)
{
  const Scale* const scale = &course->scale;

  dz_motion_set_times(&course->motion, settings->time,
                      settings->split ? settings->fall_time : settings->time);

  double range = settings->range * scale_unit(scale);
  if (range == 0.0 && has_both_limits(settings)) {
    range = scale_position(scale, scale->maximum) - scale_position(scale, scale->minimum);
  }
  if (dz_motion_set_range(&course->motion, range, scale_unit(scale))) {
    dz_motion_replan(&course->motion);
  }
}

void
dz_course_configure(Course* course, const DezipSettings* settings)
{
  Motion* const motion = &course->motion;
  const double value = course_value(course);
  const Scale old = course->scale;
  const Scale scale = scale_from_settings(settings);
  course->scale = scale;

  // The move goes on unless its law is gone, its positions mean something else, or a limit bites.
  const bool same_limits = scale.minimum == old.minimum && scale.maximum == old.maximum;
  const bool same_positions =
    scale.kind == old.kind && (same_limits || scale.kind != DEZIP_SCALE_CIRCULAR);
  // A trace may be at rest between two goals of one move.
  const bool pauses = motion_counts_time(motion) && same_limits && !isnan(course->request);
  const bool goes_on = (motion_is_moving(motion) || pauses) && settings->mode == motion->mode &&
                       same_positions && (same_limits || course_value(course) == value);
  if (goes_on) {
    apply_pace(course, settings);
    aim(course);
    return;
  }

  const double velocity = same_positions && same_limits ? dz_motion_state(motion).velocity : 0.0;
  dz_motion_set_mode(motion, settings->mode, 1);
  apply_pace(course, settings);
  if (!isnan(course->request)) {
    course->goal = scale_value(&scale, course->request);
    start_from(course, scale_value(&scale, value),
               motion->mode == DEZIP_SMOOTHSTEP ? velocity : 0.0);
  }
}

double
dz_course_velocity(const Course* course)
{
  const Scale* const scale = &course->scale;
  const MotionState state = dz_motion_state(&course->motion);
  const double level = scale_level(scale, state.position);

  const bool is_held =
    scale->kind != DEZIP_SCALE_CIRCULAR && (level < scale->minimum || level > scale->maximum);
  return is_held ? 0.0 : state.velocity * scale_slope(scale, level);
}
