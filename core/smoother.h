// SPDX-License-Identifier: ISC

// What is inside a DezipSmoother.

#ifndef DEZIP_SMOOTHER_H
#define DEZIP_SMOOTHER_H

#include "dezip.h"
#include "motion/course.h"
#include "render/chase.h"
#include "render/kernels/kernels.h"

/// What a block needs comes first, to keep to few cache lines.
typedef struct {
  const Kernels* kernels;
  Span span;
  Course course;
  DezipSettings settings;
  Chase chase;
} Smoother;

_Static_assert(sizeof(Smoother) <= sizeof(DezipSmoother), "the public type must hold the state");

static inline Smoother*
smoother_of(DezipSmoother* smoother)
{
  return (Smoother*)(void*)smoother;
}

static inline const Smoother*
const_smoother_of(const DezipSmoother* smoother)
{
  return (const Smoother*)(const void*)smoother;
}

/// Call whenever the motion changes, or moves on other than by rendering.
static inline void
smoother_drop_span(Smoother* self)
{
  self->span.index = 0;
  self->span.length = 0;
}

/// Returns false if no time can pass at `rate`.
static inline bool
smoother_use_rate(Smoother* self, double rate)
{
  if (!is_finite_and_positive(rate)) {
    return false;
  }
  if (rate != self->course.motion.rate) {
    dz_motion_set_rate(&self->course.motion, rate);
    smoother_drop_span(self);
  }
  return true;
}

/// Call before a change that may start a move: how the last one was fitted says nothing about it.
static inline void
smoother_forget_last_move(Smoother* self)
{
  if (!motion_is_moving(&self->course.motion)) {
    self->span.fit_length = FIT_MAX_LENGTH / 2;
  }
}

/// Sets a finite goal. Returns whether that changed the present segment.
static inline bool
smoother_set_goal(Smoother* self, double goal)
{
  smoother_forget_last_move(self);
  const bool is_changed = dz_course_set_goal(&self->course, goal);
  if (is_changed) {
    smoother_drop_span(self);
  }
  return is_changed;
}

#endif
