// SPDX-License-Identifier: ISC

// The table of modes in docs/modes.md, written apart from the core.

#ifndef DEZIP_TESTS_CLOSED_FORM_H
#define DEZIP_TESTS_CLOSED_FORM_H

#include "dezip.h"

#include <math.h>

#define TEST_PI 3.141592653589793

/// The seconds that a step takes, and that `u` counts below.
static inline double
step_time(DezipMode mode, double time)
{
  return mode == DEZIP_TRACE ? 0.012 : time;
}

/// The cubic B-spline of control points that step from 0 to 1, from where it sets off.
static inline double
spline_step(double x)
{
  if (x > 1.5) {
    const double y = fmax(3.0 - x, 0.0);
    return 1.0 - (pow(y, 3.0) - 3.0 * pow(fmax(y - 1.0, 0.0), 3.0)) / 6.0;
  }
  return (pow(fmax(x, 0.0), 3.0) - 3.0 * pow(fmax(x - 1.0, 0.0), 3.0)) / 6.0;
}

static inline double
traced_step(double u)
{
  const double weights[] = {5.0, 11.0, 16.0, 16.0, 11.0, 5.0};
  double sum = 0.0;
  for (int k = 0; k < 6; ++k) {
    sum += weights[k] * spline_step(10.0 * u - 1.0 - k);
  }
  return sum / 64.0;
}

/// The share of a step covered at `u` adjust times. Slew is linear for a step of its range.
static inline double
closed_form(DezipMode mode, double u)
{
  if (mode == DEZIP_EXPONENTIAL) {
    return 1.0 - pow(100.0, -u);
  }
  if (u >= 1.0) {
    return 1.0;
  }

  switch (mode) {
  case DEZIP_SMOOTHSTEP:
    return 3.0 * u * u - 2.0 * u * u * u;
  case DEZIP_ACCELERATE:
    return 1.0 - cos(TEST_PI * u / 2.0);
  case DEZIP_DECELERATE:
    return sin(TEST_PI * u / 2.0);
  case DEZIP_GRAVITY:
    return (pow(2.0, 10.0 * u) - 1.0) / 1023.0;
  case DEZIP_BOW:
    return u < 0.5 ? -sin(2.0 * TEST_PI * u) / (2.0 * TEST_PI) : 2.0 * u * u - u;
  case DEZIP_ELASTIC:
    return u < 0.25 ? 1.0 - cos(2.0 * TEST_PI * u)
                    : 1.0 + (1.0 - u) / 2.0 * sin(4.0 * TEST_PI * (4.0 * u - 1.0) / 3.0);
  case DEZIP_BOUNCE:
    return u < 0.5 ? (pow(2.0, 20.0 * u) - 1.0) / 1023.0
                   : 1.0 - (1.0 - u) / 2.0 * fabs(sin(8.0 * TEST_PI * u));
  case DEZIP_TRACE:
    return traced_step(u);
  default:
    return u;
  }
}

/// The steepest slope of closed_form().
static inline double
closed_form_top_speed(DezipMode mode)
{
  const double gravity = 10.0 * log(2.0) * 1024.0 / 1023.0;
  const double speeds[] = {1.5,           log(100.0),    1.0,     1.0,
                           TEST_PI / 2.0, TEST_PI / 2.0, gravity, 3.0,
                           2.0 * TEST_PI, 2.0 * gravity, 2.5};
  return speeds[mode];
}

#endif
