// SPDX-License-Identifier: ISC

/* Doubles: as many doubles as an instruction works on at once, so that a formula is written once
   for a single value and for the kernels.

   C's operators work lane by lane, and take a plain number as their other operand. A comparison
   gives a Mask, to be combined with & and |. Every width gives the same bits.

   Here there is one lane. A file of kernels may define N_LANES, TARGET (function attributes), the
   three types and the first group of functions before it includes this. */

#ifndef DEZIP_DOUBLES_H
#define DEZIP_DOUBLES_H

#include "numbers.h"

#ifndef N_LANES
#  define N_LANES 1
#  define TARGET

typedef double Doubles;
typedef uint64_t DoubleBits;
typedef int Mask;

static TARGET ALWAYS_INLINE Doubles
doubles_set(double value)
{
  return value;
}

static TARGET ALWAYS_INLINE Doubles
doubles_load(const double* values)
{
  return *values;
}

static TARGET ALWAYS_INLINE void
doubles_store(double* out, Doubles a)
{
  *out = a;
}

static TARGET ALWAYS_INLINE Doubles
doubles_load_floats(const float* values)
{
  return (double)*values;
}

static TARGET ALWAYS_INLINE void
doubles_store_floats(float* out, Doubles a)
{
  *out = (float)a;
}

static TARGET ALWAYS_INLINE Doubles
doubles_pick(Mask mask, Doubles yes, Doubles no)
{
  return mask ? yes : no;
}

/// `b` if either is NaN, or both are zeros; and so for the next.
static TARGET ALWAYS_INLINE Doubles
doubles_min(Doubles a, Doubles b)
{
  return lesser(a, b);
}

static TARGET ALWAYS_INLINE Doubles
doubles_max(Doubles a, Doubles b)
{
  return greater(a, b);
}

static TARGET ALWAYS_INLINE Doubles
doubles_sqrt(Doubles a)
{
  return sqrt(a);
}

static TARGET ALWAYS_INLINE Doubles
doubles_floor(Doubles a)
{
  return floor(a);
}

/// How many lanes are true.
static TARGET ALWAYS_INLINE size_t
mask_count(Mask mask)
{
  return (size_t)mask;
}

#endif

#define SIGN_BIT (UINT64_C(1) << 63U)

static TARGET ALWAYS_INLINE DoubleBits
doubles_bits(Doubles a)
{
  DoubleBits bits;
  memcpy(&bits, &a, sizeof(bits));
  return bits;
}

static TARGET ALWAYS_INLINE Doubles
doubles_from_bits(DoubleBits bits)
{
  Doubles a;
  memcpy(&a, &bits, sizeof(a));
  return a;
}

static TARGET ALWAYS_INLINE Doubles
doubles_abs(Doubles a)
{
  return doubles_from_bits(doubles_bits(a) & ~SIGN_BIT);
}

/// `a`, negated where `b` is negative.
static TARGET ALWAYS_INLINE Doubles
doubles_times_sign(Doubles a, Doubles b)
{
  return doubles_from_bits(doubles_bits(a) ^ (doubles_bits(b) & SIGN_BIT));
}

static TARGET ALWAYS_INLINE Doubles
doubles_clamp(Doubles a, Doubles low, Doubles high)
{
  return doubles_min(high, doubles_max(low, a));
}

static TARGET ALWAYS_INLINE Mask
mask_not(Mask mask)
{
  return mask == 0;
}

#endif
