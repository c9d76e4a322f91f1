// SPDX-License-Identifier: ISC

#include "render/no_lag.h"

#include <glib.h>

#include <float.h>
#include <math.h>
#include <string.h>

enum {
  BINS_PER_STEP = 64,
  MAX_BINS = 4 * BINS_PER_STEP + 1, ///< By law 3, a step is over by 4 times its time
};

/// The slope of the mode's step, in bins. Smoothing is a convolution with it.
typedef struct {
  double weights[MAX_BINS];
  int n_bins;
  double bin_seconds;
  double lead; ///< Seconds from the start of the step to its centre of mass
} Kernel;

/// A corner of the input, which is straight from each to the next. Two at one time are a step.
typedef struct {
  double time;
  double position; ///< On the scale, and not wrapped
} Corner;

static void
find_kernel(Kernel* kernel, const Smoothing* smoothing)
{
  const double own_ms = smoothing_traits(smoothing)->own_step_ms;
  const double seconds = fmax(own_ms > 0.0 ? own_ms : smoothing->time_ms, 0.1) / 1000.0;
  *kernel = (Kernel){.bin_seconds = seconds / BINS_PER_STEP};

  DezipSmoother step;
  dezip_init(&step, (DezipSettings){.mode = smoothing->mode, .time = seconds});
  dezip_reset(&step, 0.0);
  dezip_set_goal(&step, 1.0);
  for (; dezip_is_moving(&step) && kernel->n_bins < MAX_BINS; ++kernel->n_bins) {
    const double before = dezip_value(&step);
    const double weight = dezip_skip(&step, 1.0 / kernel->bin_seconds, 1) - before;
    kernel->weights[kernel->n_bins] = weight;
    kernel->lead += weight * (kernel->n_bins + 0.5) * kernel->bin_seconds;
  }
}

static void
add_corner(GArray* corners, double time, double position)
{
  const Corner corner = {time, position};
  g_array_append_val(corners, corner);
}

static GArray*
find_corners(const Lane* lane, const Smoothing* smoothing, const Automation* file, double max_gap)
{
  const bool is_circular = smoothing->scale == DEZIP_SCALE_CIRCULAR;
  const bool is_clamped = smoothing_has_limits(smoothing) && !is_circular;

  GArray* const corners = g_array_new(FALSE, FALSE, sizeof(Corner));
  double position = 0.0;
  for (const Point* point = lane->points; point < lane->points + lane->n_points; ++point) {
    const bool is_first = point == lane->points;
    if (!is_first && !smoothing->interpolate && point->time - point[-1].time > max_gap) {
      add_corner(corners, point->time, position);
    }

    double value = (double)point->value;
    value = is_clamped ? fmin(fmax(value, smoothing->minimum), smoothing->maximum) : value;
    position = is_circular && !is_first
                 ? position + smoothing_distance(smoothing, (double)point[-1].value, value)
                 : dezip_position_from_value(smoothing->scale, value);
    if (is_first) {
      add_corner(corners, file->start, position);
    }
    add_corner(corners, point->time, position);
  }
  add_corner(corners, file->end, position);
  return corners;
}

/** Continues the input for `reach` seconds past each end, turned half a circle about that end.

    So a slope goes on as it was. Holding the last value would bend the output towards it. */
static GArray*
extend(const GArray* inner, double reach)
{
  const Corner* const corners = (const Corner*)(const void*)inner->data;
  const Corner first = corners[0];
  const Corner last = corners[inner->len - 1];
  GArray* const all = g_array_new(FALSE, FALSE, sizeof(Corner));

  guint n_before = 1;
  while (n_before < inner->len && corners[n_before - 1].time <= first.time + reach) {
    ++n_before;
  }
  const Corner* const far = &corners[n_before - 1];
  add_corner(all, 2.0 * first.time - far->time - 2.0 * reach, 2.0 * first.position - far->position);
  for (const Corner* c = far; c > corners; --c) {
    add_corner(all, 2.0 * first.time - c->time, 2.0 * first.position - c->position);
  }

  g_array_append_vals(all, corners, inner->len);
  for (guint i = inner->len - 1; i > 0 && corners[i].time >= last.time - reach; --i) {
    const Corner* const c = &corners[i - 1];
    add_corner(all, 2.0 * last.time - c->time, 2.0 * last.position - c->position);
  }
  const Corner end = g_array_index(all, Corner, all->len - 1);
  add_corner(all, end.time + 2.0 * reach, end.position);
  return all;
}

/// Returns the input's mean from `from` to `to`, and moves `corner` on to the last before `to`.
static double
mean_between(const Corner** corner, double from, double to)
{
  double area = 0.0;
  double length = 0.0;
  for (const Corner* c = *corner; c->time < to; ++c) {
    const double left = fmax(c->time, from);
    const double right = fmin(c[1].time, to);
    if (right > left) {
      const double share = (0.5 * (left + right) - c->time) / (c[1].time - c->time);
      area += (right - left) * (c->position + share * (c[1].position - c->position));
      length += right - left;
    }
    *corner = c;
  }
  return area / length;
}

/** Returns the output whose window starts at `from`. `corner` is the last at or before that.

    `means` keeps the input's mean in each bin. If the window `has_slid` by one, only one is new. */
static double
convolve(const Kernel* kernel, const Corner* corner, double from, double* means, bool has_slid)
{
  const int last = kernel->n_bins - 1;
  memmove(means, means + 1, (size_t)last * sizeof(double));
  for (int i = has_slid ? last : 0; i <= last; ++i) {
    means[i] =
      mean_between(&corner, from + i * kernel->bin_seconds, from + (i + 1) * kernel->bin_seconds);
  }

  double sum = 0.0; // From the newest mean, so that a held value comes out exactly
  for (int i = 0; i < last; ++i) {
    sum += kernel->weights[last - i] * (means[i] - means[last]);
  }
  return means[last] + sum;
}

static float
value_at(const Smoothing* smoothing, double position)
{
  const double middle = 0.5 * (smoothing->minimum + smoothing->maximum);
  const double value = smoothing->scale == DEZIP_SCALE_CIRCULAR
                         ? middle + smoothing_distance(smoothing, middle, position)
                         : dezip_value_from_position(smoothing->scale, position);
  return (float)fmin(fmax(value, -(double)FLT_MAX), (double)FLT_MAX);
}

Lane
no_lag_smooth(const Lane* lane, Smoothing* smoothing, const Automation* file, double frame_rate)
{
  Kernel kernel;
  find_kernel(&kernel, smoothing);
  const double width = kernel.n_bins * kernel.bin_seconds;
  const double behind = width - kernel.lead;
  const double max_gap =
    fmax(smoothing->time_ms / 1000.0, frame_rate > 0.0 ? 1.0 / frame_rate : 0.0);
  g_autoptr(GArray) inner = find_corners(lane, smoothing, file, max_gap * (1.0 + 1e-6));
  g_autoptr(GArray) corners = extend(inner, width);

  // The extensions could take a lopsided curve past the lane's own values.
  double low = INFINITY;
  double high = -INFINITY;
  for (guint i = 0; i < inner->len; ++i) {
    low = fmin(low, g_array_index(inner, Corner, i).position);
    high = fmax(high, g_array_index(inner, Corner, i).position);
  }

  GArray* const points = g_array_new(FALSE, FALSE, sizeof(Point));
  const Corner* corner = &g_array_index(corners, Corner, 0);
  double means[MAX_BINS] = {0.0};
  bool has_slid = false;
  for (double time = file->start;;) {
    while (corner[1].time <= time - behind) {
      ++corner;
    }
    double position = convolve(&kernel, corner, time - behind, means, has_slid);
    position = smoothing_traits(smoothing)->overshoots ? position : fmin(fmax(position, low), high);
    const Point point = {time, value_at(smoothing, position), 0};
    g_array_append_val(points, point);
    if (time >= file->end) {
      break;
    }

    // Until the next corner enters the window, the output is as straight as the input.
    const double next_bin = time + kernel.bin_seconds;
    time = fmin(fmax(next_bin, corner[1].time - kernel.lead), file->end);
    has_slid = time == next_bin;
  }

  smoothing->time_ms = 0.0;
  smoothing->alignment = ALIGN_START;
  smoothing->interpolate = true;
  smoothing->no_lag = false;

  Lane smoothed = *lane;
  smoothed.points = g_array_steal(points, &smoothed.n_points);
  g_array_unref(points);
  return smoothed;
}
