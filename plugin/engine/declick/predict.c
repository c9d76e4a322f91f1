// SPDX-License-Identifier: ISC

#include "engine/declick/predict.h"

#include <float.h>
#include <math.h>
#include <stddef.h>
#include <string.h>

enum {
  MAX_ORDER = 128, ///< A partial takes two or more, and a chord has dozens
  PADDING = 8,     ///< Floats that the last vector may reach past the end
};

typedef struct {
  float (*reflect)(float* forward, float* backward, size_t count);
  double (*dot)(const double* a, const double* b, size_t count);
} Lattice;

#define VECTOR_BYTES 16
#define TARGET
#define NAME(name) name##_portable
#include "engine/declick/lattice.h"

#if defined(__x86_64__) && !defined(DEZIP_PORTABLE)
#  define HAVE_AVX_LATTICE
#  define VECTOR_BYTES 32
#  define TARGET __attribute__((target("avx")))
#  define NAME(name) name##_avx
#  include "engine/declick/lattice.h" // NOLINT(readability-duplicate-include)
#endif

static Lattice
fastest_lattice(void)
{
#if defined(HAVE_AVX_LATTICE)
  if (__builtin_cpu_supports("avx")) {
    return (Lattice){reflect_avx, dot_avx};
  }
#endif
  return (Lattice){reflect_portable, dot_portable};
}

/** Scales the samples to a peak near 1, and adds white noise as weak as a float's rounding.

    The noise keeps the fit well conditioned, and its products clear of subnormals. */
static void
normalise(const double* samples, uint32_t n_frames, float* out)
{
  double peak = 0.0;
  for (uint32_t i = 0; i < n_frames; ++i) {
    peak = fabs(samples[i]) > peak ? fabs(samples[i]) : peak;
  }

  int exponent = 0;
  (void)frexp(peak, &exponent);
  const double gain = ldexp(1.0, -exponent);
  uint32_t seed = 1U;
  for (uint32_t i = 0; i < n_frames; ++i) {
    seed = seed * 1664525U + 1013904223U;
    out[i] = (float)(samples[i] * gain + 0x1p-23 * ((double)seed * 0x1p-31 - 1.0));
  }
}

void
predict(double* samples, uint32_t n_known, uint32_t n_ahead)
{
  const Lattice lattice = fastest_lattice();
  const uint32_t most = n_known / 64U * 16U;
  const uint32_t order = most < MAX_ORDER ? most : MAX_ORDER;

  float forward[PREDICT_MAX_KNOWN + PADDING] = {0.0F};
  _Alignas(32) float backward[PREDICT_MAX_KNOWN + PADDING];
  normalise(samples, n_known, forward);
  memcpy(backward, forward, sizeof(backward));

  // The error is Σ a[i] x[n − order + i], and Levinson's recursion grows a[] towards its start.
  _Alignas(32) double a[MAX_ORDER + 1] = {0.0};
  a[order] = 1.0;
  for (uint32_t m = 1U; m <= order; ++m) {
    const double k = (double)lattice.reflect(forward + m, backward, n_known - m);
    for (uint32_t i = order - m, j = order; i <= j; ++i, --j) {
      const double early = a[i];
      const double late = a[j];
      a[i] = early + k * late;
      a[j] = late + k * early;
    }
  }

  // A decay ends before it is subnormal, and a filter that rounding made unstable stays finite.
  for (uint32_t i = n_known; i < n_known + n_ahead; ++i) {
    const double sample = -lattice.dot(a, samples + i - order, order);
    samples[i] = fabs(sample) > 1e-60 && fabs(sample) < 1e60 ? sample : 0.0;
  }
}
