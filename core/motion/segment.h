// SPDX-License-Identifier: ISC

// What every law works with: a pace to keep, and the segments that it plans.

#ifndef DEZIP_SEGMENT_H
#define DEZIP_SEGMENT_H

#include "numbers.h"

#include <stdbool.h>

/// A segment is over from this phase on. The margin absorbs the rounding in sums of `dt`.
#define PHASE_END (1.0 - 1e-9)

/// Within this share of the range, smoothstep stays under its top speed V from any velocity: the
/// mean speed at which it peaks at V is over 0.47 V, which is 0.7 of a range per adjust time.
#define SMOOTHSTEP_NEAR 0.7

enum {
  N_AXES = 3, ///< Of a vector. A scalar uses the first and leaves the others at 0.
};

/// How fast to move. The arrays are indexed by `falling`.
typedef struct {
  double time[2];     ///< Adjust time in seconds, or 0 for immediate
  double per_time[2]; ///< 1 / time, infinite for immediate
  double range;       ///< Adjust range, infinite for no clamp
  double slew_range;  ///< The range, or one unit if there is none
} Pace;

typedef enum {
  SEGMENT_REST,
  SEGMENT_LINE,
  SEGMENT_CUBIC,
  SEGMENT_DECAY,
  SEGMENT_TRAIN,
  SEGMENT_SPLINE,
} SegmentKind;

/// A smooth stretch of motion, as a closed form of a phase `u` that runs from 0 to 1.
typedef struct {
  SegmentKind kind;
  bool falling;   ///< Which adjust time set its tempo
  double start;   ///< Position at u = 0
  double end;     ///< Position at u = 1
  double tangent; ///< Of a cubic or a spline: d position / du at u = 0
  union {
    double reach;       ///< Of a cubic: how far it may go in the direction of `tangent`
    double end_tangent; ///< Of a spline: d position / du at u = 1
  };
  double tempo; ///< du/dt, per second
} Segment;

/// Where a motion is, and what it has committed to.
typedef struct {
  double position;
  double velocity; ///< Per second
  double reach;    ///< How far on it may go before it stops or turns
} MotionState;

static inline MotionState
state_at_rest(double position)
{
  return (MotionState){.position = position, .reach = position};
}

/// A straight run at `speed` per second.
static inline Segment
line_segment(double start, double end, double speed)
{
  return (Segment){.kind = SEGMENT_LINE,
                   .falling = end < start,
                   .start = start,
                   .end = end,
                   .tempo = speed / fabs(end - start)};
}

static inline double
line_position(const Segment* line, double u)
{
  return line->start + (line->end - line->start) * u;
}

static inline MotionState
line_state(const Segment* line, double u)
{
  const double position = line_position(line, u);
  return (MotionState){position, (line->end - line->start) * line->tempo, position};
}

#endif
