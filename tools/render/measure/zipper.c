// SPDX-License-Identifier: ISC

#include "render/measure/zipper.h"

#include <math.h>
#include <stdlib.h>

enum {
  TONE_HZ = 1000,
  BAND_HZ = 200,
  SWEEP_HZ = 2,
  N_DROPPED = ZIPPER_RATE / 2,
  N_FEWEST = ZIPPER_RATE / 10,
};

static const double two_pi = 6.283185307179586;
static const double kaiser_beta = 20.0;

typedef struct {
  double cos, sin;
} Phasor;

static double
sine_at(size_t frame, size_t hz)
{
  return sin(two_pi * (double)(frame % ZIPPER_RATE * hz % ZIPPER_RATE) / ZIPPER_RATE);
}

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
power(const double* signal, size_t n)
{
  double sum = 0.0;
  for (size_t i = 0; i < n; ++i) {
    sum += signal[i] * signal[i];
  }
  return sum;
}

/// Subtracts from `signal` its Fourier component of `bin` cycles. `circle` is one turn in `n`
/// steps.
static void
remove_bin(double* signal, const Phasor* circle, size_t n, size_t bin)
{
  Phasor sum = {0.0, 0.0};
  for (size_t i = 0, j = 0; i < n; ++i, j += j + bin < n ? bin : bin - n) {
    sum.cos += signal[i] * circle[j].cos;
    sum.sin += signal[i] * circle[j].sin;
  }

  const Phasor part = {2.0 * sum.cos / (double)n, 2.0 * sum.sin / (double)n};
  for (size_t i = 0, j = 0; i < n; ++i, j += j + bin < n ? bin : bin - n) {
    signal[i] -= part.cos * circle[j].cos + part.sin * circle[j].sin;
  }
}

void
zipper_tone(float* out, size_t n_frames)
{
  for (size_t i = 0; i < n_frames; ++i) {
    out[i] = (float)(0.5 * sine_at(i, TONE_HZ));
  }
}

double
zipper_sweep(size_t frame, double low, double high)
{
  return low + (high - low) * 0.5 * (1.0 + sine_at(frame, SWEEP_HZ));
}

double
zipper_measure(const float* samples, size_t n_frames)
{
  if (n_frames < N_DROPPED + N_FEWEST) {
    return (double)NAN;
  }

  const size_t n = n_frames - N_DROPPED;
  double* const signal = calloc(n, sizeof(double));
  Phasor* const circle = calloc(n, sizeof(Phasor));
  double figure = (double)NAN;

  if (signal && circle) {
    for (size_t i = 0; i < n; ++i) {
      const double x = 2.0 * (double)i / (double)(n - 1) - 1.0;
      const double angle = two_pi * (double)i / (double)n;
      signal[i] = (double)samples[N_DROPPED + i] * bessel_i0(kaiser_beta * sqrt(1.0 - x * x));
      circle[i] = (Phasor){cos(angle), sin(angle)};
    }

    // The band is a few hundred bins. Taking them out leaves the noise, with no cancellation.
    const double total = power(signal, n);
    const size_t first = (n * (TONE_HZ - BAND_HZ) + ZIPPER_RATE - 1) / ZIPPER_RATE;
    for (size_t bin = first; bin <= n * (TONE_HZ + BAND_HZ) / ZIPPER_RATE; ++bin) {
      remove_bin(signal, circle, n, bin);
    }
    figure = 10.0 * log10(power(signal, n) / total);
  }

  free(circle);
  free(signal);
  return figure;
}
