// SPDX-License-Identifier: ISC

#include "measure/spectrum.h"

#include <glib.h>
#include <kiss_fftr.h>

#include <math.h>

static const double kaiser_beta = 20.0;
static const double taper_beta = 14.0;

/// I₀(x) = Σ ((x/2)^k / k!)²
static double
bessel_i0(double x)
{
  double sum = 1.0;
  double term = 1.0;
  for (int k = 1; term > sum * 1e-17; ++k) {
    term *= x * x / (4.0 * k * k);
    sum += term;
  }
  return sum;
}

static double
kaiser(size_t i, size_t length, double beta)
{
  const double x = 2.0 * (double)i / (double)(length - 1) - 1.0;
  return bessel_i0(beta * sqrt(1.0 - x * x));
}

/// Scales the window's first half, and mirrors it.
static void
finish_window(const Spectrum* self)
{
  double sum = 0.0;
  for (size_t i = 0; i < self->n_frames / 2; ++i) {
    sum += 2.0 * self->window[i] * self->window[i];
  }
  for (size_t i = 0; i < self->n_frames / 2; ++i) {
    self->window[self->n_frames - 1 - i] = self->window[i] /= sqrt(sum);
  }
}

void
spectrum_init(Spectrum* spectrum, size_t n_frames)
{
  size_t fft_size = 0;
  kiss_fftr_alloc((int)n_frames, 0, NULL, &fft_size);
  *spectrum = (Spectrum){
    .n_frames = n_frames,
    .n_bins = n_frames / 2 + 1,
    .window = g_new(double, n_frames),
    .bins = g_new(double, n_frames / 2 + 1),
    .fft = kiss_fftr_alloc((int)n_frames, 0, g_malloc(fft_size), &fft_size),
  };

  for (size_t i = 0; i < n_frames / 2; ++i) {
    spectrum->window[i] = kaiser(i, n_frames, kaiser_beta);
  }
  finish_window(spectrum);
}

// A taper is the running sum of a Kaiser window, and so leaks no further than that does.
void
spectrum_flatten(const Spectrum* spectrum, size_t n_taper)
{
  double sum = 0.0;
  for (size_t i = 0; i < spectrum->n_frames / 2; ++i) {
    sum += i < n_taper ? kaiser(i, n_taper, taper_beta) : 0.0;
    spectrum->window[i] = sum;
  }
  finish_window(spectrum);
}

void
spectrum_clear(Spectrum* spectrum)
{
  g_free(spectrum->fft);
  g_free(spectrum->bins);
  g_free(spectrum->window);
}

void
spectrum_analyse(const Spectrum* spectrum, const float* samples)
{
  float* const in = g_new(float, spectrum->n_frames);
  kiss_fft_cpx* const out = g_new(kiss_fft_cpx, spectrum->n_bins);
  for (size_t i = 0; i < spectrum->n_frames; ++i) {
    in[i] = (float)((double)samples[i] * spectrum->window[i]);
  }
  kiss_fftr(spectrum->fft, in, out);

  // Every bin but the first and the last stands for a negative frequency too.
  for (size_t i = 0; i < spectrum->n_bins; ++i) {
    const double power = (double)out[i].r * (double)out[i].r + (double)out[i].i * (double)out[i].i;
    const double n_sides = i && i < spectrum->n_bins - 1 ? 2.0 : 1.0;
    spectrum->bins[i] = n_sides * power / (double)spectrum->n_frames;
  }
  g_free(out);
  g_free(in);
}
