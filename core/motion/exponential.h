// SPDX-License-Identifier: ISC

// The exponential law: speed follows distance, so beyond one range it is a straight run.

#ifndef DEZIP_EXPONENTIAL_H
#define DEZIP_EXPONENTIAL_H

#include "motion/segment.h"

/// A decay lasts 4 adjust times. What is left then, 1e-8 of the step, is too small for a float.
#define DECAY_TIMES 4.0
#define DECAY_EXPONENT (DECAY_TIMES * LN_100)

/// Returns the share of the distance that is left at phase `u`.
static inline double
decay_share(double u)
{
  return exp(-DECAY_EXPONENT * u);
}

static inline double
decay_position(const Segment* decay, double share)
{
  return decay->end + (decay->start - decay->end) * share;
}

static inline double
decay_tempo(const Pace* pace, bool falling)
{
  return pace->per_time[falling] * (1.0 / DECAY_TIMES);
}

static inline Segment
decay_segment(const Pace* pace, double position, double goal)
{
  const bool falling = goal < position;
  return (Segment){.kind = SEGMENT_DECAY,
                   .falling = falling,
                   .start = position,
                   .end = goal,
                   .tempo = decay_tempo(pace, falling)};
}

static inline bool
exponential_is_clamped(const Pace* pace, double position, double goal)
{
  return position < goal - pace->range || position > goal + pace->range;
}

static inline Segment
exponential_plan(const Pace* pace, double position, double goal)
{
  if (!exponential_is_clamped(pace, position, goal)) {
    return decay_segment(pace, position, goal);
  }

  const bool falling = goal < position;
  const double edge = falling ? goal + pace->range : goal - pace->range;
  return line_segment(position, edge, LN_100 * pace->range * pace->per_time[falling]);
}

#endif
