// SPDX-License-Identifier: ISC

// What the kernels build from the operations on Floats.

#ifndef DEZIP_KERNELS_FLOATS_H
#define DEZIP_KERNELS_FLOATS_H

#include "numbers.h"

static TARGET ALWAYS_INLINE void
store_first(float* out, uint32_t n, Floats vector)
{
  float lanes[WIDTH];
  floats_store(lanes, vector);
#pragma GCC unroll 8
  for (uint32_t i = 0; i < WIDTH; ++i) {
    if (i < n) {
      out[i] = lanes[i];
    }
  }
}

static TARGET ALWAYS_INLINE Floats
floats_clamp(Floats value, Floats low, Floats high)
{
  return floats_min(floats_max(value, low), high);
}

/// Returns 0 for a subnormal.
static TARGET ALWAYS_INLINE Floats
floats_flush(Floats value)
{
  return floats_pick_if_within(value, floats_set(0x1.fffffcp-127F), floats_set(0.0F), value);
}

#endif
