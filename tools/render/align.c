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

  const double share =
    smoothing->alignment == ALIGN_CENTRE ? 0.5 : smoothing_traits(smoothing)->end_share;
  return !dezip_is_moving(&smoother) || (share > 0.0 && fabs(left) <= (share + 1e-9) * fabs(whole));
}

/** Returns the frames from the start of a step from rest to its middle or end.

    The core is asked, by bisection, so that every mode, range and scale is right. No curve falls
    back behind its middle once it has passed it. */
static uint32_t
find_lead(const Smoothing* smoothing, double rate, double from, double to)
{
  DezipSmoother start;
  dezip_init(&start, smoothing_settings(smoothing));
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

/** Adds to each lead the half or the whole of the line that a mode such as trace draws to its row.

    The line takes the time since the change before, unless the mode takes the row for a step. To
    tell which, the rows are played: only after a line is it still moving when a step has ended. */
static void
add_lines(const Lane* lane, const Smoothing* smoothing, double rate, uint32_t* leads)
{
  DezipSmoother smoother;
  dezip_init(&smoother, smoothing_settings(smoothing));
  dezip_reset(&smoother, (double)lane->points[0].value);
  Smoothing to_end = *smoothing;
  to_end.alignment = ALIGN_END;

  uint64_t last_frame = 0;
  for (size_t i = 1; i < lane->n_points; ++i) {
    const Point* const point = &lane->points[i];
    if (point[-1].value != point->value) {
      const uint64_t frame = frame_at(point->time, rate);
      const uint32_t gap = (uint32_t)earlier(frame - last_frame, INT32_MAX / 2);
      last_frame = frame;
      dezip_skip(&smoother, rate, gap);
      dezip_set_goal(&smoother, (double)point->value);

      DezipSmoother later = smoother;
      dezip_skip(&later, rate, lead_after(point - 1, &to_end, rate) + gap * 3 / 4);
      leads[i] += !dezip_is_moving(&later) ? 0 : smoothing->alignment == ALIGN_END ? gap : gap / 2;
    }
  }
}

Point*
align_points(const Lane* lane, const Smoothing* smoothing, double rate)
{
  Point* const aligned = g_memdup2(lane->points, lane->n_points * sizeof(Point));
  uint32_t* const leads = g_new0(uint32_t, lane->n_points);
  for (size_t i = 1; i < lane->n_points; ++i) {
    if (aligned[i - 1].value != aligned[i].value) {
      leads[i] = lead_after(&aligned[i - 1], smoothing, rate);
    }
  }
  if (smoothing_traits(smoothing)->joins_goals && !smoothing->interpolate) {
    add_lines(lane, smoothing, rate, leads);
  }

  double next_time = INFINITY;
  for (size_t i = lane->n_points; i-- > 0;) {
    // The row from which a ramp sets off goes forward with the ramp.
    const bool sets_off = smoothing->interpolate && !leads[i] && i + 1 < lane->n_points;
    const uint32_t lead = leads[i + sets_off];

    // A move that has to set off before an earlier row's does takes that row with it.
    next_time = fmin(next_time, ((double)frame_at(aligned[i].time, rate) - lead) / rate);
    aligned[i].time = next_time;
  }
  g_free(leads);
  return aligned;
}
