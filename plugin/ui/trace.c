// SPDX-License-Identifier: ISC

#include "ui/trace.h"

#include "ui/ticks.h"

#include <math.h>

enum {
  POINTS_AT_REST = TRACE_POINTS / 8, ///< How far the trace runs on after a move
};

static bool
is_moving(const Trace* trace)
{
  return trace->n_axes == 1 ? dezip_is_moving(&trace->smoother)
                            : dezip_vector_is_moving(&trace->vector);
}

static void
add_point(Trace* trace, double seconds)
{
  TracePoint* const point = trace->points[trace->oldest];
  trace->oldest = (trace->oldest + 1) % TRACE_POINTS;

  if (trace->n_axes == 1) {
    point[0] = (TracePoint){dezip_goal(&trace->smoother), dezip_advance(&trace->smoother, seconds),
                            trace->lead};
  } else {
    const DezipVec3 value = dezip_vector_advance(&trace->vector, seconds);
    point[0] = (TracePoint){trace->goals[0], value.x, 0.0};
    point[1] = (TracePoint){trace->goals[1], value.y, 0.0};
    point[2] = (TracePoint){trace->goals[2], value.z, 0.0};
  }
}

void
trace_follow(Trace* trace, const Preview* preview, double move_time)
{
  if (!preview->n_goals) {
    return;
  }
  if (trace->span == 0.0) {
    trace->n_axes = preview->n_goals;
    dezip_init(&trace->smoother, preview->settings);
    dezip_vector_init(&trace->vector, preview->settings);
  }

  const double value_before = dezip_value(&trace->smoother);
  const double* const goals = preview->goals;
  if (goals[0] != trace->goals[0]) {
    trace->lead = preview_lead(preview, trace->goals[0], goals[0]);
  }
  for (int axis = 0; axis < trace->n_axes; ++axis) {
    trace->n_to_go = goals[axis] == trace->goals[axis] ? trace->n_to_go : POINTS_AT_REST;
    trace->goals[axis] = goals[axis];
  }

  // A bypassed fader runs on underneath. The other plugins pass their goals straight through.
  const DezipSettings settings =
    preview->is_enabled || preview->is_fader ? preview->settings : (DezipSettings){.time = 0.0};
  dezip_configure(&trace->smoother, settings);
  (preview->is_resetting ? dezip_reset : dezip_set_goal)(&trace->smoother, goals[0]);
  dezip_vector_configure(&trace->vector, settings);
  dezip_vector_set_goal(&trace->vector, (DezipVec3){goals[0], goals[1], goals[2]});
  if (is_moving(trace) || dezip_value(&trace->smoother) != value_before) {
    trace->n_to_go = POINTS_AT_REST;
  }

  // Points that were taken at another pace would mislead.
  const double span = round_up_to_tick(fmax(4.0 * move_time, 1.0));
  if (span != trace->span) {
    trace->span = span;
    trace->spare = 0.0;
    trace->n_to_go = is_moving(trace) ? POINTS_AT_REST : 0;
    for (int i = 0; i < TRACE_POINTS; ++i) {
      add_point(trace, 0.0);
    }
  }
}

bool
trace_advance(Trace* trace, double seconds)
{
  const double period = trace->span / TRACE_POINTS;
  bool has_moved = false;

  // After a long wait, as when the window was hidden, one point takes all that would not show.
  trace->spare += seconds;
  while (trace->n_to_go && trace->spare >= period) {
    const double step = fmax(period, trace->spare - trace->span);
    add_point(trace, step);
    trace->spare -= step;
    trace->n_to_go = is_moving(trace) ? POINTS_AT_REST : trace->n_to_go - 1;
    has_moved = true;
  }
  if (!trace->n_to_go) {
    trace->spare = 0.0;
  }
  return has_moved;
}
