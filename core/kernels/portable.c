// SPDX-License-Identifier: ISC

// The kernels in plain C, one float at a time. This file also says what each operation means.

#include "numbers.h"

#define KERNELS dz_portable_kernels
#define TARGET
#define WIDTH 1

typedef float Vec;

static TARGET ALWAYS_INLINE Vec
vec_set(float value)
{
  return value;
}

/// 0, 1, 2 and so on.
static TARGET ALWAYS_INLINE Vec
vec_indices(void)
{
  return 0.0F;
}

static TARGET ALWAYS_INLINE Vec
vec_load(const float* values)
{
  return *values;
}

static TARGET ALWAYS_INLINE void
vec_store(float* out, Vec a)
{
  *out = a;
}

static TARGET ALWAYS_INLINE Vec
vec_add(Vec a, Vec b)
{
  return a + b;
}

static TARGET ALWAYS_INLINE Vec
vec_mul(Vec a, Vec b)
{
  return a * b;
}

/// May round once or twice.
static TARGET ALWAYS_INLINE Vec
vec_mul_add(Vec a, Vec b, Vec c)
{
  return a * b + c;
}

static TARGET ALWAYS_INLINE Vec
vec_min(Vec a, Vec b)
{
  return a < b ? a : b;
}

static TARGET ALWAYS_INLINE Vec
vec_max(Vec a, Vec b)
{
  return a > b ? a : b;
}

/// Whether all lanes have the same bits.
static TARGET ALWAYS_INLINE bool
vec_is_same(Vec a, Vec b)
{
  return float_bits(a) == float_bits(b);
}

/// Lane by lane; NaN is not within any bound.
static TARGET ALWAYS_INLINE Vec
vec_pick_if_within(Vec a, Vec bound, Vec yes, Vec no)
{
  return fabsf(a) <= bound ? yes : no;
}

#include "body.h"
