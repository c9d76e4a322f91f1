// SPDX-License-Identifier: ISC

// A motion seen through a scale: all that decides a value, from now until its goal changes.

#ifndef DEZIP_COURSE_H
#define DEZIP_COURSE_H

#include "motion/motion.h"
#include "motion/scale.h"

typedef struct {
  Scale scale;

  /// The levels of all goals since the last rest. Clamping to them keeps rounding inside.
  double lowest;
  double highest;

  Motion motion;
} Course;

/// The value now, of a course that is moving.
static inline double
course_value(const Course* course)
{
  const double position = dz_motion_position(&course->motion, motion_phase(&course->motion));
  const double level = scale_level(&course->scale, position);
  return scale_value(&course->scale, clamp(level, course->lowest, course->highest));
}

#endif
