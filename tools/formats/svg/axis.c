// SPDX-License-Identifier: ISC

#include "formats/svg/axis.h"

#include <math.h>
#include <stdio.h>

Axis
axis_new(double low, double high, double start, double end, double spacing)
{
  const double least = (high - low) * spacing / fabs(end - start);
  const double power = pow(10.0, floor(log10(least)));
  const double factor = least / power;
  const double step = power * (factor <= 1.0   ? 1.0
                               : factor <= 2.0 ? 2.0
                               : factor <= 5.0 ? 5.0
                                               : 10.0);
  return (Axis){low, high, start, end, step};
}

double
axis_place(const Axis* axis, double value)
{
  return axis->start + (axis->end - axis->start) * (value - axis->low) / (axis->high - axis->low);
}

double
axis_tick(const Axis* axis, int index)
{
  return (ceil(axis->low / axis->step) + index) * axis->step;
}

void
axis_label(const Axis* axis, double value, char* label, size_t size)
{
  const double largest = fmax(fabs(axis->low), fabs(axis->high));
  const int n_digits = (int)ceil(log10(largest / axis->step)) + 1;

  // With under 6 digits, "%g" would write 20000 as 2e+04.
  snprintf(label, size, "%s%.*g", value < 0.0 ? "\u2212" : "", n_digits < 6 ? 6 : n_digits,
           fabs(value));
}
