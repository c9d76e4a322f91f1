// SPDX-License-Identifier: ISC

// The scales as callers see them: with positions in the unit of `range`, and no limits.

#include "motion/scale.h"

double
dezip_position_from_value(DezipScale scale, double value)
{
  const Scale unlimited = {.kind = scale};
  return scale_position(&unlimited, value) / scale_unit(&unlimited);
}

double
dezip_value_from_position(DezipScale scale, double position)
{
  const Scale unlimited = {.kind = scale};
  return scale_level(&unlimited, position * scale_unit(&unlimited));
}
