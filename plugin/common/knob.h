// SPDX-License-Identifier: ISC

// A control input of one plugin's own, with the same guard as the shared controls.

#ifndef DEZIP_COMMON_KNOB_H
#define DEZIP_COMMON_KNOB_H

#include <math.h>
#include <stdbool.h>

typedef struct {
  const float* port; ///< May be NULL
  float value;       ///< The last finite value, or the default
} Knob;

/// Reads `n` ports, and returns true if any value changed.
static inline bool
knobs_poll(Knob* knobs, int n)
{
  bool changed = false;
  for (int i = 0; i < n; ++i) {
    Knob* const knob = &knobs[i];
    if (knob->port && *knob->port != knob->value && isfinite(*knob->port)) {
      knob->value = *knob->port;
      changed = true;
    }
  }
  return changed;
}

static inline bool
knob_is_on(Knob knob)
{
  return knob.value > 0.0F;
}

/// Returns the nearest whole number from `first` to `last`, which are not negative.
static inline int
knob_choice(Knob knob, int first, int last)
{
  if (knob.value <= (float)first) {
    return first;
  }
  return knob.value >= (float)last ? last : (int)(knob.value + 0.5F);
}

#endif
