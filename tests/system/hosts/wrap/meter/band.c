// SPDX-License-Identifier: ISC

#include "meter.h"

#include <glib.h>
#include <kiss_fftr.h>

#include <math.h>
#include <stdlib.h>

/// The transform and the window for one length, which are kept since they are costly to make.
typedef struct {
  kiss_fftr_cfg fft;
  float window[];
} Analyser;

/// I0(x) is the sum over k of ((x/2)^k / k!)^2.
static double
bessel_i0(double x)
{
  double sum = 1.0;
  double term = 1.0;
  for (int k = 1; k < 50; ++k) {
    term *= x / 2.0 / k;
    sum += term * term;
  }
  return sum;
}

/// The window is Kaiser's, with beta 20.
static const Analyser*
analyser_for(int n_frames)
{
  static GHashTable* known;
  known = known ? known : g_hash_table_new(NULL, NULL);

  Analyser* self = g_hash_table_lookup(known, GINT_TO_POINTER(n_frames));
  if (!self) {
    const double peak = bessel_i0(20.0);
    self = g_malloc(sizeof(Analyser) + (size_t)n_frames * sizeof(float));
    self->fft = kiss_fftr_alloc(n_frames, 0, NULL, NULL);
    for (int i = 0; i < n_frames / 2; ++i) {
      const double x = (2.0 * i + 1.0) / n_frames - 1.0;
      self->window[i] = (float)(bessel_i0(20.0 * sqrt(1.0 - x * x)) / peak);
      self->window[n_frames - 1 - i] = self->window[i];
    }
    g_hash_table_insert(known, GINT_TO_POINTER(n_frames), self);
  }
  return self;
}

void
answer_band(FILE* out, char** words)
{
  const int n_frames = (int)strtol(words[0], NULL, 10);
  const double low_hz = strtod(words[1], NULL);
  const double high_hz = strtod(words[2], NULL);
  const Analyser* const analyser = analyser_for(n_frames);

  g_autofree float* samples = read_floats((size_t)n_frames);
  for (int i = 0; i < n_frames; ++i) {
    samples[i] *= analyser->window[i];
  }

  kiss_fft_cpx* const bins = g_new(kiss_fft_cpx, (size_t)n_frames / 2 + 1);
  kiss_fftr(analyser->fft, samples, bins);

  double outside = 0.0;
  double total = 0.0;
  for (int i = 0; i <= n_frames / 2; ++i) {
    const double hz = (double)i * METER_RATE / n_frames;
    const double re = (double)bins[i].r;
    const double im = (double)bins[i].i;
    total += re * re + im * im;
    outside += hz < low_hz || hz > high_hz ? re * re + im * im : 0.0;
  }
  fprintf(out, isfinite(total) ? "[%g, %g]\n" : "[NaN, NaN]\n", outside, total);
  g_free(bins);
}
