// SPDX-License-Identifier: ISC

// The kernel of dezip_approach().

#ifndef DEZIP_KERNELS_APPROACH_H
#define DEZIP_KERNELS_APPROACH_H

#include "render/kernels/floats.h"

static TARGET ALWAYS_INLINE Floats
approach_once(Floats value, Floats goal, Floats keep, Floats take)
{
  // A hair over half a float's spacing rounds up to all of it. Near 0, FLT_MIN outlasts the flush.
  const Floats size = floats_max(floats_abs(value), floats_set(0x1p-102F));
  const Floats least = floats_mul(size, floats_set(0x1.000002p-24F));
  const Floats nearest = floats_clamp(goal, floats_sub(value, least), floats_add(value, least));

  // A weighted mean cannot overflow where a difference can; the clamp undoes its rounding.
  const Floats mean = floats_mul_add(value, keep, floats_mul(goal, take));
  const Floats next = floats_clamp(mean, floats_min(nearest, goal), floats_max(nearest, goal));
  const Floats normal = floats_flush(next);
  return floats_pick_if_within(goal, floats_set(FLT_MAX), normal, value);
}

static TARGET void
approach_goals(float* values, const float* goals, size_t n, float keep, float take)
{
  size_t i = 0;
  for (; n - i >= WIDTH; i += WIDTH) {
    const Floats value = floats_load(values + i);
    floats_store(values + i,
                 approach_once(value, floats_load(goals + i), floats_set(keep), floats_set(take)));
  }
  for (; i < n; ++i) {
    const Floats value = floats_set(values[i]);
    store_first(values + i, 1,
                approach_once(value, floats_set(goals[i]), floats_set(keep), floats_set(take)));
  }
}

#endif
