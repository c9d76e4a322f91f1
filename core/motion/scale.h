// SPDX-License-Identifier: ISC

/* Maps between a caller's values and the positions on which the laws work.

   The way back has two stages: a position becomes a level, which is smooth in time, and the
   limits then clamp or wrap that into a value. */

#ifndef DEZIP_SCALE_H
#define DEZIP_SCALE_H

#include "dezip.h"
#include "numbers.h"

/// The logarithmic scale is asinh(value / this): even in octaves above −120 dB, linear below.
#define LOG_KNEE 1e-6

typedef struct {
  DezipScale kind;
  double minimum; ///< Without limits, the widest that the kind allows
  double maximum;
} Scale;

static inline bool
has_both_limits(const DezipSettings* settings)
{
  return settings->minimum < settings->maximum && isfinite(settings->maximum - settings->minimum);
}

static inline Scale
scale_from_settings(const DezipSettings* settings)
{
  if (settings->scale == DEZIP_SCALE_CIRCULAR && !has_both_limits(settings)) {
    return (Scale){settings->scale, -180.0, 180.0};
  }
  if (settings->minimum < settings->maximum) {
    return (Scale){settings->scale, tame(settings->minimum), tame(settings->maximum)};
  }
  return (Scale){settings->scale, -DEZIP_MAX_VALUE, DEZIP_MAX_VALUE};
}

/// The distance between positions that `range` counts as 1.
static inline double
scale_unit(const Scale* scale)
{
  return scale->kind == DEZIP_SCALE_LOGARITHMIC ? LN_2 : 1.0;
}

static inline double
scale_position(const Scale* scale, double value)
{
  return scale->kind == DEZIP_SCALE_LOGARITHMIC ? asinh(value * (1.0 / LOG_KNEE)) : value;
}

static inline double
scale_level(const Scale* scale, double position)
{
  if (scale->kind != DEZIP_SCALE_LOGARITHMIC) {
    return position;
  }
  if (fabs(position) < 1.0) {
    return LOG_KNEE * sinh(position);
  }

  // Away from 0 this is as exact as sinh(), and several times as fast.
  const double growth = exp(fabs(position));
  return copysign(0.5 * LOG_KNEE * (growth - 1.0 / growth), position);
}

/// d level / d position
static inline double
scale_slope(const Scale* scale, double level)
{
  return scale->kind == DEZIP_SCALE_LOGARITHMIC ? sqrt(level * level + LOG_KNEE * LOG_KNEE) : 1.0;
}

/// What wrapping takes off a level: a whole number of turns, and none within the limits.
static inline double
scale_turns(const Scale* scale, double level)
{
  if (scale->kind != DEZIP_SCALE_CIRCULAR || (level >= scale->minimum && level <= scale->maximum)) {
    return 0.0;
  }
  const double turn = scale->maximum - scale->minimum;
  return turn * floor((level - scale->minimum) / turn);
}

static inline double
scale_value(const Scale* scale, double level)
{
  return flush(clamp(level - scale_turns(scale, level), scale->minimum, scale->maximum));
}

#endif
