// SPDX-License-Identifier: ISC

// The kernels for NEON, on 32-bit and 64-bit ARM.

#include "numbers.h"
#include "render/kernels/kernels.h"

#ifdef HAVE_NEON_KERNELS

#  include <arm_neon.h>

#  define KERNELS dz_neon_kernels
#  define WIDTH 4

// 32-bit ARM has no vectors of doubles.
#  ifdef __aarch64__
#    define N_LANES 2
#    define TARGET

typedef float64x2_t Doubles;
typedef uint64x2_t DoubleBits;
typedef int64x2_t Mask;

static TARGET ALWAYS_INLINE Doubles
doubles_set(double value)
{
  return vdupq_n_f64(value);
}

static TARGET ALWAYS_INLINE Doubles
doubles_load(const double* values)
{
  return vld1q_f64(values);
}

static TARGET ALWAYS_INLINE void
doubles_store(double* out, Doubles a)
{
  vst1q_f64(out, a);
}

static TARGET ALWAYS_INLINE Doubles
doubles_load_floats(const float* values)
{
  return vcvt_f64_f32(vld1_f32(values));
}

static TARGET ALWAYS_INLINE void
doubles_store_floats(float* out, Doubles a)
{
  vst1_f32(out, vcvt_f32_f64(a));
}

static TARGET ALWAYS_INLINE Doubles
doubles_pick(Mask mask, Doubles yes, Doubles no)
{
  return vbslq_f64((uint64x2_t)mask, yes, no);
}

static TARGET ALWAYS_INLINE Doubles
doubles_min(Doubles a, Doubles b)
{
  return doubles_pick(a < b, a, b);
}

static TARGET ALWAYS_INLINE Doubles
doubles_max(Doubles a, Doubles b)
{
  return doubles_pick(a > b, a, b);
}

static TARGET ALWAYS_INLINE Doubles
doubles_sqrt(Doubles a)
{
  return vsqrtq_f64(a);
}

static TARGET ALWAYS_INLINE Doubles
doubles_floor(Doubles a)
{
  return vrndmq_f64(a);
}

static TARGET ALWAYS_INLINE size_t
mask_count(Mask mask)
{
  return (size_t)-vaddvq_s64(mask);
}

#  endif

#  include "doubles.h"

typedef float32x4_t Floats;

static TARGET ALWAYS_INLINE Floats
floats_set(float value)
{
  return vdupq_n_f32(value);
}

static TARGET ALWAYS_INLINE Floats
floats_indices(void)
{
  return (Floats){0.0F, 1.0F, 2.0F, 3.0F};
}

static TARGET ALWAYS_INLINE Floats
floats_load(const float* values)
{
  return vld1q_f32(values);
}

static TARGET ALWAYS_INLINE void
floats_store(float* out, Floats a)
{
  vst1q_f32(out, a);
}

static TARGET ALWAYS_INLINE Floats
floats_add(Floats a, Floats b)
{
  return vaddq_f32(a, b);
}

static TARGET ALWAYS_INLINE Floats
floats_sub(Floats a, Floats b)
{
  return vsubq_f32(a, b);
}

static TARGET ALWAYS_INLINE Floats
floats_abs(Floats a)
{
  return vabsq_f32(a);
}

static TARGET ALWAYS_INLINE Floats
floats_mul(Floats a, Floats b)
{
  return vmulq_f32(a, b);
}

static TARGET ALWAYS_INLINE Floats
floats_mul_add(Floats a, Floats b, Floats c)
{
#  ifdef __ARM_FEATURE_FMA
  return vfmaq_f32(c, a, b);
#  else
  return vmlaq_f32(c, a, b);
#  endif
}

static TARGET ALWAYS_INLINE Floats
floats_min(Floats a, Floats b)
{
  return vminq_f32(a, b);
}

static TARGET ALWAYS_INLINE Floats
floats_max(Floats a, Floats b)
{
  return vmaxq_f32(a, b);
}

static TARGET ALWAYS_INLINE bool
floats_any_equal(Floats a, Floats b)
{
  const uint64x2_t equal = vreinterpretq_u64_u32(vceqq_f32(a, b));
  return vgetq_lane_u64(equal, 0) | vgetq_lane_u64(equal, 1);
}

static TARGET ALWAYS_INLINE bool
floats_is_same(Floats a, Floats b)
{
  const uint64x2_t difference = veorq_u64(vreinterpretq_u64_f32(a), vreinterpretq_u64_f32(b));
  return !(vgetq_lane_u64(difference, 0) | vgetq_lane_u64(difference, 1));
}

static TARGET ALWAYS_INLINE Floats
floats_pick_if_within(Floats a, Floats bound, Floats yes, Floats no)
{
  return vbslq_f32(vcaleq_f32(a, bound), yes, no);
}

#  include "render/kernels/body.h"

#endif
