// SPDX-License-Identifier: ISC

#include "formats/svg/trace.h"

#include <glib.h>

#include <math.h>
#include <stdbool.h>

enum {
  N_COLUMNS = 1024,             ///< More than a panel has pixels
  MAX_VERTICES = 8 * N_COLUMNS, ///< Twice what thinning leaves, so that it is seldom needed
};

/// Keeps only the first, lowest, highest and last vertex in each column, which draw the same.
static void
thin(Trace* trace)
{
  Vertex* const v = trace->vertices;
  const double width = v[trace->n_vertices - 1].x / N_COLUMNS;
  size_t n_kept = 0;
  for (size_t first = 0, end = 0; first < trace->n_vertices; first = end) {
    size_t low = first;
    size_t high = first;
    for (end = first + 1; end < trace->n_vertices && v[end].x <= v[first].x + width; ++end) {
      low = v[end].y < v[low].y ? end : low;
      high = v[end].y > v[high].y ? end : high;
    }
    for (size_t i = first; i < end; ++i) {
      if (i == first || i == low || i == high || i == end - 1) {
        v[n_kept++] = v[i];
      }
    }
  }
  trace->n_vertices = n_kept;
}

void
trace_add(Trace* trace, double x, double y)
{
  if (!trace->vertices) {
    trace->vertices = g_new(Vertex, MAX_VERTICES);
  } else if (trace->n_vertices == MAX_VERTICES) {
    thin(trace);
  }
  trace->vertices[trace->n_vertices++] = (Vertex){x, y};
}

void
trace_widen(const Trace* trace, double* low, double* high)
{
  for (size_t i = 0; i < trace->n_vertices; ++i) {
    *low = fmin(*low, trace->vertices[i].y);
    *high = fmax(*high, trace->vertices[i].y);
  }
}

double
trace_settled(const Trace* trace)
{
  double low = INFINITY;
  double high = -INFINITY;
  trace_widen(trace, &low, &high);

  const Vertex* const last = &trace->vertices[trace->n_vertices - 1];
  const Vertex* v = last;
  while (v > trace->vertices && fabs(v[-1].y - last->y) <= (high - low) / 400.0) {
    --v;
  }
  return v->x;
}

void
trace_end_at(Trace* trace, double x)
{
  while (trace->vertices[trace->n_vertices - 1].x > x) {
    --trace->n_vertices;
  }
  trace_add(trace, x, trace->vertices[trace->n_vertices - 1].y);
}

/// Returns the distance from `p` to the segment from `a` to `b`, in units of the tolerance.
static double
distance(Vertex p, Vertex a, Vertex b, Vertex tolerance)
{
  const Vertex ab = {(b.x - a.x) / tolerance.x, (b.y - a.y) / tolerance.y};
  const Vertex ap = {(p.x - a.x) / tolerance.x, (p.y - a.y) / tolerance.y};
  const double square = ab.x * ab.x + ab.y * ab.y;
  const double u = square > 0.0 ? fmin(fmax((ap.x * ab.x + ap.y * ab.y) / square, 0.0), 1.0) : 0.0;
  return hypot(ap.x - u * ab.x, ap.y - u * ab.y);
}

static bool
is_straight(const Vertex* first, const Vertex* last, Vertex tolerance)
{
  const Vertex* between = last - 1;
  while (between > first && distance(*between, *first, *last, tolerance) <= 1.0) {
    --between;
  }
  return between == first;
}

void
trace_simplify(Trace* trace, double x_tolerance, double y_tolerance)
{
  Vertex* const v = trace->vertices;
  const Vertex tolerance = {x_tolerance, y_tolerance};
  size_t n_kept = trace->n_vertices ? 1 : 0;
  for (size_t first = 0, last = 1; last < trace->n_vertices; first = last++) {
    // Each segment grows while it stays straight, by strides that double and then halve.
    for (size_t stride = 1; stride;) {
      const bool fits =
        last + stride < trace->n_vertices && is_straight(&v[first], &v[last + stride], tolerance);
      last += fits ? stride : 0;
      stride = fits ? 2 * stride : stride / 2;
    }
    v[n_kept++] = v[last];
  }
  trace->n_vertices = n_kept;
}

void
trace_clear(Trace* trace)
{
  g_free(trace->vertices);
}
