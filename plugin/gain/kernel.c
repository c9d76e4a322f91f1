// SPDX-License-Identifier: ISC

#include "gain/kernel.h"

#include <string.h>

// SSE2 and NEON both hold four floats, and every x86-64 and aarch64 has them.
typedef float Floats __attribute__((vector_size(16)));
typedef int32_t Bits __attribute__((vector_size(16)));

enum {
  WIDTH = sizeof(Floats) / sizeof(float),
  STRIDE = 4 * WIDTH, ///< Floats in one turn of the main loop
};

static inline void
multiply_vector(const float* in, const float* gains, float* out)
{
  Floats sample;
  Floats gain;
  memcpy(&sample, in, sizeof(sample));
  memcpy(&gain, gains, sizeof(gain));
  const Bits product = (Bits)(sample * gain) & (gain > 0.0F);
  memcpy(out, &product, sizeof(product));
}

void
gain_multiply(const float* in, const float* gains, float* out, uint32_t n_frames)
{
  // The compiler's own unrolling would start every call by sorting out the remainder.
  size_t i = 0;
  for (; i < n_frames - n_frames % STRIDE; i += STRIDE) {
#pragma GCC unroll 4
    for (size_t j = 0; j < STRIDE; j += WIDTH) {
      multiply_vector(in + i + j, gains + i + j, out + i + j);
    }
  }
  for (; i < n_frames; ++i) {
    out[i] = gains[i] > 0.0F ? in[i] * gains[i] : 0.0F;
  }
}
