// SPDX-License-Identifier: ISC

// The easing curves on the unit span, shared by the pure functions and the modes.

#ifndef DEZIP_SHAPES_H
#define DEZIP_SHAPES_H

#include "elementary.h"

static TARGET ALWAYS_INLINE Doubles
shape_smoothstep(Doubles u)
{
  return u * u * (3.0 - 2.0 * u);
}

/// The derivative of shape_smoothstep().
static TARGET ALWAYS_INLINE Doubles
shape_smoothstep_slope(Doubles u)
{
  return 6.0 * u * (1.0 - u);
}

static TARGET ALWAYS_INLINE Doubles
shape_decelerate_sine(Doubles u)
{
  return sin_pi(0.5 * u);
}

/// 1 − cos(πu/2), in a form that starts at exactly 0.
static TARGET ALWAYS_INLINE Doubles
shape_accelerate_sine(Doubles u)
{
  const Doubles sine = sin_pi(0.25 * u);
  return 2.0 * sine * sine;
}

static TARGET ALWAYS_INLINE Doubles
shape_accelerate_exponential(Doubles u)
{
  return (power_of_2(10.0 * u) - 1.0) / 1023.0;
}

/// A pull up to u = ½ and a flight from there on. They meet at 0 with slope 1.
static TARGET ALWAYS_INLINE Doubles
shape_bow_string(Doubles u)
{
  const Doubles past = u - 0.5;
  const Doubles pull = sin_pi(doubles_abs(past) - past) / (-2.0 * PI);
  return pull + u * (doubles_abs(past) + past);
}

static TARGET ALWAYS_INLINE Doubles
shape_elastic(Doubles u, double n)
{
  return (1.0 - u) * sin_pi(n * u);
}

static TARGET ALWAYS_INLINE Doubles
shape_bounce(Doubles u, double n)
{
  return doubles_abs(shape_elastic(u, n));
}

#endif
