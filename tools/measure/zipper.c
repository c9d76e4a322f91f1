// SPDX-License-Identifier: ISC

#include "measure/zipper.h"

#include <glib.h>

#include <math.h>

enum {
  N_FEWEST = ZIPPER_RATE / 10,
  PERIOD = ZIPPER_RATE / ZIPPER_TONE_HZ,
};

static const double weakest_partial = 1e-10; ///< As a share of the strongest one's power

static double
sine_at(size_t frame, size_t hz)
{
  return sin(2.0 * G_PI * (double)(frame % ZIPPER_RATE * hz % ZIPPER_RATE) / ZIPPER_RATE);
}

void
zipper_tone(float* out, size_t n_frames)
{
  for (size_t i = 0; i < n_frames; ++i) {
    out[i] = i < PERIOD ? (float)(0.5 * sine_at(i, ZIPPER_TONE_HZ)) : out[i - PERIOD];
  }
}

double
zipper_sweep(size_t frame, double low, double high)
{
  return low + (high - low) * 0.5 * (1.0 + sine_at(frame, ZIPPER_SWEEP_HZ));
}

/// Leaves of one cycle only the sinusoid that fits it.
static void
keep_fundamental(double* cycle, size_t period)
{
  double cosine = 0.0;
  double sine = 0.0;
  for (size_t i = 0; i < period; ++i) {
    cosine += cycle[i] * cos(2.0 * G_PI * (double)i / (double)period);
    sine += cycle[i] * sin(2.0 * G_PI * (double)i / (double)period);
  }
  for (size_t i = 0; i < period; ++i) {
    const double phase = 2.0 * G_PI * (double)i / (double)period;
    cycle[i] = (cosine * cos(phase) + sine * sin(phase)) * 2.0 / (double)period;
  }
}

/** Returns the samples less their steady tone, to be freed, and adds their power to `total`.

    The tone is no noise, but its rounding in the transform would be. */
static float*
without_tone(const Spectrum* spectrum, const float* samples, const ZipperMask* mask, double* total)
{
  const size_t period = MAX(mask->period, 1);
  double* const cycle = g_new0(double, period);
  double power = 0.0;
  for (size_t start = 0; start < spectrum->n_frames; start += period) {
    for (size_t i = start; i < MIN(start + period, spectrum->n_frames); ++i) {
      const double weighted = (double)samples[i] * spectrum->window[i] * spectrum->window[i];
      cycle[i - start] += mask->period ? weighted * (double)period : 0.0;
      power += weighted * (double)samples[i];
    }
  }
  *total += power;
  if (!mask->has_harmonics) {
    keep_fundamental(cycle, period);
  }

  float* const rest = g_new(float, spectrum->n_frames);
  for (size_t start = 0; start < spectrum->n_frames; start += period) {
    for (size_t i = start; i < MIN(start + period, spectrum->n_frames); ++i) {
      rest[i] = (float)((double)samples[i] - cycle[i - start]);
    }
  }
  g_free(cycle);
  return rest;
}

static void
erase_band(const Spectrum* spectrum, const ZipperMask* mask, double hz)
{
  const double bins_per_hz = (double)spectrum->n_frames / mask->rate;
  const size_t last = (size_t)((hz + mask->band_hz) * bins_per_hz + 1e-6);
  for (size_t i = (size_t)ceil(fmax(hz - mask->band_hz, 0.0) * bins_per_hz - 1e-6);
       i <= last && i < spectrum->n_bins; ++i) {
    spectrum->bins[i] = 0.0;
  }
}

void
zipper_mask_partials(ZipperMask* mask, const Spectrum* spectrum, const float* samples)
{
  spectrum_analyse(spectrum, samples);

  const size_t end = MIN(mask->n_partials + ZIPPER_MAX_PARTIALS / 2, ZIPPER_MAX_PARTIALS);
  for (double least = 0.0; mask->n_partials < end; ++mask->n_partials) {
    size_t peak = 0;
    for (size_t i = 0; i < spectrum->n_bins; ++i) {
      peak = spectrum->bins[i] > spectrum->bins[peak] ? i : peak;
    }
    if (spectrum->bins[peak] <= least) {
      break;
    }

    least = fmax(least, spectrum->bins[peak] * weakest_partial);
    mask->partials_hz[mask->n_partials] = (double)peak * mask->rate / (double)spectrum->n_frames;
    erase_band(spectrum, mask, mask->partials_hz[mask->n_partials]);
  }
}

void
zipper_add_power(ZipperPower* power,
                 const Spectrum* spectrum,
                 const float* samples,
                 const ZipperMask* mask)
{
  float* const rest = without_tone(spectrum, samples, mask, &power->total);
  spectrum_analyse(spectrum, rest);
  g_free(rest);

  const uint32_t last = mask->has_harmonics ? mask->period / 2 : 1;
  for (uint32_t k = !mask->has_harmonics; mask->period && k <= last; ++k) {
    erase_band(spectrum, mask, k * mask->rate / mask->period);
  }
  for (size_t i = 0; i < mask->n_partials; ++i) {
    erase_band(spectrum, mask, mask->partials_hz[i]);
  }
  for (size_t i = 0; i < spectrum->n_bins; ++i) {
    power->noise += spectrum->bins[i];
  }
}

double
zipper_figure(ZipperPower power)
{
  return 10.0 * log10(power.noise / power.total);
}

double
zipper_measure(const float* samples, size_t n_frames)
{
  if (n_frames < ZIPPER_N_DROPPED + N_FEWEST) {
    return (double)NAN;
  }

  Spectrum spectrum;
  ZipperPower power = {0.0, 0.0};
  spectrum_init(&spectrum, (n_frames - ZIPPER_N_DROPPED) / 2 * 2);
  zipper_add_power(&power, &spectrum, samples + ZIPPER_N_DROPPED,
                   &(ZipperMask){ZIPPER_RATE, ZIPPER_BAND_HZ, .period = PERIOD});
  spectrum_clear(&spectrum);
  return zipper_figure(power);
}
