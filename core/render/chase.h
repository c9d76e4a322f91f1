// SPDX-License-Identifier: ISC

/* Follows a goal that changes on every frame, in modes 0 to 3 on the linear scale.

   Such a goal plans a segment on every frame, and only the first frame of each is ever used. That
   much is a short recurrence, which a *chase* runs in registers. At the end it stores the last
   plan in the course, so that anything else can take over. */

#ifndef DEZIP_CHASE_H
#define DEZIP_CHASE_H

#include "motion/course.h"
#include "render/kernels/kernels.h"

/** The recurrence's own state. It rounds differently from a segment, so it is kept from one call
    to the next, and a frame gets the same bits wherever the blocks are cut. */
typedef struct {
  bool has_begun; ///< Clear this if anything else has happened to the course since its last frame
  MotionState now;
  double step;          ///< In linear: how far the last frame moved,
  double step_start;    ///< and from where
  double shares[2];     ///< In the exponential: what a frame leaves of a rise and of a fall,
  uint32_t n_unclamped; ///< the frames since the clamp acted,
  OnePole one_pole;     ///< and the kernel's memory
} Chase;

static inline bool
course_can_chase(const Course* course)
{
  return !mode_has_history(course->motion.mode) && course->scale.kind == DEZIP_SCALE_LINEAR;
}

/// Takes frames for as long as each brings a new goal, and returns how many those were.
uint32_t
dz_chase(Chase* chase,
         Course* course,
         const Kernels* kernels,
         const float* goals,
         float* out,
         uint32_t n_frames);

#endif
