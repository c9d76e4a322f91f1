// SPDX-License-Identifier: ISC

// The easing curves on the unit span, shared by the pure functions and the modes.

#ifndef DEZIP_SHAPES_H
#define DEZIP_SHAPES_H

#include "elementary.h"

static inline double
shape_smoothstep(double u)
{
  return u * u * (3.0 - 2.0 * u);
}

/// The derivative of shape_smoothstep().
static inline double
shape_smoothstep_slope(double u)
{
  return 6.0 * u * (1.0 - u);
}

static ALWAYS_INLINE double
shape_decelerate_sine(double u)
{
  return sin_pi(0.5 * u);
}

/// 1 − cos(πu/2), in a form that starts at exactly 0.
static ALWAYS_INLINE double
shape_accelerate_sine(double u)
{
  const double sine = sin_pi(0.25 * u);
  return 2.0 * sine * sine;
}

static ALWAYS_INLINE double
shape_accelerate_exponential(double u)
{
  return (power_of_2(10.0 * u) - 1.0) / 1023.0;
}

/// A pull up to u = ½ and a flight from there on. They meet at 0 with slope 1.
static ALWAYS_INLINE double
shape_bow_string(double u)
{
  const double past = u - 0.5;
  const double pull = sin_pi(fabs(past) - past) / (-2.0 * PI);
  return pull + u * (fabs(past) + past);
}

static ALWAYS_INLINE double
shape_elastic(double u, double n)
{
  return (1.0 - u) * sin_pi(n * u);
}

static ALWAYS_INLINE double
shape_bounce(double u, double n)
{
  return fabs(shape_elastic(u, n));
}

#endif
