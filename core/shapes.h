// SPDX-License-Identifier: ISC

// The easing curves on the unit span, shared by the pure functions and the modes.

#ifndef DEZIP_SHAPES_H
#define DEZIP_SHAPES_H

#include "numbers.h"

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

static inline double
shape_accelerate_sine(double u)
{
  return 1.0 - cos(PI / 2.0 * u);
}

static inline double
shape_decelerate_sine(double u)
{
  return sin(PI / 2.0 * u);
}

static inline double
shape_accelerate_exponential(double u)
{
  return (exp2(10.0 * u) - 1.0) / 1023.0;
}

/// The two halves meet at 0 with slope 1.
static inline double
shape_bow_string(double u)
{
  return u < 0.5 ? sin(2.0 * PI * u) / (-2.0 * PI) : u * (2.0 * u - 1.0);
}

static inline double
shape_elastic(double u, double n)
{
  return (1.0 - u) * sin(n * PI * u);
}

static inline double
shape_bounce(double u, double n)
{
  return fabs(shape_elastic(u, n));
}

#endif
