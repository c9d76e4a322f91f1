// SPDX-License-Identifier: ISC

// The one interface behind which all vector code sits.

#ifndef DEZIP_KERNELS_H
#define DEZIP_KERNELS_H

#include "render/span.h"

#include <stddef.h>
#include <stdint.h>

#if defined(DEZIP_PORTABLE) || !defined(__GNUC__)
#elif defined(__x86_64__) || defined(__i386__)
#  define HAVE_AVX2_KERNELS
#elif defined(__ARM_NEON)
#  define HAVE_NEON_KERNELS
#endif

/// The span kernels write `n` frames from `span->index` on, and leave the index alone.
typedef struct {
  void (*fill)(float* out, uint32_t n, float value);
  void (*line)(const Span* span, float* out, uint32_t n);
  void (*cubic)(const Span* span, float* out, uint32_t n);
  void (*clamped_cubic)(const Span* span, float* out, uint32_t n);
  void (*fit)(const Span* span, float* out, uint32_t n);
  void (*decay)(Span* span, float* out, uint32_t n);

  /// Returns how many of the first values have the same bits as `value`.
  uint32_t (*count_same)(const float* values, uint32_t n, float value);

  /// value = value · keep + goal · take, as dezip_approach() describes it.
  void (*approach)(float* values, const float* goals, size_t n, float keep, float take);
} Kernels;

extern const Kernels dz_portable_kernels;
extern const Kernels dz_avx2_kernels;
extern const Kernels dz_neon_kernels;

/// Returns the fastest kernels that this processor runs.
static inline const Kernels*
dz_best_kernels(void)
{
#if defined(HAVE_NEON_KERNELS)
  return &dz_neon_kernels;
#else
#  if defined(HAVE_AVX2_KERNELS)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    return &dz_avx2_kernels;
  }
#  endif
  return &dz_portable_kernels;
#endif
}

#endif
