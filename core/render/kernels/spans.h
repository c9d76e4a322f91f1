// SPDX-License-Identifier: ISC

/* The kernels that write spans. A run that is not a whole number of vectors ends with one that
   overlaps the one before, or goes through a buffer if it is shorter. */

#ifndef DEZIP_KERNELS_SPANS_H
#define DEZIP_KERNELS_SPANS_H

#include "render/kernels/floats.h"
#include "render/kernels/kernels.h"

_Static_assert(WIDTH <= MAX_WIDTH, "a decay reads a whole vector of powers");

static TARGET void
fill(float* out, uint32_t n, float value)
{
  const Floats vector = floats_set(value);
  if (n < WIDTH) {
    store_first(out, n, vector);
    return;
  }

  float* const last = out + n - WIDTH;
  for (; last - out >= 4 * (ptrdiff_t)WIDTH; out += 4 * (size_t)WIDTH) {
#pragma GCC unroll 4
    for (size_t k = 0; k < 4; ++k) {
      floats_store(out + k * WIDTH, vector);
    }
  }
  for (; out < last; out += WIDTH) {
    floats_store(out, vector);
  }
  floats_store(last, vector);
}

typedef struct {
  Floats c[FIT_DEGREE + 1];
  Floats base, low, high, low_rest, high_rest, per_frame;
} Polynomial;

static ALWAYS_INLINE int
degree_of(SpanKind kind)
{
  return kind == SPAN_LINE ? 1 : kind <= SPAN_CLAMPED_CUBIC ? 3 : FIT_DEGREE;
}

static TARGET ALWAYS_INLINE Floats
polynomial_at(const Polynomial* p, SpanKind kind, Floats index)
{
  const int degree = degree_of(kind);
  const Floats t = degree == FIT_DEGREE ? floats_mul(index, p->per_frame) : index;

  Floats sum = p->c[degree];
#pragma GCC unroll 10
  for (int k = degree - 1; k >= 0; --k) {
    sum = floats_mul_add(sum, t, p->c[k]);
  }

  Floats base = p->base;
  if (kind == SPAN_WRAPPING_FIT) {
    const Floats zero = floats_set(0.0F);
    const Floats past = floats_max(sum, zero);
    base = floats_pick_if_within(past, zero, p->high, p->low);
    sum = floats_add(sum, floats_pick_if_within(past, zero, p->high_rest, p->low_rest));
  }

  // The base comes last, so that a small move of a large value is rounded only once.
  sum = floats_add(sum, base);
  return kind >= SPAN_CLAMPED_CUBIC ? floats_clamp(sum, p->low, p->high) : sum;
}

static TARGET ALWAYS_INLINE void
polynomial(const Span* span, SpanKind kind, float* out, uint32_t n)
{
  const int degree = degree_of(kind);
  Polynomial p;
  p.low_rest = floats_set(span->low_rest);
  p.high_rest = floats_set(span->high_rest);
  p.base = floats_set(span->base);
  p.low = floats_set(span->low);
  p.high = floats_set(span->high);
  p.per_frame = floats_set(span->per_frame);
#pragma GCC unroll 10
  for (int k = 0; k <= degree; ++k) {
    p.c[k] = floats_set(span->c[k]);
  }

  // Indices are small multiples of a half, so stepping them in float is exact.
  const float centre = degree == FIT_DEGREE ? span->centre : 0.0F;
  const Floats first =
    floats_add(floats_set((float)(int32_t)span->index - centre), floats_indices());
  if (n < WIDTH) {
    store_first(out, n, polynomial_at(&p, kind, first));
    return;
  }

  // Two indices are stepped apart, so that no vector waits for the addition before it.
  Floats even = first;
  Floats odd = floats_add(first, floats_set(WIDTH));
  size_t i = 0;
#pragma GCC unroll 2
  for (; i + 2 * (size_t)WIDTH <= n; i += 2 * (size_t)WIDTH) {
    floats_store(out + i, polynomial_at(&p, kind, even));
    even = floats_add(even, floats_set(2 * WIDTH));
    floats_store(out + i + WIDTH, polynomial_at(&p, kind, odd));
    odd = floats_add(odd, floats_set(2 * WIDTH));
  }
  if (i + WIDTH < n) {
    floats_store(out + i, polynomial_at(&p, kind, even));
  }
  if (i < n) {
    const Floats last = floats_add(first, floats_set((float)(int32_t)(n - WIDTH)));
    floats_store(out + n - WIDTH, polynomial_at(&p, kind, last));
  }
}

static TARGET void
line(Span* span, float* out, uint32_t n)
{
  polynomial(span, SPAN_LINE, out, n);
}

static TARGET void
cubic(Span* span, float* out, uint32_t n)
{
  polynomial(span, SPAN_CUBIC, out, n);
}

static TARGET void
clamped_cubic(Span* span, float* out, uint32_t n)
{
  polynomial(span, SPAN_CLAMPED_CUBIC, out, n);
}

static TARGET void
fit(Span* span, float* out, uint32_t n)
{
  polynomial(span, SPAN_FIT, out, n);
}

static TARGET void
wrapping_fit(Span* span, float* out, uint32_t n)
{
  polynomial(span, SPAN_WRAPPING_FIT, out, n);
}

typedef struct {
  Floats gap, base, low, high;
} DecayRow;

static TARGET ALWAYS_INLINE Floats
decay_at(const DecayRow* d, const float* powers)
{
  return floats_clamp(floats_mul_add(floats_load(powers), d->gap, d->base), d->low, d->high);
}

/// Writes `n` frames from within one row.
static TARGET ALWAYS_INLINE void
decay_part(const DecayRow* d, const float* powers, float* out, uint32_t n)
{
  if (n < WIDTH) {
    store_first(out, n, decay_at(d, powers));
    return;
  }
#pragma GCC unroll 4
  for (size_t i = 0; i + WIDTH < n; i += WIDTH) {
    floats_store(out + i, decay_at(d, powers + i));
  }
  floats_store(out + n - WIDTH, decay_at(d, powers + n - WIDTH));
}

static TARGET void
decay(Span* span, float* out, uint32_t n)
{
  const double ratio = span->row_ratio;
  double gap = span->gap;
  DecayRow d = {floats_set((float)gap), floats_set(span->base), floats_set(span->low),
                floats_set(span->high)};

  const uint32_t column = span->index % DECAY_ROW;
  if (column) {
    const uint32_t n_part = n < DECAY_ROW - column ? n : DECAY_ROW - column;
    decay_part(&d, span->powers + column, out, n_part);
    gap *= column + n_part == DECAY_ROW ? ratio : 1.0;
    out += n_part;
    n -= n_part;
  }
  for (; n >= DECAY_ROW; n -= DECAY_ROW, out += DECAY_ROW) {
    d.gap = floats_set((float)gap);
    decay_part(&d, span->powers, out, DECAY_ROW);
    gap *= ratio;
  }
  if (n) {
    d.gap = floats_set((float)gap);
    decay_part(&d, span->powers, out, n);
  }
  span->gap = gap;
}

#endif
