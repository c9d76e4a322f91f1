// SPDX-License-Identifier: ISC

/* The kernels, written once for every instruction set.

   The including file defines KERNELS (the table's name), TARGET (function attributes), the type
   Floats of WIDTH floats, and the floats_*() operations. A run that is not a whole number of
   vectors ends with one that overlaps the one before, or goes through a buffer if it is shorter. */

#include "numbers.h"
#include "render/kernels/groups.h"
#include "render/kernels/kernels.h"
#include "render/kernels/levels.h"

_Static_assert(WIDTH <= MAX_WIDTH, "a decay reads a whole vector of powers");

typedef struct {
  Floats c[FIT_DEGREE + 1];
  Floats base, low, high, per_frame;
} Polynomial;

static TARGET ALWAYS_INLINE void
store_first(float* out, uint32_t n, Floats vector)
{
  float lanes[WIDTH];
  floats_store(lanes, vector);
#pragma GCC unroll 8
  for (uint32_t i = 0; i < WIDTH; ++i) {
    if (i < n) {
      out[i] = lanes[i];
    }
  }
}

static TARGET ALWAYS_INLINE Floats
floats_clamp(Floats value, Floats low, Floats high)
{
  return floats_min(floats_max(value, low), high);
}

/// Returns 0 for a subnormal.
static TARGET ALWAYS_INLINE Floats
floats_flush(Floats value)
{
  return floats_pick_if_within(value, floats_set(0x1.fffffcp-127F), floats_set(0.0F), value);
}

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

static TARGET ALWAYS_INLINE Floats
polynomial_at(const Polynomial* p, int degree, bool clamped, Floats index)
{
  const Floats t = degree == FIT_DEGREE ? floats_mul(index, p->per_frame) : index;

  Floats sum = p->c[degree];
#pragma GCC unroll 8
  for (int k = degree - 1; k >= 0; --k) {
    sum = floats_mul_add(sum, t, p->c[k]);
  }

  // The base comes last, so that a small move of a large value is rounded only once.
  sum = floats_add(sum, p->base);
  return clamped ? floats_clamp(sum, p->low, p->high) : sum;
}

static TARGET ALWAYS_INLINE void
polynomial(const Span* span, int degree, bool clamped, float* out, uint32_t n)
{
  Polynomial p;
  p.base = floats_set(span->base);
  p.low = floats_set(span->low);
  p.high = floats_set(span->high);
  p.per_frame = floats_set(span->per_frame);
#pragma GCC unroll 8
  for (int k = 0; k <= degree; ++k) {
    p.c[k] = floats_set(span->c[k]);
  }

  // Indices are small multiples of a half, so stepping them in float is exact.
  const float centre = degree == FIT_DEGREE ? span->centre : 0.0F;
  const Floats first =
    floats_add(floats_set((float)(int32_t)span->index - centre), floats_indices());
  if (n < WIDTH) {
    store_first(out, n, polynomial_at(&p, degree, clamped, first));
    return;
  }

  // Two indices are stepped apart, so that no vector waits for the addition before it.
  Floats even = first;
  Floats odd = floats_add(first, floats_set(WIDTH));
  size_t i = 0;
#pragma GCC unroll 2
  for (; i + 2 * (size_t)WIDTH <= n; i += 2 * (size_t)WIDTH) {
    floats_store(out + i, polynomial_at(&p, degree, clamped, even));
    even = floats_add(even, floats_set(2 * WIDTH));
    floats_store(out + i + WIDTH, polynomial_at(&p, degree, clamped, odd));
    odd = floats_add(odd, floats_set(2 * WIDTH));
  }
  if (i + WIDTH < n) {
    floats_store(out + i, polynomial_at(&p, degree, clamped, even));
  }
  if (i < n) {
    const Floats last = floats_add(first, floats_set((float)(int32_t)(n - WIDTH)));
    floats_store(out + n - WIDTH, polynomial_at(&p, degree, clamped, last));
  }
}

static TARGET void
line(const Span* span, float* out, uint32_t n)
{
  polynomial(span, 1, false, out, n);
}

static TARGET void
cubic(const Span* span, float* out, uint32_t n)
{
  polynomial(span, 3, false, out, n);
}

static TARGET void
clamped_cubic(const Span* span, float* out, uint32_t n)
{
  polynomial(span, 3, true, out, n);
}

static TARGET void
fit(const Span* span, float* out, uint32_t n)
{
  polynomial(span, FIT_DEGREE, true, out, n);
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

static TARGET uint32_t
count_same(const float* values, uint32_t n, float value)
{
  const Floats vector = floats_set(value);
  uint32_t i = 0;
  while (n - i >= WIDTH && floats_is_same(floats_load(values + i), vector)) {
    i += WIDTH;
  }
  while (i < n && float_bits(values[i]) == float_bits(value)) {
    ++i;
  }
  return i;
}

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
approach(float* values, const float* goals, size_t n, float keep, float take)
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

const Kernels KERNELS = {fill,  line,       cubic,    clamped_cubic, fit,
                         decay, count_same, approach, find_levels,   serve_bank};
