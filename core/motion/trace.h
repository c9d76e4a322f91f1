// SPDX-License-Identifier: ISC

/* The law of mode 10. Goals are taken as samples of a curve, and joined back into it.

   1. A *line* runs straight to each new goal, over the time since the goal before. It goes there
      at once if the goal is a step.
   2. Time is cut into *cells* of 1.2 ms, and each cell keeps the mean of the line over it. Six
      means make a control point, and the position is the cubic B-spline of those points.

   Together the cells, the six weights and the spline are a window of 12 ms, which delays by 6 ms
   and takes 44 dB off a step's noise above 200 Hz. No weight is negative, so the position stays
   among the goals. However often the goal changes, the state is ten means and one line.

   All times here are in cells. */

#ifndef DEZIP_TRACE_H
#define DEZIP_TRACE_H

#include "motion/segment.h"

/// Cells per second.
#define TRACE_TEMPO (1.0 / 0.0012)

enum {
  TRACE_MEMORY = 9, ///< The finished cells that shape a segment: four control points of six each
};

/// What the axes share.
typedef struct {
  int n_axes;
  bool falling;     ///< The direction of the last change, which picks the adjust time
  double origin;    ///< The time from which the motion counts its frames
  double cell;      ///< The time at which the present cell began; whole
  double goal_time; ///< When the goal last changed
  double end_time;  ///< When the line reaches the goal
  double gap;       ///< Between the last two goals, or 0 if the last was a step
  double size;      ///< Of the recent changes of goal, or 0 if they are forgotten
} TraceTiming;

typedef struct {
  double goal;
  double slope; ///< Of the line until `end_time`. After a step, only its direction counts.

  /// Oldest first. The last is the present cell's, as it will be if the goal holds.
  double means[TRACE_MEMORY + 1];
} TraceAxis;

typedef struct {
  TraceTiming timing;
  TraceAxis axes[N_AXES];
} Trace;

/// Counts time from `cells` later, which is then the start of the present cell.
static inline void
trace_rewind(Trace* trace, double cells)
{
  trace->timing.goal_time -= cells;
  trace->timing.end_time -= cells;
  trace->timing.cell = 0.0;
}

/// Whether the position is the goal from the start of `cell` on.
static inline bool
trace_has_arrived(const Trace* trace, double cell)
{
  return cell - TRACE_MEMORY >= trace->timing.end_time;
}

// The next three act at `origin`, which must lie in cell 0.

/// Makes the past a rest at `position`. When and how the goal last changed is kept.
void
dz_trace_fill(Trace* trace, const double* position);

/// Heads for a new goal. `seconds` is the longest gap that counts as one move.
void
dz_trace_join(Trace* trace, const double* goal, double seconds, double range);

/// Fits what is left of the line to a new adjust time or range.
void
dz_trace_retime(Trace* trace, double seconds, double range);

/// Moves on to a later cell.
void
dz_trace_enter(Trace* trace, double cell);

/// The present cell's stretch of the spline.
static ALWAYS_INLINE Segment
trace_segment(const TraceAxis* axis)
{
  // To the nearest 64th, these weights leave the least noise above 200 Hz of steps and corners.
  double points[4];
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) {
    const double* const m = axis->means + i;
    points[i] =
      (m[0] + m[5]) * (5.0 / 64.0) + (m[1] + m[4]) * (11.0 / 64.0) + (m[2] + m[3]) * (16.0 / 64.0);
  }

  return (Segment){.kind = SEGMENT_SPLINE,
                   .start = (points[0] + points[2]) * (1.0 / 6.0) + points[1] * (4.0 / 6.0),
                   .end = (points[1] + points[3]) * (1.0 / 6.0) + points[2] * (4.0 / 6.0),
                   .tangent = 0.5 * (points[2] - points[0]),
                   .end_tangent = 0.5 * (points[3] - points[1]),
                   .tempo = TRACE_TEMPO};
}

/// A stretch of the spline is start + tangent · u + square · u² + cube · u³.
typedef struct {
  double square, cube;
} SplineTerms;

static inline SplineTerms
spline_terms(const Segment* spline)
{
  const double distance = spline->end - spline->start;
  const double cube = spline->tangent + spline->end_tangent - 2.0 * distance;
  return (SplineTerms){.square = distance - spline->tangent - cube, .cube = cube};
}

static inline double
spline_position(const Segment* spline, double u)
{
  const SplineTerms terms = spline_terms(spline);
  return spline->start + u * (spline->tangent + u * (terms.square + u * terms.cube));
}

/// d position / du
static inline double
spline_slope(const Segment* spline, double u)
{
  const SplineTerms terms = spline_terms(spline);
  return spline->tangent + u * (2.0 * terms.square + u * (3.0 * terms.cube));
}

#endif
