// SPDX-License-Identifier: ISC

#include "render/align.h"

#include "render/cursor.h"

#include <glib.h>

#include <math.h>

/// Whether a step that `start` has just begun is at its middle or its end after `n_frames`.
static bool
is_reached(const DezipSmoother* start, const Smoothing* smoothing, double rate, uint32_t n_frames)
{
  DezipSmoother smoother = *start;
  const double goal = dezip_goal(start);
  const double whole = smoothing_distance(smoothing, dezip_value(start), goal);
  const double left = smoothing_distance(smoothing, dezip_skip(&smoother, rate, n_frames), goal);

  // The exponential's time is what it takes to 99%, so that counts as its end.
  const double share = smoothing->alignment == ALIGN_CENTRE              ? 0.5
                       : (DezipMode)smoothing->mode == DEZIP_EXPONENTIAL ? 0.01
                                                                         : -1.0;
  return !dezip_is_moving(&smoother) || fabs(left) <= (share + 1e-9) * fabs(whole);
}

/** Returns the frames from the start of a step from rest to its middle or end.

    The core is asked, by bisection, so that every mode, range and scale is right. No curve falls
    back behind its middle once it has passed it. */
static uint32_t
find_lead(const Smoothing* smoothing, double rate, double from, double to)
{
  DezipSmoother start;
  dezip_init(&start, (DezipSettings){.mode = (DezipMode)smoothing->mode,
                                     .scale = smoothing->scale,
                                     .time = smoothing->time_ms / 1000.0,
                                     .range = smoothing->range,
                                     .minimum = smoothing->minimum,
                                     .maximum = smoothing->maximum,
                                     .fall_time = smoothing->fall_time_ms / 1000.0,
                                     .split = smoothing->split});
  dezip_reset(&start, from);
  dezip_set_goal(&start, to);

  uint32_t low = 0;
  uint32_t high = 0;
  while (high < INT32_MAX && !is_reached(&start, smoothing, rate, high)) {
    low = high + 1;
    high = 2 * high + 1;
  }
  while (low < high) {
    const uint32_t middle = low + (high - low) / 2;
    if (is_reached(&start, smoothing, rate, middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return high;
}

/// Returns the lead of the change from `last` to the point after it. A ramp is a step a frame.
static uint32_t
lead_after(const Point* last, const Smoothing* smoothing, double rate)
{
  const double from = (double)last[0].value;
  const double to = (double)last[1].value;
  const double n_steps = smoothing->interpolate ? (last[1].time - last[0].time) * rate : 1.0;
  if (n_steps <= 1.0) {
    return find_lead(smoothing, rate, from, to);
  }

  const double position = dezip_position_from_value(smoothing->scale, from) +
                          smoothing_distance(smoothing, from, to) / n_steps;
  return find_lead(smoothing, rate, from, dezip_value_from_position(smoothing->scale, position));
}

Point*
align_points(const Lane* lane, const Smoothing* smoothing, double rate)
{
  Point* const aligned = g_memdup2(lane->points, lane->n_points * sizeof(Point));
  double next_time = INFINITY;
  uint32_t next_lead = 0;
  for (size_t i = lane->n_points; i-- > 0;) {
    const Point* const point = &lane->points[i];
    const bool is_change = i && point[-1].value != point->value;

    // The row from which a ramp sets off goes forward with the ramp.
    const uint32_t lead = is_change                ? lead_after(point - 1, smoothing, rate)
                          : smoothing->interpolate ? next_lead
                                                   : 0;
    next_lead = is_change ? lead : 0;

    // A move that has to set off before an earlier row's does takes that row with it.
    next_time = fmin(next_time, ((double)frame_at(point->time, rate) - lead) / rate);
    aligned[i].time = next_time;
  }
  return aligned;
}
