// SPDX-License-Identifier: ISC

// The curves of modes 4 to 9, put together from the easing functions.

#ifndef DEZIP_CURVES_H
#define DEZIP_CURVES_H

#include "shapes.h"

#define CURVE_N_WOBBLES 4.0

/// An easing function that carries a step to its goal by `arrival`, and a wobble about the goal.
typedef struct {
  DezipEase approach;
  DezipEase wobble;
  double arrival;
  double depth; ///< Of the wobble, as a share of the step
} Curve;

static inline const Curve*
curve_of(DezipMode mode)
{
  static const Curve curves[] = {
    [DEZIP_ACCELERATE] = {DEZIP_EASE_ACCELERATE_SINE, .arrival = 1.0},
    [DEZIP_DECELERATE] = {DEZIP_EASE_DECELERATE_SINE, .arrival = 1.0},
    [DEZIP_GRAVITY] = {DEZIP_EASE_ACCELERATE_EXPONENTIAL, .arrival = 1.0},
    [DEZIP_BOW] = {DEZIP_EASE_BOW_STRING, .arrival = 1.0},
    // At this depth, the swing takes up the speed of arrival.
    [DEZIP_ELASTIC] = {DEZIP_EASE_ACCELERATE_SINE, DEZIP_EASE_ELASTIC, 0.25, 0.375},
    [DEZIP_BOUNCE] = {DEZIP_EASE_ACCELERATE_EXPONENTIAL, DEZIP_EASE_BOUNCE, 0.5, -0.25},
  };
  return &curves[mode];
}

/// Replaces each of `n` points with the shape's value there.
static TARGET ALWAYS_INLINE void
apply_shape(DezipEase shape, int n, Doubles* u)
{
  switch (shape) {
  case DEZIP_EASE_ACCELERATE_SINE:
#pragma GCC unroll 3
    for (int i = 0; i < n; ++i) {
      u[i] = shape_accelerate_sine(u[i]);
    }
    break;
  case DEZIP_EASE_DECELERATE_SINE:
#pragma GCC unroll 3
    for (int i = 0; i < n; ++i) {
      u[i] = shape_decelerate_sine(u[i]);
    }
    break;
  case DEZIP_EASE_ACCELERATE_EXPONENTIAL:
#pragma GCC unroll 3
    for (int i = 0; i < n; ++i) {
      u[i] = shape_accelerate_exponential(u[i]);
    }
    break;
  case DEZIP_EASE_BOW_STRING:
#pragma GCC unroll 3
    for (int i = 0; i < n; ++i) {
      u[i] = shape_bow_string(u[i]);
    }
    break;
  case DEZIP_EASE_ELASTIC:
#pragma GCC unroll 3
    for (int i = 0; i < n; ++i) {
      u[i] = shape_elastic(u[i], CURVE_N_WOBBLES);
    }
    break;
  default:
#pragma GCC unroll 3
    for (int i = 0; i < n; ++i) {
      u[i] = shape_bounce(u[i], CURVE_N_WOBBLES);
    }
  }
}

/// Replaces `n` ages, with no joint between them or `typical`, with the share of a step then.
static TARGET ALWAYS_INLINE void
curve_shares(const Curve* curve, double typical, int n, Doubles* u)
{
  const bool wobbles = curve->depth != 0.0 && typical >= curve->arrival;
  const double start = wobbles ? curve->arrival : 0.0;
  const double per_length = 1.0 / (wobbles ? 1.0 - curve->arrival : curve->arrival);
#pragma GCC unroll 3
  for (int i = 0; i < n; ++i) {
    u[i] = (u[i] - start) * per_length;
  }

  apply_shape(wobbles ? curve->wobble : curve->approach, n, u);
  if (wobbles) {
#pragma GCC unroll 3
    for (int i = 0; i < n; ++i) {
      u[i] = 1.0 + curve->depth * u[i];
    }
  }
}

/// Returns the first point after `u` at which the curve changes its formula, or its end.
static inline double
curve_next_joint(const Curve* curve, double u)
{
  if (curve->approach == DEZIP_EASE_BOW_STRING && u < 0.5) {
    return 0.5;
  }
  if (curve->wobble != DEZIP_EASE_BOUNCE || u < curve->arrival) {
    return u < curve->arrival ? curve->arrival : 1.0;
  }
  const double hop = (1.0 - curve->arrival) / CURVE_N_WOBBLES;
  return hop * (floor(u / hop) + 1.0);
}

#endif
