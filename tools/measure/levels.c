// SPDX-License-Identifier: ISC

#include "measure/levels.h"

#include <float.h>
#include <math.h>

/// Steps by which a copy may be late or early
enum {
  MOST_LATE = 3,
  MOST_EARLY = 1,
};

Levels
levels_new(uint32_t rate)
{
  return (Levels){.rate = rate, .powers = g_array_new(FALSE, TRUE, sizeof(float))};
}

void
levels_clear(Levels* levels)
{
  g_clear_pointer(&levels->powers, g_array_unref);
}

uint64_t
step_start(uint32_t rate, uint64_t step)
{
  return (step * rate + STEPS_PER_SECOND - 1) / STEPS_PER_SECOND;
}

void
levels_add(Levels* levels, const float* samples, size_t n_frames)
{
  for (size_t n = 0; n_frames; samples += n, n_frames -= n) {
    const uint64_t step = levels->n_frames * STEPS_PER_SECOND / levels->rate;
    const uint64_t end = step_start(levels->rate, step + 1);
    n = (size_t)MIN(n_frames, end - levels->n_frames);

    double energy = 0.0;
    for (size_t i = 0; i < n; ++i) {
      energy += (double)samples[i] * (double)samples[i];
    }

    g_array_set_size(levels->powers, (guint)step + 1);
    float* const power = &g_array_index(levels->powers, float, step);
    const double share = energy / (double)(end - step_start(levels->rate, step));
    *power = (float)fmin((double)*power + share, (double)FLT_MAX);
    levels->energy += energy;
    levels->n_frames += n;
  }
}

static double
step_power(const Levels* levels, int64_t step)
{
  return step >= 0 && step < levels->powers->len
           ? (double)g_array_index(levels->powers, float, step)
           : 0.0;
}

double
levels_power(const Levels* levels, int64_t step)
{
  return (step_power(levels, step) + step_power(levels, step + 1)) / 2.0;
}

double
levels_mean(const Levels* channels, size_t n_channels)
{
  double sum = 0.0;
  for (size_t i = 0; i < n_channels; ++i) {
    sum += channels[i].energy / (double)MAX(channels[i].n_frames, 1);
  }
  return sum / (double)n_channels;
}

double
levels_floor(double mean)
{
  return fmax(mean * 1e-3, 1e-8); // Noise-shaped dither stays under -80 dBFS
}

double
levels_stray(const Levels* original, const Levels* copy, int64_t step, double floor_power)
{
  double low = INFINITY;
  double high = floor_power;
  for (int64_t near = step - MOST_LATE; near <= step + MOST_EARLY; ++near) {
    const double power = levels_power(original, near);
    low = MIN(low, power);
    high = MAX(high, power);
  }

  const double power = MAX(levels_power(copy, step), floor_power);
  return power < low || power > high ? 10.0 * log10(power / (power < low ? low : high)) : 0.0;
}
