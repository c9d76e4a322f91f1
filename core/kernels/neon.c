// SPDX-License-Identifier: ISC

// The kernels for NEON, on 32-bit and 64-bit ARM.

#include "kernels.h"
#include "numbers.h"

#ifdef HAVE_NEON_KERNELS

#  include <arm_neon.h>

#  define KERNELS dz_neon_kernels
#  define TARGET
#  define WIDTH 4

typedef float32x4_t Vec;

static TARGET ALWAYS_INLINE Vec
vec_set(float value)
{
  return vdupq_n_f32(value);
}

static TARGET ALWAYS_INLINE Vec
vec_indices(void)
{
  return (Vec){0.0F, 1.0F, 2.0F, 3.0F};
}

static TARGET ALWAYS_INLINE Vec
vec_load(const float* values)
{
  return vld1q_f32(values);
}

static TARGET ALWAYS_INLINE void
vec_store(float* out, Vec a)
{
  vst1q_f32(out, a);
}

static TARGET ALWAYS_INLINE Vec
vec_add(Vec a, Vec b)
{
  return vaddq_f32(a, b);
}

static TARGET ALWAYS_INLINE Vec
vec_mul(Vec a, Vec b)
{
  return vmulq_f32(a, b);
}

static TARGET ALWAYS_INLINE Vec
vec_mul_add(Vec a, Vec b, Vec c)
{
#  ifdef __ARM_FEATURE_FMA
  return vfmaq_f32(c, a, b);
#  else
  return vmlaq_f32(c, a, b);
#  endif
}

static TARGET ALWAYS_INLINE Vec
vec_min(Vec a, Vec b)
{
  return vminq_f32(a, b);
}

static TARGET ALWAYS_INLINE Vec
vec_max(Vec a, Vec b)
{
  return vmaxq_f32(a, b);
}

static TARGET ALWAYS_INLINE bool
vec_is_same(Vec a, Vec b)
{
  const uint64x2_t difference = veorq_u64(vreinterpretq_u64_f32(a), vreinterpretq_u64_f32(b));
  return !(vgetq_lane_u64(difference, 0) | vgetq_lane_u64(difference, 1));
}

static TARGET ALWAYS_INLINE Vec
vec_pick_if_within(Vec a, Vec bound, Vec yes, Vec no)
{
  return vbslq_f32(vcaleq_f32(a, bound), yes, no);
}

#  include "body.h"

#endif
