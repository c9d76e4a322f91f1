// SPDX-License-Identifier: ISC

// What the planners of spans share: the way from double to the floats that the kernels work in.

#ifndef DEZIP_TERMS_H
#define DEZIP_TERMS_H

#include "motion/course.h"
#include "render/span.h"

// Within these sizes, float arithmetic neither overflows nor loses a move to to_term().
#define SPAN_MIN_SIZE 1e-10
#define SPAN_MIN_LEVEL 1e-20
#define SPAN_MAX_LEVEL 1e30

/// Rounds to a multiple of about 1e-30, so that no sum of terms can be subnormal.
static inline float
to_term(double value)
{
  const double lifted = value + 0x1p-47;
  return (float)(lifted - 0x1p-47);
}

/// Splits `level` into a float and what that leaves over.
static inline void
span_set_base(Span* span, double level)
{
  span->base = to_term(level);
  span->c[0] = to_term(level - (double)span->base);
}

/// Sets `low` and `high`, for a span from whose levels wrapping takes `turns`.
static inline void
span_set_bounds(Span* span, const Course* course, double turns)
{
  const Scale* const scale = &course->scale;
  span->low = to_float(flush(clamp(course->lowest - turns, scale->minimum, scale->maximum)));
  span->high = to_float(flush(clamp(course->highest - turns, scale->minimum, scale->maximum)));
}

/// About how far a segment goes.
static inline double
segment_size(const Segment* segment)
{
  return fabs(segment->end - segment->start) + fabs(segment->tangent);
}

#endif
