// SPDX-License-Identifier: ISC

// The kernel that works out the exact points of a fit.

#ifndef DEZIP_KERNELS_LEVELS_H
#define DEZIP_KERNELS_LEVELS_H

#include "motion/curves.h"
#include "render/kernels/kernels.h"
#include "render/kernels/moves.h"
#include "render/kernels/scales.h"

enum {
  N_POINT_VECTORS = N_FIT_POINTS / N_LANES,
};

/// Replaces phases with the sum of the curves then. `typical` is a phase between the others.
static TARGET ALWAYS_INLINE void
train_positions(const Motion* motion, double typical, Doubles points[N_POINT_VECTORS])
{
  const Train* const train = &motion->train;
  Doubles moved[N_POINT_VECTORS] = {0};

  for (int i = 0; i < train->n_curves; ++i) {
    Doubles shares[N_POINT_VECTORS];
#pragma GCC unroll 3
    for (int k = 0; k < N_POINT_VECTORS; ++k) {
      shares[k] = train->ages[i] + points[k] * train->stride;
    }
    curve_shares(curve_of(motion->mode), train->ages[i] + typical * train->stride, N_POINT_VECTORS,
                 shares);
#pragma GCC unroll 3
    for (int k = 0; k < N_POINT_VECTORS; ++k) {
      moved[k] += (train->stops[i + 1][0] - train->stops[i][0]) * shares[k];
    }
  }

#pragma GCC unroll 3
  for (int k = 0; k < N_POINT_VECTORS; ++k) {
    points[k] = train->stops[0][0] + moved[k];
  }
}

static TARGET ALWAYS_INLINE Doubles
segment_positions(const Segment* segment, Doubles u)
{
  const Doubles start = doubles_set(segment->start);
  const Doubles end = doubles_set(segment->end);
  if (segment->kind == SEGMENT_CUBIC) {
    return cubic_positions(start, end - start, doubles_set(segment->tangent), u);
  }
  if (segment->kind == SEGMENT_SPLINE) {
    const SplineTerms terms = spline_terms(segment);
    return start + u * (segment->tangent + u * (terms.square + u * terms.cube));
  }
  return segment->kind == SEGMENT_DECAY ? end + (start - end) * decay_shares(u)
                                        : start + (end - start) * u;
}

static TARGET void
find_levels(const Course* course,
            double middle,
            double radius,
            const double t[N_FIT_POINTS],
            double levels[N_FIT_POINTS])
{
  Doubles at[N_POINT_VECTORS];
#pragma GCC unroll 3
  for (size_t k = 0; k < N_POINT_VECTORS; ++k) {
    at[k] = middle + radius * doubles_load(t + k * N_LANES);
  }

  if (course->motion.segment.kind == SEGMENT_TRAIN) {
    train_positions(&course->motion, middle, at);
  } else {
#pragma GCC unroll 3
    for (int k = 0; k < N_POINT_VECTORS; ++k) {
      at[k] = segment_positions(&course->motion.segment, at[k]);
    }
  }

  if (course->scale.kind == DEZIP_SCALE_LOGARITHMIC) {
#pragma GCC unroll 3
    for (int k = 0; k < N_POINT_VECTORS; ++k) {
      at[k] = logarithmic_levels(at[k]);
    }
  }
#pragma GCC unroll 3
  for (size_t k = 0; k < N_POINT_VECTORS; ++k) {
    doubles_store(levels + k * N_LANES, at[k]);
  }
}

#endif
