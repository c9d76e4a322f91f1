// SPDX-License-Identifier: ISC

// The one interface behind which all vector code sits.

#ifndef DEZIP_KERNELS_H
#define DEZIP_KERNELS_H

#include "motion/packed.h"
#include "render/span.h"

#include <stddef.h>
#include <stdint.h>

#if defined(DEZIP_PORTABLE) || !defined(__GNUC__)
#elif defined(__x86_64__) || defined(__i386__)
#  define HAVE_AVX2_KERNELS
#elif defined(__ARM_NEON)
#  define HAVE_NEON_KERNELS
#endif

enum {
  N_FIT_POINTS = 12, ///< The points of a motion that a fit works out: a whole number of vectors
  ONE_POLE_TAPS = 4,
};

typedef struct {
  float low;
  float high;
} Interval;

/// The last few frames of a decay whose goal changes on every frame, oldest first.
typedef struct {
  double goals[ONE_POLE_TAPS];
  double positions[ONE_POLE_TAPS];
} OnePole;

/// A stretch of time, as one of these; the other is 0.
typedef struct {
  double seconds;
  double n_frames;
} Elapsed;

/// One call's work on the `n` values of a bank from `first` on.
typedef struct {
  size_t first;
  size_t n;
  const float* goals; ///< Goals to set, or NULL to let time pass instead
  bool jumps;         ///< Whether the values go to those goals at once
  Elapsed elapsed;
  float* out; ///< For the values after that time
} BankJob;

typedef struct {
  void (*fill)(float* out, uint32_t n, float value);

  /// For each kind that has a formula: writes `n` frames from `span->index` on, and leaves the
  /// index.
  void (*spans[SPAN_DECAY + 1])(Span* span, float* out, uint32_t n);

  /// Returns how many of the first values have the same bits as `value`.
  uint32_t (*count_same)(const float* values, uint32_t n, float value);

  /** Returns how many of the first goals are finite, and within `limits` differ from the one
      before. Subnormals count as 0. `seen` gets the least and greatest of those, as given. */
  uint32_t (
    *count_new)(const float* goals, uint32_t n, float last, Interval limits, Interval* seen);

  /** Decays toward each goal for a frame, leaving `share` of the distance, with the limits of
      `course`. Stops where its range would clamp a frame, and returns how many it wrote. */
  size_t (*one_pole)(OnePole* filter,
                     double share,
                     const Course* course,
                     const float* goals,
                     float* out,
                     size_t n);

  /// Clamps values to `limits`, and flushes subnormals to 0.
  void (*confine)(float* values, uint32_t n, Interval limits);

  /// value = value · keep + goal · take, as dezip_approach() describes it.
  void (*approach)(float* values, const float* goals, size_t n, float keep, float take);

  /// Works out the levels at the phases middle + t · radius, which have no joint between them.
  void (*find_levels)(const Course* course,
                      double middle,
                      double radius,
                      const double t[N_FIT_POINTS],
                      double levels[N_FIT_POINTS]);

  /** Does a job in modes 0 to 3, with the settings and rate of `course`, on whole groups. The
      portable form takes any values. Returns how many goals were good, or values still move. */
  size_t (*serve_bank)(const Course* course, Group* groups, const BankJob* job);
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
