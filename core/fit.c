// SPDX-License-Identifier: ISC

/* Fits any motion on any scale with a polynomial through eight exact points, over as many frames
   as keep it within about 2e-7 of the step. Two more points measure that. */

#include "span.h"

enum {
  N_PAIRS = (FIT_DEGREE + 1) / 2,
  MIN_FIT_LENGTH = 16, ///< What does not fit at this length is computed exactly
};

_Static_assert(N_POINTS == 2 * (N_PAIRS + 1), "the points are the nodes and the probes");

/** cos(kπ/7): with their negatives, the points at which a fit of degree 7 errs least.

    Last comes the probe, cos(2.5π/7), where the first two terms that it leaves out both show. */
static const double nodes[N_PAIRS + 1] = {1.0, 0.9009688679024191, 0.6234898018587336,
                                          0.2225209339563144, 0.4338837391175581};

/// Replaces four values at z = nodes² with the coefficients of the cubic in z through them.
static ALWAYS_INLINE void
interpolate(double a[N_PAIRS])
{
  // Newton's divided differences, then his form multiplied out
#pragma GCC unroll 4
  for (int order = 1; order < N_PAIRS; ++order) {
#pragma GCC unroll 4
    for (int k = N_PAIRS - 1; k >= order; --k) {
      const double spacing = nodes[k] * nodes[k] - nodes[k - order] * nodes[k - order];
      a[k] = (a[k] - a[k - 1]) * (1.0 / spacing);
    }
  }
#pragma GCC unroll 4
  for (int root = N_PAIRS - 2; root >= 0; --root) {
#pragma GCC unroll 4
    for (int k = root; k < N_PAIRS - 1; ++k) {
      a[k] -= nodes[root] * nodes[root] * a[k + 1];
    }
  }
}

/// Returns how far a cubic in z = t² is at the probe from the exact value there, which follows it.
static ALWAYS_INLINE double
miss(const double a[N_PAIRS + 1])
{
  const double z = nodes[N_PAIRS] * nodes[N_PAIRS];
  return fabs(a[0] + a[1] * z + (a[2] + a[3] * z) * (z * z) - a[N_PAIRS]);
}

/// Fits `length` frames, and returns the error over what is allowed: it fails above 1.
static double
try_fit(Smoother* self, uint32_t length, double size)
{
  const Motion* const motion = &self->motion;
  const Scale* const scale = &self->scale;
  const double centre = 0.5 * (length - 1);

  double points[N_POINTS];
#pragma GCC unroll 5
  for (size_t k = 0; k <= N_PAIRS; ++k) {
    points[2 * k] = motion_phase_after(motion, 1.0 + centre * (1.0 - nodes[k]));
    points[2 * k + 1] = motion_phase_after(motion, 1.0 + centre * (1.0 + nodes[k]));
  }
  dz_motion_positions(motion, points);
  scale_levels(scale, points);

  // The level is even(t²) + t · odd(t²).
  double even[N_PAIRS + 1];
  double odd[N_PAIRS + 1];
  double smallest = (double)INFINITY;
#pragma GCC unroll 5
  for (size_t k = 0; k <= N_PAIRS; ++k) {
    const double early = points[2 * k];
    const double late = points[2 * k + 1];
    even[k] = 0.5 * (late + early);
    odd[k] = (late - early) * (0.5 / nodes[k]);
    smallest = lesser(smallest, lesser(fabs(late), fabs(early)));
  }
  interpolate(even);
  interpolate(odd);

  double swing = fabs(odd[0]);
#pragma GCC unroll 4
  for (int k = 1; k < N_PAIRS; ++k) {
    swing += fabs(even[k]) + fabs(odd[k]);
  }

  // A wrap within the span is a jump that no polynomial follows.
  const double turns = scale_turns(scale, even[0]);
  const double middle = even[0] - turns;
  const bool wraps = scale->kind == DEZIP_SCALE_CIRCULAR &&
                     (middle - swing < scale->minimum || middle + swing > scale->maximum);
  const double step = size * scale_slope(scale, smallest);
  if (wraps || step < SPAN_MIN_SIZE || fabs(middle) + swing > SPAN_MAX_LEVEL ||
      fabs(middle) < SPAN_MIN_LEVEL) {
    return (double)INFINITY;
  }

  Span* const span = &self->span;
  span->centre = (float)centre;
  span->per_frame = (float)(1.0 / centre);
#pragma GCC unroll 4
  for (size_t k = 0; k < N_PAIRS; ++k) {
    span->c[2 * k] = to_term(k ? even[k] : 0.0);
    span->c[2 * k + 1] = to_term(odd[k]);
  }
  span_set_base(span, middle);
  smoother_bound_span(self, turns);

  // In case both probes come out well by chance, the last Chebyshev term must be small too.
  const double error =
    greater(miss(even) + nodes[N_PAIRS] * miss(odd), fabs(odd[N_PAIRS - 1]) / 64.0 / 16.0);
  return error / (2e-7 * step + 1e-12 * fabs(even[0]));
}

/// Good to 7%: the bits of a double are nearly linear in its logarithm.
static double
inverse_eighth_root(double value)
{
  const uint64_t one = double_bits(1.0);
  return double_from_bits(one + one / 8 - double_bits(value) / 8);
}

void
dz_smoother_plan_fit(Smoother* self)
{
  const Motion* const motion = &self->motion;
  Span* const span = &self->span;

  // A logarithmic move is held to its present level, however many octaves it covers.
  double size = motion->segment.kind == SEGMENT_TRAIN ? dz_train_size(&motion->train)
                                                      : segment_size(&motion->segment);
  if (self->scale.kind == DEZIP_SCALE_LOGARITHMIC) {
    size = lesser(size, 1.0);
  }

  const uint32_t n_left = dz_motion_frames_left(motion, SPAN_MAX_LENGTH);
  span->length = n_left;
  if (n_left <= FIT_DEGREE) {
    return; // Exact frames cost less than the points of a fit
  }

  do {
    // Equal parts leave no stub at the segment's end.
    span->length = n_left / ((n_left - 1) / self->fit_length + 1);
    const double error = try_fit(self, span->length, size);

    // The error grows as the length to about the 8th power. Aim well under the limit.
    const double growth = clamp(0.85 * inverse_eighth_root(error), 0.25, 4.0);
    const double length = greater(growth * span->length, growth > 1.0 ? self->fit_length : 0.0);
    self->fit_length = (uint32_t)clamp(length, MIN_FIT_LENGTH, FIT_MAX_LENGTH);
    if (error <= 1.0) {
      span->kind = SPAN_FIT;
      return;
    }
  } while (span->length > MIN_FIT_LENGTH);
}
