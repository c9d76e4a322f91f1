// SPDX-License-Identifier: ISC

// A motion seen through a scale: all that decides a value, from now until its goal changes.

#ifndef DEZIP_COURSE_H
#define DEZIP_COURSE_H

#include "motion/motion.h"
#include "motion/scale.h"

/// A fresh one is all zero, but for its `request`, and is then configured.
typedef struct {
  double request; ///< The last good goal as it was given; NaN before the first
  double goal;    ///< The same within the limits
  Scale scale;

  /// The levels of all goals since the last rest. Clamping to them keeps rounding inside.
  double lowest;
  double highest;

  Motion motion;
} Course;

/// Takes up settings that have been checked, without a jump unless new limits exclude the value.
void
dz_course_configure(Course* course, const DezipSettings* settings);

/// Sets a finite goal. Returns whether that changed the present segment.
bool
dz_course_set_goal(Course* course, double goal);

/// Rests at `value`, or at the goal if that is not finite.
void
dz_course_reset(Course* course, double value);

/// In the value's units per second.
double
dz_course_velocity(const Course* course);

static inline double
course_value(const Course* course)
{
  if (!motion_is_moving(&course->motion)) {
    return course->goal;
  }
  const double position = dz_motion_position(&course->motion, motion_phase(&course->motion));
  const double level = scale_level(&course->scale, position);
  return scale_value(&course->scale, clamp(level, course->lowest, course->highest));
}

#endif
