// SPDX-License-Identifier: ISC

// What is inside a DezipSmoother.

#ifndef DEZIP_SMOOTHER_H
#define DEZIP_SMOOTHER_H

#include "dezip.h"
#include "motion/course.h"
#include "render/kernels/kernels.h"

/// What a block needs comes first, to keep to few cache lines.
typedef struct {
  const Kernels* kernels;
  double request; ///< The last good goal as it was given; NaN before the first
  double goal;    ///< The same within the limits
  Span span;
  Course course;
  DezipSettings settings;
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
  if (!(rate > 0.0 && rate <= DBL_MAX)) {
    return false;
  }
  if (rate != self->course.motion.rate) {
    dz_motion_set_rate(&self->course.motion, rate);
    smoother_drop_span(self);
  }
  return true;
}

/// Sets a finite goal. Returns whether that changed the present segment.
bool
dz_smoother_set_goal(Smoother* self, double goal);

double
dz_smoother_value(const Smoother* self);

#endif
