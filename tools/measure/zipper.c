// SPDX-License-Identifier: ISC

#include "measure/zipper.h"

#include <glib.h>

#include <math.h>

enum {
  BAND_HZ = 200,
  SWEEP_HZ = 2,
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
  return low + (high - low) * 0.5 * (1.0 + sine_at(frame, SWEEP_HZ));
}

/** Returns the samples less their steady tone, to be freed, and adds their power to `total`.

    The tone is no noise, but its rounding in the transform would be. */
static float*
without_tone(const Spectrum* spectrum, const float* samples, double* total)
{
  double sums[PERIOD] = {0.0};
  for (size_t i = 0; i < spectrum->n_frames; ++i) {
    const double weighted = (double)samples[i] * spectrum->window[i] * spectrum->window[i];
    sums[i % PERIOD] += weighted;
    *total += weighted * (double)samples[i];
  }

  // The part of one period that is a sinusoid is its circular convolution with 2 cos.
  double tone[PERIOD] = {0.0};
  for (size_t lag = 0; lag < PERIOD; ++lag) {
    const double weight = 2.0 * sine_at(lag + PERIOD / 4, ZIPPER_TONE_HZ);
    for (size_t i = 0; i < PERIOD; ++i) {
      tone[(i + lag) % PERIOD] += weight * sums[i];
    }
  }

  float* const rest = g_new(float, spectrum->n_frames);
  for (size_t i = 0; i < spectrum->n_frames; ++i) {
    rest[i] = (float)((double)samples[i] - tone[i % PERIOD]);
  }
  return rest;
}

static double
sum_of_bins(const Spectrum* spectrum)
{
  double sum = 0.0;
  for (size_t i = 0; i < spectrum->n_bins; ++i) {
    sum += spectrum->bins[i];
  }
  return sum;
}

static void
erase_band(const Spectrum* spectrum, double hz)
{
  const double n_frames = (double)spectrum->n_frames;
  const size_t last = (size_t)((hz + BAND_HZ) * n_frames / ZIPPER_RATE);
  for (size_t i = (size_t)ceil(fmax(hz - BAND_HZ, 0.0) * n_frames / ZIPPER_RATE);
       i <= last && i < spectrum->n_bins; ++i) {
    spectrum->bins[i] = 0.0;
  }
}

ZipperPartials
zipper_find_partials(const Spectrum* spectrum, const float* samples)
{
  spectrum_analyse(spectrum, samples + ZIPPER_N_DROPPED);

  ZipperPartials partials = {.count = 0};
  for (double least = 0.0; partials.count < ZIPPER_MAX_PARTIALS; ++partials.count) {
    size_t peak = 0;
    for (size_t i = 0; i < spectrum->n_bins; ++i) {
      peak = spectrum->bins[i] > spectrum->bins[peak] ? i : peak;
    }
    if (spectrum->bins[peak] <= least) {
      break;
    }

    least = fmax(least, spectrum->bins[peak] * weakest_partial);
    partials.hz[partials.count] = (double)peak * ZIPPER_RATE / (double)spectrum->n_frames;
    erase_band(spectrum, partials.hz[partials.count]);
  }
  return partials;
}

void
zipper_add_power(ZipperPower* power,
                 const Spectrum* spectrum,
                 const float* samples,
                 const ZipperPartials* partials)
{
  if (partials) {
    spectrum_analyse(spectrum, samples + ZIPPER_N_DROPPED);
    power->total += sum_of_bins(spectrum);
    for (size_t i = 0; i < partials->count; ++i) {
      erase_band(spectrum, partials->hz[i]);
    }
  } else {
    float* const rest = without_tone(spectrum, samples + ZIPPER_N_DROPPED, &power->total);
    spectrum_analyse(spectrum, rest);
    erase_band(spectrum, ZIPPER_TONE_HZ);
    g_free(rest);
  }
  power->noise += sum_of_bins(spectrum);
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
  zipper_add_power(&power, &spectrum, samples, NULL);
  spectrum_clear(&spectrum);
  return zipper_figure(power);
}
