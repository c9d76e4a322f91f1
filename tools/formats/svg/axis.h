// SPDX-License-Identifier: ISC

// Places values along an axis, and picks round ones to label.

#ifndef DEZIP_FORMATS_SVG_AXIS_H
#define DEZIP_FORMATS_SVG_AXIS_H

#include <stddef.h>

typedef struct {
  double low, high;  ///< Values; `low` is less than `high`
  double start, end; ///< Their places, in pixels
  double step;       ///< Between ticks: 1, 2 or 5 times a power of ten
} Axis;

/// Returns an axis whose ticks are at least about `spacing` pixels apart.
Axis
axis_new(double low, double high, double start, double end, double spacing);

double
axis_place(const Axis* axis, double value);

/// Returns the value of a tick, counted from the lowest. It is above `high` past the last.
double
axis_tick(const Axis* axis, int index);

/// Writes a tick with no more digits than tell it from the next.
void
axis_label(const Axis* axis, double value, char* label, size_t size);

#endif
