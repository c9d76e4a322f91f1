// SPDX-License-Identifier: ISC

// The one interface behind which all vector code sits.

#ifndef DEZIP_KERNELS_H
#define DEZIP_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#if defined(DEZIP_PORTABLE) || !defined(__GNUC__)
#elif defined(__x86_64__) || defined(__i386__)
#  define HAVE_AVX2_KERNELS
#elif defined(__ARM_NEON)
#  define HAVE_NEON_KERNELS
#endif

enum {
  SPAN_MAX_LENGTH = 8192, ///< Over this many frames, terms too small for a float stay negligible
  FIT_MAX_LENGTH = 1024,
  FIT_DEGREE = 7,
  DECAY_ROW = 32,
  MAX_WIDTH = 8, ///< Floats in the widest vector
};

typedef enum {
  SPAN_EXACT,         ///< No kernel: each frame is computed in double
  SPAN_LINE,          ///< base + c[0] + c[1] i
  SPAN_CUBIC,         ///< base + Σ c[k] iᵏ, to k = 3
  SPAN_CLAMPED_CUBIC, ///< The same within `low` and `high`, as are the next two
  SPAN_FIT,           ///< base + Σ c[k] tᵏ, to k = 7, where t = (i − centre) · per_frame
  SPAN_DECAY,         ///< base + gap · rⁱ
} SpanKind;

/** A run of frames as a float formula of their index `i` alone.

    Spans start where the motion says, not where blocks do, and a kernel computes a frame in the
    same way wherever it falls in a block. So slicing cannot change a bit. */
typedef struct {
  SpanKind kind;
  uint32_t index; ///< Of the next frame
  uint32_t length;
  float base;
  float low;
  float high;
  float c[FIT_DEGREE + 1];
  float centre;
  float per_frame;
  double gap;                          ///< At the start of the row of `index`
  double row_ratio;                    ///< r^DECAY_ROW
  double phase_per_frame;              ///< What `powers` and `row_ratio` were computed for
  float powers[DECAY_ROW + MAX_WIDTH]; ///< rⁱ, and room to load a vector from any of them
} Span;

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
