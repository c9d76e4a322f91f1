// SPDX-License-Identifier: ISC

// The curves of modes 4 to 9, put together from the easing functions.

#ifndef DEZIP_CURVES_H
#define DEZIP_CURVES_H

#include "shapes.h"

#define CURVE_N_WOBBLES 4.0

// Elastic arrives after a quarter, and at this depth its swing takes up the speed of arrival.
#define ELASTIC_ARRIVAL 0.25
#define ELASTIC_DEPTH 0.375

#define BOUNCE_ARRIVAL 0.5
#define BOUNCE_DEPTH 0.25

/// Returns the share of a step covered at `u`.
static inline double
curve_share(DezipMode mode, double u)
{
  switch (mode) {
  case DEZIP_ACCELERATE:
    return shape_accelerate_sine(u);
  case DEZIP_DECELERATE:
    return shape_decelerate_sine(u);
  case DEZIP_GRAVITY:
    return shape_accelerate_exponential(u);
  case DEZIP_BOW:
    return shape_bow_string(u);
  case DEZIP_ELASTIC:
    if (u < ELASTIC_ARRIVAL) {
      return shape_accelerate_sine(u / ELASTIC_ARRIVAL);
    }
    u = (u - ELASTIC_ARRIVAL) * (1.0 / (1.0 - ELASTIC_ARRIVAL));
    return 1.0 + ELASTIC_DEPTH * shape_elastic(u, CURVE_N_WOBBLES);
  default:
    if (u < BOUNCE_ARRIVAL) {
      return shape_accelerate_exponential(u / BOUNCE_ARRIVAL);
    }
    u = (u - BOUNCE_ARRIVAL) / (1.0 - BOUNCE_ARRIVAL);
    return 1.0 - BOUNCE_DEPTH * shape_bounce(u, CURVE_N_WOBBLES);
  }
}

/// Returns the first point after `u` at which the curve changes its formula, or its end.
static inline double
curve_next_joint(DezipMode mode, double u)
{
  const double hop = (1.0 - BOUNCE_ARRIVAL) / CURVE_N_WOBBLES;

  switch (mode) {
  case DEZIP_BOW:
    return u < 0.5 ? 0.5 : 1.0;
  case DEZIP_ELASTIC:
    return u < ELASTIC_ARRIVAL ? ELASTIC_ARRIVAL : 1.0;
  case DEZIP_BOUNCE:
    return greater(BOUNCE_ARRIVAL, hop * (floor(u / hop) + 1.0));
  default:
    return 1.0;
  }
}

#endif
