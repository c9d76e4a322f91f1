// SPDX-License-Identifier: ISC

// Round numbers for an axis.

#ifndef DEZIP_UI_TICKS_H
#define DEZIP_UI_TICKS_H

#include <math.h>

/// Returns the least of …, 0.5, 1, 2, 5, 10, 20, … that is not below `value`, which is positive.
static inline double
round_up_to_tick(double value)
{
  const double decade = pow(10.0, floor(log10(value)));
  const double leading = value / decade * (1.0 - 1e-6); // Rounding must not push 2 up to 5
  if (leading <= 2.0) {
    return leading <= 1.0 ? decade : 2.0 * decade;
  }
  return leading <= 5.0 ? 5.0 * decade : 10.0 * decade;
}

#endif
