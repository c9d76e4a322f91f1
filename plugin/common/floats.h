// SPDX-License-Identifier: ISC

// The floats that ports carry.

#ifndef DEZIP_COMMON_FLOATS_H
#define DEZIP_COMMON_FLOATS_H

#include <float.h>
#include <stdint.h>
#include <string.h>

/// Unlike floats, bits tell 0 from −0, and show no change in a port that is left at NaN.
static inline uint32_t
bits_of(const float* value)
{
  uint32_t bits = 0;
  memcpy(&bits, value, sizeof(bits));
  return bits;
}

/// Converts to a finite float: an overshoot can pass the largest.
static inline float
saturate(double value)
{
  const double largest = (double)FLT_MAX;
  return (float)(value > largest ? largest : value < -largest ? -largest : value);
}

#endif
