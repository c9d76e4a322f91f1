// SPDX-License-Identifier: ISC

// A curve of any length, kept in bounded memory without losing a peak.

#ifndef DEZIP_FORMATS_SVG_TRACE_H
#define DEZIP_FORMATS_SVG_TRACE_H

#include <stddef.h>

typedef struct {
  double x, y;
} Vertex;

/// Starts as all zeros.
typedef struct {
  Vertex* vertices;
  size_t n_vertices;
} Trace;

/// `x` is never negative, and never goes back.
void
trace_add(Trace* trace, double x, double y);

/// Widens the span from `*low` to `*high` to hold every `y`.
void
trace_widen(const Trace* trace, double* low, double* high);

/// Returns the `x` from which the trace is too near its last value for a plot to show the gap.
double
trace_settled(const Trace* trace);

/// Cuts the trace at `x`, which is past its first vertex, or holds its last value up to there.
void
trace_end_at(Trace* trace, double x);

/// Drops the vertices that move the line by less than `x_tolerance` and `y_tolerance`.
void
trace_simplify(Trace* trace, double x_tolerance, double y_tolerance);

void
trace_clear(Trace* trace);

#endif
