// SPDX-License-Identifier: ISC

// The kernels in plain C, one float at a time. This file also says what each operation means.

#include "doubles.h"

#define KERNELS dz_portable_kernels
#define WIDTH 1

typedef float Floats;

static TARGET ALWAYS_INLINE Floats
floats_set(float value)
{
  return value;
}

/// 0, 1, 2 and so on.
static TARGET ALWAYS_INLINE Floats
floats_indices(void)
{
  return 0.0F;
}

static TARGET ALWAYS_INLINE Floats
floats_load(const float* values)
{
  return *values;
}

static TARGET ALWAYS_INLINE void
floats_store(float* out, Floats a)
{
  *out = a;
}

static TARGET ALWAYS_INLINE Floats
floats_add(Floats a, Floats b)
{
  return a + b;
}

static TARGET ALWAYS_INLINE Floats
floats_sub(Floats a, Floats b)
{
  return a - b;
}

static TARGET ALWAYS_INLINE Floats
floats_abs(Floats a)
{
  return fabsf(a);
}

static TARGET ALWAYS_INLINE Floats
floats_mul(Floats a, Floats b)
{
  return a * b;
}

/// May round once or twice.
static TARGET ALWAYS_INLINE Floats
floats_mul_add(Floats a, Floats b, Floats c)
{
  return a * b + c;
}

static TARGET ALWAYS_INLINE Floats
floats_min(Floats a, Floats b)
{
  return a < b ? a : b;
}

static TARGET ALWAYS_INLINE Floats
floats_max(Floats a, Floats b)
{
  return a > b ? a : b;
}

static TARGET ALWAYS_INLINE bool
floats_any_equal(Floats a, Floats b)
{
  return a == b;
}

/// Whether all lanes have the same bits.
static TARGET ALWAYS_INLINE bool
floats_is_same(Floats a, Floats b)
{
  return float_bits(a) == float_bits(b);
}

/// Lane by lane; NaN is not within any bound.
static TARGET ALWAYS_INLINE Floats
floats_pick_if_within(Floats a, Floats bound, Floats yes, Floats no)
{
  return fabsf(a) <= bound ? yes : no;
}

#include "render/kernels/body.h"
