// SPDX-License-Identifier: ISC

/* The kernels, written once for every instruction set.

   The including file defines KERNELS (the table's name), TARGET (function attributes), the type
   Vec of WIDTH floats, and the vec_*() operations. A run that is not a whole number of vectors
   ends with one that overlaps the one before, or goes through a buffer if it is shorter. */

#include "kernels.h"
#include "numbers.h"

_Static_assert(WIDTH <= MAX_WIDTH, "a decay reads a whole vector of powers");

typedef struct {
  Vec c[FIT_DEGREE + 1];
  Vec base, low, high, per_frame;
} Polynomial;

static TARGET ALWAYS_INLINE void
store_first(float* out, uint32_t n, Vec vector)
{
  float lanes[WIDTH];
  vec_store(lanes, vector);
#pragma GCC unroll 8
  for (uint32_t i = 0; i < WIDTH; ++i) {
    if (i < n) {
      out[i] = lanes[i];
    }
  }
}

static TARGET ALWAYS_INLINE Vec
vec_clamp(Vec value, Vec low, Vec high)
{
  return vec_min(vec_max(value, low), high);
}

static TARGET void
fill(float* out, uint32_t n, float value)
{
  const Vec vector = vec_set(value);
  if (n < WIDTH) {
    store_first(out, n, vector);
    return;
  }

  float* const last = out + n - WIDTH;
  for (; last - out >= 4 * (ptrdiff_t)WIDTH; out += 4 * (size_t)WIDTH) {
#pragma GCC unroll 4
    for (size_t k = 0; k < 4; ++k) {
      vec_store(out + k * WIDTH, vector);
    }
  }
  for (; out < last; out += WIDTH) {
    vec_store(out, vector);
  }
  vec_store(last, vector);
}

static TARGET ALWAYS_INLINE Vec
polynomial_at(const Polynomial* p, int degree, bool clamped, Vec index)
{
  const Vec t = degree == FIT_DEGREE ? vec_mul(index, p->per_frame) : index;

  Vec sum = p->c[degree];
#pragma GCC unroll 8
  for (int k = degree - 1; k >= 0; --k) {
    sum = vec_mul_add(sum, t, p->c[k]);
  }

  // The base comes last, so that a small move of a large value is rounded only once.
  sum = vec_add(sum, p->base);
  return clamped ? vec_clamp(sum, p->low, p->high) : sum;
}

static TARGET ALWAYS_INLINE void
polynomial(const Span* span, int degree, bool clamped, float* out, uint32_t n)
{
  Polynomial p;
  p.base = vec_set(span->base);
  p.low = vec_set(span->low);
  p.high = vec_set(span->high);
  p.per_frame = vec_set(span->per_frame);
#pragma GCC unroll 8
  for (int k = 0; k <= degree; ++k) {
    p.c[k] = vec_set(span->c[k]);
  }

  // Indices are small multiples of a half, so stepping them in float is exact.
  const float centre = degree == FIT_DEGREE ? span->centre : 0.0F;
  const Vec first = vec_add(vec_set((float)(int32_t)span->index - centre), vec_indices());
  if (n < WIDTH) {
    store_first(out, n, polynomial_at(&p, degree, clamped, first));
    return;
  }

  // Two indices are stepped apart, so that no vector waits for the addition before it.
  Vec even = first;
  Vec odd = vec_add(first, vec_set(WIDTH));
  size_t i = 0;
#pragma GCC unroll 2
  for (; i + 2 * (size_t)WIDTH <= n; i += 2 * (size_t)WIDTH) {
    vec_store(out + i, polynomial_at(&p, degree, clamped, even));
    even = vec_add(even, vec_set(2 * WIDTH));
    vec_store(out + i + WIDTH, polynomial_at(&p, degree, clamped, odd));
    odd = vec_add(odd, vec_set(2 * WIDTH));
  }
  if (i + WIDTH < n) {
    vec_store(out + i, polynomial_at(&p, degree, clamped, even));
  }
  if (i < n) {
    const Vec last = vec_add(first, vec_set((float)(int32_t)(n - WIDTH)));
    vec_store(out + n - WIDTH, polynomial_at(&p, degree, clamped, last));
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
  Vec gap, base, low, high;
} Decay;

static TARGET ALWAYS_INLINE Vec
decay_at(const Decay* d, const float* powers)
{
  return vec_clamp(vec_mul_add(vec_load(powers), d->gap, d->base), d->low, d->high);
}

/// Writes `n` frames from within one row.
static TARGET ALWAYS_INLINE void
decay_part(const Decay* d, const float* powers, float* out, uint32_t n)
{
  if (n < WIDTH) {
    store_first(out, n, decay_at(d, powers));
    return;
  }
#pragma GCC unroll 4
  for (size_t i = 0; i + WIDTH < n; i += WIDTH) {
    vec_store(out + i, decay_at(d, powers + i));
  }
  vec_store(out + n - WIDTH, decay_at(d, powers + n - WIDTH));
}

static TARGET void
decay(Span* span, float* out, uint32_t n)
{
  const double ratio = span->row_ratio;
  double gap = span->gap;
  Decay d = {vec_set((float)gap), vec_set(span->base), vec_set(span->low), vec_set(span->high)};

  const uint32_t column = span->index % DECAY_ROW;
  if (column) {
    const uint32_t n_part = n < DECAY_ROW - column ? n : DECAY_ROW - column;
    decay_part(&d, span->powers + column, out, n_part);
    gap *= column + n_part == DECAY_ROW ? ratio : 1.0;
    out += n_part;
    n -= n_part;
  }
  for (; n >= DECAY_ROW; n -= DECAY_ROW, out += DECAY_ROW) {
    d.gap = vec_set((float)gap);
    decay_part(&d, span->powers, out, DECAY_ROW);
    gap *= ratio;
  }
  if (n) {
    d.gap = vec_set((float)gap);
    decay_part(&d, span->powers, out, n);
  }
  span->gap = gap;
}

static TARGET uint32_t
count_same(const float* values, uint32_t n, float value)
{
  const Vec vector = vec_set(value);
  uint32_t i = 0;
  while (n - i >= WIDTH && vec_is_same(vec_load(values + i), vector)) {
    i += WIDTH;
  }
  while (i < n && float_bits(values[i]) == float_bits(value)) {
    ++i;
  }
  return i;
}

static TARGET ALWAYS_INLINE Vec
approach_once(Vec value, Vec goal, Vec keep, Vec take)
{
  // A weighted mean cannot overflow where a difference can; the clamp undoes its rounding.
  const Vec mean = vec_mul_add(value, keep, vec_mul(goal, take));
  const Vec next = vec_clamp(mean, vec_min(value, goal), vec_max(value, goal));
  const Vec normal = vec_pick_if_within(next, vec_set(0x1.fffffcp-127F), vec_set(0.0F), next);
  return vec_pick_if_within(goal, vec_set(FLT_MAX), normal, value);
}

static TARGET void
approach(float* values, const float* goals, size_t n, float keep, float take)
{
  size_t i = 0;
  for (; n - i >= WIDTH; i += WIDTH) {
    const Vec value = vec_load(values + i);
    vec_store(values + i, approach_once(value, vec_load(goals + i), vec_set(keep), vec_set(take)));
  }
  for (; i < n; ++i) {
    const Vec value = vec_set(values[i]);
    store_first(values + i, 1,
                approach_once(value, vec_set(goals[i]), vec_set(keep), vec_set(take)));
  }
}

const Kernels KERNELS = {fill, line, cubic, clamped_cubic, fit, decay, count_same, approach};
