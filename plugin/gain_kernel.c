// SPDX-License-Identifier: ISC

#include "gain_kernel.h"

#include <string.h>

// SSE2 and NEON both hold four floats, and every x86-64 and aarch64 has them.
typedef float Floats __attribute__((vector_size(16)));
typedef int32_t Bits __attribute__((vector_size(16)));

enum {
  WIDTH = sizeof(Floats) / sizeof(float),
};

void
gain_multiply(const float* in, const float* gains, float* out, uint32_t n_frames)
{
  const size_t n_whole = n_frames - n_frames % WIDTH;

#pragma GCC unroll 4
  for (size_t i = 0; i < n_whole; i += WIDTH) {
    Floats sample;
    Floats gain;
    memcpy(&sample, in + i, sizeof(sample));
    memcpy(&gain, gains + i, sizeof(gain));
    const Bits product = (Bits)(sample * gain) & (gain > 0.0F);
    memcpy(out + i, &product, sizeof(product));
  }

  for (size_t i = n_whole; i < n_frames; ++i) {
    out[i] = gains[i] > 0.0F ? in[i] * gains[i] : 0.0F;
  }
}
