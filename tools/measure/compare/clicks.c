// SPDX-License-Identifier: ISC

#include "measure/compare/clicks.h"

#include "measure/levels.h"

#include <math.h>
#include <stdbool.h>

/// In steps
enum {
  MOST_LATE = 4,    ///< By which the copy of a drum's attack may follow the original's
  MOST_EARLY = 2,   ///< Or precede it
  SURROUNDINGS = 8, ///< On each side of a peak
};

static const double silence_db = -140.0;
static const double click_db = 6.0;    ///< Peaks of two like noises differ by less
static const double crackle_db = 20.0; ///< More than a filter that moves a little late can add

/// The bilinear transform of a section with two poles, where k = tan(π f / rate).
static Biquad
biquad_new(bool is_high_pass, double share_of_rate, double q)
{
  const double k = tan(G_PI * share_of_rate);
  const double a0 = 1.0 + k / q + k * k;
  const double b0 = (is_high_pass ? 1.0 : k * k) / a0;
  return (Biquad){.b0 = b0,
                  .b1 = (is_high_pass ? -2.0 : 2.0) * b0,
                  .a1 = 2.0 * (k * k - 1.0) / a0,
                  .a2 = (1.0 - k / q + k * k) / a0};
}

static inline double
biquad_run(Biquad* biquad, double in)
{
  const double out = biquad->b0 * in + biquad->z1;
  biquad->z1 = biquad->b1 * in + biquad->z2 - biquad->a1 * out;
  biquad->z2 = biquad->b0 * in - biquad->a2 * out;
  return out;
}

/// In silence the state would decay into subnormal numbers, which are slow.
static void
flush(Biquad* biquads, size_t n_biquads)
{
  for (Biquad* each = biquads; each < biquads + n_biquads; ++each) {
    if (fabs(each->z1) + fabs(each->z2) < 1e-30) {
      each->z1 = each->z2 = 0.0;
    }
  }
}

Clicks
clicks_new(uint32_t rate, uint32_t lower_rate)
{
  // The low-passes make a Butterworth filter. At 48 kHz the bands start at 1.5, 5 and 12 kHz.
  const double top = fmin(20000.0, 0.42 * lower_rate) / rate;
  return (Clicks){
    .rate = rate,
    .low_passes = {biquad_new(false, top, 0.5412), biquad_new(false, top, 1.3066)},
    .high_passes = {biquad_new(true, 0.075 * top, M_SQRT1_2),
                    biquad_new(true, 0.25 * top, M_SQRT1_2),
                    biquad_new(true, 0.6 * top, M_SQRT1_2)},
    .peaks = g_array_new(FALSE, TRUE, N_BANDS * sizeof(int16_t)),
  };
}

void
clicks_clear(Clicks* clicks)
{
  g_clear_pointer(&clicks->peaks, g_array_unref);
}

static void
add_to_step(Clicks* clicks, const float* samples, size_t n_frames, int16_t* stored)
{
  Clicks own = *clicks; // A copy, so that the filters' state can stay in registers
  double peaks[N_BANDS] = {0};
  for (size_t i = 0; i < n_frames; ++i) {
    double x = biquad_run(&own.low_passes[1], biquad_run(&own.low_passes[0], (double)samples[i]));
#pragma GCC unroll 3
    for (size_t band = 0; band < N_BANDS; ++band) {
      x = biquad_run(&own.high_passes[band], x);
      peaks[band] = MAX(fabs(x), peaks[band]);
    }
  }
  *clicks = own;
  flush(clicks->low_passes, N_LOW_PASSES);
  flush(clicks->high_passes, N_BANDS);

  for (size_t band = 0; band < N_BANDS; ++band) {
    const double tenths = 10.0 * (20.0 * log10(peaks[band]) - silence_db);
    stored[band] = (int16_t)fmax(stored[band], round(tenths));
  }
}

void
clicks_add(Clicks* clicks, const float* samples, size_t n_frames)
{
  for (size_t n = 0; n_frames; samples += n, n_frames -= n) {
    const uint64_t step = clicks->n_frames * STEPS_PER_SECOND / clicks->rate;
    n = (size_t)MIN(n_frames, step_start(clicks->rate, step + 1) - clicks->n_frames);
    g_array_set_size(clicks->peaks, (guint)step + 1);
    add_to_step(clicks, samples, n, &g_array_index(clicks->peaks, int16_t, step * N_BANDS));
    clicks->n_frames += n;
  }
}

double
clicks_peak(const Clicks* clicks, size_t band, int64_t step)
{
  return step >= 0 && step < clicks->peaks->len
           ? silence_db +
               g_array_index(clicks->peaks, int16_t, (size_t)step * N_BANDS + band) / 10.0
           : silence_db;
}

/// Returns the median of the peaks around a step.
static double
usual_peak(const Clicks* clicks, size_t band, int64_t step)
{
  double sorted[2 * SURROUNDINGS + 1] = {0};
  for (size_t n = 0; n < G_N_ELEMENTS(sorted); ++n) {
    const double peak = clicks_peak(clicks, band, step - SURROUNDINGS + (int64_t)n);
    size_t i = n;
    for (; i && sorted[i - 1] > peak; --i) {
      sorted[i] = sorted[i - 1];
    }
    sorted[i] = peak;
  }
  return sorted[SURROUNDINGS];
}

static bool
is_new_click(const Clicks* original, const Clicks* copy, size_t band, int64_t step)
{
  double known = silence_db;
  for (int64_t near = step - MOST_LATE; near <= step + MOST_EARLY; ++near) {
    known = fmax(known, clicks_peak(original, band, near));
  }

  const double excess = clicks_peak(copy, band, step) - known;
  if (excess <= click_db || excess > crackle_db) {
    return excess > crackle_db;
  }

  // A copy that is brighter all around has not clicked.
  return excess - (usual_peak(copy, band, step) - usual_peak(original, band, step)) > click_db;
}

size_t
clicks_find_new(const Clicks* original, const Clicks* copy, int64_t step, double floor_db)
{
  size_t band = 0;
  while (band < N_BANDS &&
         !(clicks_peak(copy, band, step) > floor_db && is_new_click(original, copy, band, step))) {
    ++band;
  }
  return band;
}
