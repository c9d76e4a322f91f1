// SPDX-License-Identifier: ISC

// The kernels for x86 with AVX2 and FMA. Only these functions need them, so any x86 loads the rest.

#include "kernels.h"
#include "numbers.h"

#ifdef HAVE_AVX2_KERNELS

#  include <immintrin.h>

#  define KERNELS dz_avx2_kernels
#  define TARGET __attribute__((target("avx2,fma")))
#  define WIDTH 8

typedef __m256 Vec;

static TARGET ALWAYS_INLINE Vec
vec_set(float value)
{
  return _mm256_set1_ps(value);
}

static TARGET ALWAYS_INLINE Vec
vec_indices(void)
{
  return _mm256_setr_ps(0.0F, 1.0F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F, 7.0F);
}

static TARGET ALWAYS_INLINE Vec
vec_load(const float* values)
{
  return _mm256_loadu_ps(values);
}

static TARGET ALWAYS_INLINE void
vec_store(float* out, Vec a)
{
  _mm256_storeu_ps(out, a);
}

static TARGET ALWAYS_INLINE Vec
vec_add(Vec a, Vec b)
{
  return _mm256_add_ps(a, b);
}

static TARGET ALWAYS_INLINE Vec
vec_mul(Vec a, Vec b)
{
  return _mm256_mul_ps(a, b);
}

static TARGET ALWAYS_INLINE Vec
vec_mul_add(Vec a, Vec b, Vec c)
{
  return _mm256_fmadd_ps(a, b, c);
}

static TARGET ALWAYS_INLINE Vec
vec_min(Vec a, Vec b)
{
  return _mm256_min_ps(a, b);
}

static TARGET ALWAYS_INLINE Vec
vec_max(Vec a, Vec b)
{
  return _mm256_max_ps(a, b);
}

static TARGET ALWAYS_INLINE bool
vec_is_same(Vec a, Vec b)
{
  const __m256i difference = _mm256_castps_si256(_mm256_xor_ps(a, b));
  return _mm256_testz_si256(difference, difference);
}

static TARGET ALWAYS_INLINE Vec
vec_pick_if_within(Vec a, Vec bound, Vec yes, Vec no)
{
  const Vec magnitude = _mm256_andnot_ps(_mm256_set1_ps(-0.0F), a);
  return _mm256_blendv_ps(no, yes, _mm256_cmp_ps(magnitude, bound, _CMP_LE_OQ));
}

#  include "body.h"

#endif
