// SPDX-License-Identifier: ISC

// The floats that ports carry.

#ifndef DEZIP_FLOATS_H
#define DEZIP_FLOATS_H

#include <float.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/// Unlike ==, this tells 0 from −0, and finds no change in a port that is left at NaN.
static inline bool
same_bits(float a, float b)
{
  uint32_t a_bits = 0;
  uint32_t b_bits = 0;
  memcpy(&a_bits, &a, sizeof(a_bits));
  memcpy(&b_bits, &b, sizeof(b_bits));
  return a_bits == b_bits;
}

/// Converts to a finite float: an overshoot can pass the largest.
static inline float
saturate(double value)
{
  const double largest = (double)FLT_MAX;
  return (float)(value > largest ? largest : value < -largest ? -largest : value);
}

#endif
