// SPDX-License-Identifier: ISC

// The kernels for a goal on every frame.

#ifndef DEZIP_KERNELS_SIGNALS_H
#define DEZIP_KERNELS_SIGNALS_H

#include "doubles.h"
#include "render/kernels/floats.h"
#include "render/kernels/kernels.h"

static TARGET uint32_t
count_same(const float* values, uint32_t n, float value)
{
  const Floats vector = floats_set(value);
  uint32_t i = 0;
  while (n - i >= WIDTH && floats_is_same(floats_load(values + i), vector)) {
    i += WIDTH;
  }
  while (i < n && float_bits(values[i]) == float_bits(value)) {
    ++i;
  }
  return i;
}

static TARGET ALWAYS_INLINE Floats
confined(Floats values, Interval limits)
{
  return floats_flush(floats_clamp(values, floats_set(limits.low), floats_set(limits.high)));
}

static TARGET ALWAYS_INLINE bool
are_all_new(Floats goals, Floats before, Interval limits)
{
  const Floats good = floats_pick_if_within(goals, floats_set(FLT_MAX), goals, before);
  return !floats_any_equal(confined(good, limits), confined(before, limits));
}

static TARGET uint32_t
count_new(const float* goals, uint32_t n, float last, Interval limits, Interval* seen)
{
  if (!n || !are_all_new(floats_set(goals[0]), floats_set(last), limits)) {
    return 0;
  }

  Floats low = floats_set(goals[0]);
  Floats high = low;
  size_t i = 1;
  while (n > WIDTH && i < n) {
    const size_t at = i < n - WIDTH ? i : n - WIDTH;
    const Floats next = floats_load(goals + at);
    if (!are_all_new(next, floats_load(goals + at - 1), limits)) {
      break;
    }
    low = floats_min(low, next);
    high = floats_max(high, next);
    i = at + WIDTH;
  }
  for (; i < n && are_all_new(floats_set(goals[i]), floats_set(goals[i - 1]), limits); ++i) {
    low = floats_min(low, floats_set(goals[i]));
    high = floats_max(high, floats_set(goals[i]));
  }

  float lows[WIDTH];
  float highs[WIDTH];
  floats_store(lows, low);
  floats_store(highs, high);
#pragma GCC unroll 8
  for (size_t k = 1; k < WIDTH; ++k) {
    lows[0] = lows[k] < lows[0] ? lows[k] : lows[0];
    highs[0] = highs[k] > highs[0] ? highs[k] : highs[0];
  }
  *seen = (Interval){lows[0], highs[0]};
  return (uint32_t)i;
}

static TARGET void
confine(float* values, uint32_t n, Interval limits)
{
  size_t i = 0;
  for (; n - i >= WIDTH; i += WIDTH) {
    floats_store(values + i, confined(floats_load(values + i), limits));
  }
  for (; i < n; ++i) {
    store_first(values + i, 1, confined(floats_set(values[i]), limits));
  }
}

enum {
  ONE_POLE_CHUNK = 256, ///< Frames that are worked on at a time
  N_TAP_VECTORS = ONE_POLE_TAPS / N_LANES,
};

/* With a = `share`, a frame is y[n] = a y[n−1] + (1 − a) x[n], and has to wait for the one before.
   Put into itself three times, that is

     y[n] = a⁴ y[n−4] + (a³ − a⁴) x[n−3] + (a² − a³) x[n−2] + (a − a²) x[n−1] + (1 − a) x[n]

   so four frames can be worked out at once, each in the same way wherever a block starts. For `a`
   near 1 the differences are exact, so the weights sum to exactly 1.

   Both arrays have four frames before their start, and room up to a multiple of four. */
static TARGET ALWAYS_INLINE size_t
filter_chunk(double share, double range, const double* x, double* y, size_t n)
{
  const double square = share * share;
  const double powers[ONE_POLE_TAPS + 1] = {1.0, share, square, square * share, square * square};
  Doubles last[N_TAP_VECTORS];
  memcpy(last, y - ONE_POLE_TAPS, sizeof(last));

  // The distance after a frame is `share` of that before it, which the range applies to.
  const double farthest = share * range;
  for (size_t i = 0; i < n; i += ONE_POLE_TAPS) {
#pragma GCC unroll 4
    for (size_t k = 0; k < N_TAP_VECTORS; ++k) {
      const size_t at = i + k * N_LANES;
      const Doubles goal = doubles_load(x + at);
      Doubles sum = (powers[0] - powers[1]) * goal;
#pragma GCC unroll 4
      for (size_t tap = 1; tap < ONE_POLE_TAPS; ++tap) {
        sum += (powers[tap] - powers[tap + 1]) * doubles_load(x + at - tap);
      }
      last[k] = powers[ONE_POLE_TAPS] * last[k] + sum;
      doubles_store(y + at, last[k]);

      if (mask_count(doubles_abs(goal - last[k]) > farthest)) {
        size_t end = at;
        while (end < n && fabs(x[end] - y[end]) <= farthest) {
          ++end;
        }
        return end;
      }
    }
  }
  return n;
}

/// Clamps `n` goals to the limits, and repeats the last up to a multiple of four.
static TARGET ALWAYS_INLINE void
widen_goals(Scale scale, const float* goals, double* x, size_t n)
{
  size_t i = 0;
#pragma GCC unroll 2
  for (; i + N_LANES <= n; i += N_LANES) {
    doubles_store(x + i, doubles_clamp(doubles_load_floats(goals + i), doubles_set(scale.minimum),
                                       doubles_set(scale.maximum)));
  }
  for (; i < n || i % ONE_POLE_TAPS; ++i) {
    x[i] = clamp((double)goals[i < n ? i : n - 1], scale.minimum, scale.maximum);
  }
}

static TARGET ALWAYS_INLINE void
narrow_positions(const double* y, float* out, size_t n)
{
  size_t i = 0;
#pragma GCC unroll 2
  for (; i + N_LANES <= n; i += N_LANES) {
    doubles_store_floats(out + i, doubles_load(y + i));
  }
  for (; i < n; ++i) {
    out[i] = (float)y[i];
  }
}

static TARGET size_t
one_pole(OnePole* filter,
         double share,
         const Course* course,
         const float* goals,
         float* out,
         size_t n)
{
  double x[ONE_POLE_TAPS + ONE_POLE_CHUNK];
  double y[ONE_POLE_TAPS + ONE_POLE_CHUNK];

  size_t n_done = 0;
  for (size_t n_tried = 0; n_done == n_tried && n_done < n;) {
    const size_t length = n - n_done < ONE_POLE_CHUNK ? n - n_done : ONE_POLE_CHUNK;
    memcpy(x, filter->goals, sizeof(filter->goals));
    memcpy(y, filter->positions, sizeof(filter->positions));
    widen_goals(course->scale, goals + n_done, x + ONE_POLE_TAPS, length);

    const size_t n_taken =
      filter_chunk(share, course->motion.pace.range, x + ONE_POLE_TAPS, y + ONE_POLE_TAPS, length);
    narrow_positions(y + ONE_POLE_TAPS, out + n_done, n_taken);
    memcpy(filter->goals, x + n_taken, sizeof(filter->goals));
    memcpy(filter->positions, y + n_taken, sizeof(filter->positions));
    n_tried += length;
    n_done += n_taken;
  }
  return n_done;
}

#endif
