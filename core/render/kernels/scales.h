// SPDX-License-Identifier: ISC

// motion/scale.h, for several lanes at once.

#ifndef DEZIP_KERNELS_SCALES_H
#define DEZIP_KERNELS_SCALES_H

#include "elementary.h"
#include "motion/scale.h"

static TARGET ALWAYS_INLINE Doubles
doubles_flush(Doubles values)
{
  return doubles_pick(doubles_abs(values) < (double)FLT_MIN, values * 0.0, values);
}

static TARGET ALWAYS_INLINE Doubles
positions_of(const Scale* scale, Doubles values)
{
  return scale->kind == DEZIP_SCALE_LOGARITHMIC ? inverse_sinh(values * (1.0 / LOG_KNEE)) : values;
}

static TARGET ALWAYS_INLINE Doubles
logarithmic_levels(Doubles positions)
{
  const Doubles octaves = positions * (1.0 / LN_2);
  const PowersOf2 growth = powers_of_2(doubles_clamp(octaves, doubles_set(-1e3), doubles_set(1e3)));
  const Doubles sinh_far = 0.5 * (growth.power - growth.inverse);

  // That difference cancels near 0, where three terms of the series are exact.
  const Doubles sinh_near = positions * taylor_sum(positions * positions, 1, 2, 5);
  return LOG_KNEE * doubles_pick(doubles_abs(positions) < 0.01, sinh_near, sinh_far);
}

/// Wraps or clamps levels into the limits.
static TARGET ALWAYS_INLINE Doubles
values_of(const Scale* scale, Doubles levels)
{
  if (scale->kind == DEZIP_SCALE_CIRCULAR) {
    const double turn = scale->maximum - scale->minimum;
    const Doubles wrapped = levels - turn * doubles_floor((levels - scale->minimum) / turn);
    levels = doubles_pick((levels < scale->minimum) | (levels > scale->maximum), wrapped, levels);
  }
  return doubles_flush(
    doubles_clamp(levels, doubles_set(scale->minimum), doubles_set(scale->maximum)));
}

/// The positions of goals on a circle, the short way round from `origins`.
static TARGET ALWAYS_INLINE Doubles
nearest_turns(const Scale* scale, Doubles goals, Doubles origins)
{
  const double turn = scale->maximum - scale->minimum;
  const Doubles n_turns = (origins - goals) / turn;
  return goals - turn * doubles_times_sign(doubles_floor(0.5 - doubles_abs(n_turns)), n_turns);
}

#endif
