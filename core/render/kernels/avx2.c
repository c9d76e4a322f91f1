// SPDX-License-Identifier: ISC

// The kernels for x86 with AVX2 and FMA. Only these functions need them, so any x86 loads the rest.

#include "numbers.h"
#include "render/kernels/kernels.h"

#ifdef HAVE_AVX2_KERNELS

#  include <immintrin.h>

#  define KERNELS dz_avx2_kernels
#  define TARGET __attribute__((target("avx2,fma,popcnt")))
#  define WIDTH 8

typedef __m256 Floats;

static TARGET ALWAYS_INLINE Floats
floats_set(float value)
{
  return _mm256_set1_ps(value);
}

static TARGET ALWAYS_INLINE Floats
floats_indices(void)
{
  return _mm256_setr_ps(0.0F, 1.0F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F, 7.0F);
}

static TARGET ALWAYS_INLINE Floats
floats_load(const float* values)
{
  return _mm256_loadu_ps(values);
}

static TARGET ALWAYS_INLINE void
floats_store(float* out, Floats a)
{
  _mm256_storeu_ps(out, a);
}

static TARGET ALWAYS_INLINE Floats
floats_add(Floats a, Floats b)
{
  return _mm256_add_ps(a, b);
}

static TARGET ALWAYS_INLINE Floats
floats_sub(Floats a, Floats b)
{
  return _mm256_sub_ps(a, b);
}

static TARGET ALWAYS_INLINE Floats
floats_abs(Floats a)
{
  return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), a);
}

static TARGET ALWAYS_INLINE Floats
floats_mul(Floats a, Floats b)
{
  return _mm256_mul_ps(a, b);
}

static TARGET ALWAYS_INLINE Floats
floats_mul_add(Floats a, Floats b, Floats c)
{
  return _mm256_fmadd_ps(a, b, c);
}

static TARGET ALWAYS_INLINE Floats
floats_min(Floats a, Floats b)
{
  return _mm256_min_ps(a, b);
}

static TARGET ALWAYS_INLINE Floats
floats_max(Floats a, Floats b)
{
  return _mm256_max_ps(a, b);
}

static TARGET ALWAYS_INLINE bool
floats_any_equal(Floats a, Floats b)
{
  return _mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_EQ_OQ));
}

static TARGET ALWAYS_INLINE bool
floats_is_same(Floats a, Floats b)
{
  const __m256i difference = _mm256_castps_si256(_mm256_xor_ps(a, b));
  return _mm256_testz_si256(difference, difference);
}

static TARGET ALWAYS_INLINE Floats
floats_pick_if_within(Floats a, Floats bound, Floats yes, Floats no)
{
  return _mm256_blendv_ps(no, yes, _mm256_cmp_ps(floats_abs(a), bound, _CMP_LE_OQ));
}

#  define N_LANES 4

typedef double Doubles __attribute__((vector_size(32)));
typedef uint64_t DoubleBits __attribute__((vector_size(32)));
typedef int64_t Mask __attribute__((vector_size(32)));

static TARGET ALWAYS_INLINE Doubles
doubles_set(double value)
{
  return _mm256_set1_pd(value);
}

static TARGET ALWAYS_INLINE Doubles
doubles_load(const double* values)
{
  return _mm256_loadu_pd(values);
}

static TARGET ALWAYS_INLINE void
doubles_store(double* out, Doubles a)
{
  _mm256_storeu_pd(out, a);
}

static TARGET ALWAYS_INLINE Doubles
doubles_load_floats(const float* values)
{
  return _mm256_cvtps_pd(_mm_loadu_ps(values));
}

static TARGET ALWAYS_INLINE void
doubles_store_floats(float* out, Doubles a)
{
  _mm_storeu_ps(out, _mm256_cvtpd_ps(a));
}

static TARGET ALWAYS_INLINE Doubles
doubles_pick(Mask mask, Doubles yes, Doubles no)
{
  return _mm256_blendv_pd(no, yes, (Doubles)mask);
}

static TARGET ALWAYS_INLINE Doubles
doubles_min(Doubles a, Doubles b)
{
  return _mm256_min_pd(a, b);
}

static TARGET ALWAYS_INLINE Doubles
doubles_max(Doubles a, Doubles b)
{
  return _mm256_max_pd(a, b);
}

static TARGET ALWAYS_INLINE Doubles
doubles_sqrt(Doubles a)
{
  return _mm256_sqrt_pd(a);
}

static TARGET ALWAYS_INLINE Doubles
doubles_floor(Doubles a)
{
  return _mm256_floor_pd(a);
}

static TARGET ALWAYS_INLINE size_t
mask_count(Mask mask)
{
  return (size_t)__builtin_popcount((unsigned)_mm256_movemask_pd((Doubles)mask));
}

#  include "render/kernels/body.h"

#endif
