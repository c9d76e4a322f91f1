// SPDX-License-Identifier: ISC

#include "motion/trace.h"

/** A change this many times the recent ones is a cut, and no sample of their curve. Where a sine
    turns, one change is at most 2 times them. */
#define CUT_RATIO 4.0

/// What each goal leaves of the recent changes' size. A few short blocks must not wipe it out.
#define SIZE_MEMORY 0.75

/// At its fastest, a step covers a quarter of its way in a cell.
#define CELLS_PER_RANGE 4.0

/// About 38 years. Up to here, a double counts cells exactly.
#define LONGEST_LINE 1e12

/// ∫ max(left − t, 0) dt from 0 to `width`: how far a line of slope 1 lags its goal, summed.
static inline double
lag_area(double left, double width)
{
  const double moving = clamp(left, 0.0, width);
  return moving * (left - 0.5 * moving);
}

static ALWAYS_INLINE double
length_of(const double* way, int n_axes)
{
  return n_axes == 1 ? fabs(way[0]) : sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
}

/// Sends the line from where it is to `goal`, over `length` or as much longer as the range needs.
static ALWAYS_INLINE void
aim_line(Trace* trace, int n_axes, const double* goal, double length, double range)
{
  TraceTiming* const timing = &trace->timing;
  const double now = timing->origin;
  const double old_left = greater(timing->end_time - now, 0.0);

  double way[N_AXES] = {0.0};
  for (int i = 0; i < n_axes; ++i) {
    way[i] = (goal[i] - trace->axes[i].goal) + trace->axes[i].slope * old_left;
  }
  const double distance = length_of(way, n_axes);
  if (distance > range) {
    length = clamp(CELLS_PER_RANGE * distance / range, length, LONGEST_LINE);
  }

  timing->end_time = now + length;
  const double left = timing->end_time - now;
  const double per_length = left > NO_DISTANCE ? 1.0 / left : 1.0;
  const double width = 1.0 - now;
  for (int i = 0; i < n_axes; ++i) {
    TraceAxis* const axis = &trace->axes[i];
    const double slope = way[i] * per_length;
    axis->means[TRACE_MEMORY] += (goal[i] - axis->goal) * width +
                                 axis->slope * lag_area(old_left, width) -
                                 slope * lag_area(left, width);
    axis->goal = goal[i];
    axis->slope = slope;
  }
}

void
dz_trace_fill(Trace* trace, const double* position)
{
  trace->timing.end_time = 0.0;
  for (int i = 0; i < trace->timing.n_axes; ++i) {
    trace->axes[i].goal = position[i];
    for (int k = 0; k <= TRACE_MEMORY; ++k) {
      trace->axes[i].means[k] = position[i];
    }
  }
}

static ALWAYS_INLINE void
join(Trace* trace, int n_axes, const double* goal, double seconds, double range)
{
  TraceTiming* const timing = &trace->timing;
  double change[N_AXES] = {0.0};
  double onward = 0.0;
  for (int i = 0; i < n_axes; ++i) {
    change[i] = goal[i] - trace->axes[i].goal;
    onward += change[i] * trace->axes[i].slope;
  }

  // The margin lets a gap of exactly `seconds` count, even if they went through a float.
  const double size = length_of(change, n_axes);
  const double gap = timing->origin - timing->goal_time;
  const double longest = seconds * (TRACE_TEMPO * (1.0 + 1e-6));
  const bool undoes_step = timing->gap == 0.0 && onward < 0.0 && CUT_RATIO * size > timing->size;
  const bool is_step = gap > longest || size > CUT_RATIO * timing->size || undoes_step;

  // Gaps are uneven where a host splits a block or a lane has few bits. Hurrying after the short
  // one would leave a stair, so the line takes the longer of the last two.
  aim_line(trace, n_axes, goal, is_step ? 0.0 : clamp(timing->gap, gap, longest), range);

  timing->size = is_step ? size : greater(size, SIZE_MEMORY * timing->size);
  timing->gap = is_step ? 0.0 : gap > 0.0 ? gap : timing->gap;
  timing->goal_time = timing->origin;
}

void
dz_trace_join(Trace* trace, const double* goal, double seconds, double range)
{
  if (trace->timing.n_axes == 1) {
    join(trace, 1, goal, seconds, range);
  } else {
    join(trace, N_AXES, goal, seconds, range);
  }
}

void
dz_trace_retime(Trace* trace, double seconds, double range)
{
  const double left = trace->timing.end_time - trace->timing.origin;
  if (left > 0.0) {
    const double goal[N_AXES] = {trace->axes[0].goal, trace->axes[1].goal, trace->axes[2].goal};
    // A scalar's other axes are 0, and stay so.
    aim_line(trace, N_AXES, goal, lesser(left, seconds * TRACE_TEMPO), range);
  }
}

void
dz_trace_enter(Trace* trace, double cell)
{
  TraceTiming* const timing = &trace->timing;
  const int n_new = (int)lesser(cell - timing->cell, TRACE_MEMORY + 1);
  timing->cell = cell;

  // A mean depends on its cell alone, so it is the same however many cells are entered at once.
  for (int age = n_new - 1; age >= 0; --age) {
    const double area = lag_area(timing->end_time - (cell - age), 1.0);
    for (TraceAxis* axis = trace->axes; axis < trace->axes + timing->n_axes; ++axis) {
#pragma GCC unroll 9
      for (int k = 0; k < TRACE_MEMORY; ++k) {
        axis->means[k] = axis->means[k + 1];
      }
      axis->means[TRACE_MEMORY] = axis->goal - axis->slope * area;
    }
  }
}
