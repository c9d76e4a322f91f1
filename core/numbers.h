// SPDX-License-Identifier: ISC

// Constants and small arithmetic for the whole core.

#ifndef DEZIP_NUMBERS_H
#define DEZIP_NUMBERS_H

#include "dezip.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* These flags let the compiler drop the checks for NaN, reorder sums, or lose the sign of a zero.
   The code would still build and mostly work, but not keep its laws. */
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) ||              \
  defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__) ||                                  \
  (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#  error "dezip needs IEEE arithmetic: compile it without -ffast-math, -Ofast or any part of them"
#endif

_Static_assert(sizeof(1.0) == sizeof(double),
               "dezip needs IEEE arithmetic: compile it without -fsingle-precision-constant");

#define PI 3.14159265358979323846
#define LN_2 0.69314718055994530942
#define LN_100 4.60517018598809136804

/// Distances under this are no distance. It is far below any float, yet safe to divide by.
#define NO_DISTANCE 1e-60

#if defined(__GNUC__)
#  define ALWAYS_INLINE inline __attribute__((always_inline))
#  define NEVER_INLINE __attribute__((noinline))
#else
#  define ALWAYS_INLINE inline
#  define NEVER_INLINE
#endif

// These are one instruction each, where fmin() and fmax() are calls.

static inline double
lesser(double a, double b)
{
  return a < b ? a : b;
}

static inline double
greater(double a, double b)
{
  return a > b ? a : b;
}

static inline double
clamp(double value, double low, double high)
{
  return lesser(high, greater(low, value));
}

static inline bool
is_finite_and_positive(double value)
{
  return value > 0.0 && value <= DBL_MAX;
}

/// Returns 0 for a value that would be subnormal as a float.
static inline double
flush(double value)
{
  return fabs(value) < (double)FLT_MIN ? copysign(0.0, value) : value;
}

/// Brings a finite number from a caller to a size at which squares and rates cannot overflow.
static inline double
tame(double value)
{
  return flush(clamp(value, -DEZIP_MAX_VALUE, DEZIP_MAX_VALUE));
}

static inline uint32_t
float_bits(float value)
{
  uint32_t bits = 0;
  memcpy(&bits, &value, sizeof(bits));
  return bits;
}

static inline float
to_float(double value)
{
  return (float)clamp(value, -(double)FLT_MAX, (double)FLT_MAX);
}

#endif
