// SPDX-License-Identifier: ISC

/* Stands a polynomial in for a stretch of any move on any scale, so that a sample costs nine
   multiply-adds rather than a sine or an exponential.

   Let t run from −1 to 1 over the span. The polynomial of degree 9 through the exact levels at the
   Chebyshev nodes, t = cos(kπ/9), is close to the best of that degree. Those ten nodes lie in
   pairs ±t, so it splits into two quartics in z = t², which are quicker to find:

     level(t) = even(z) + t · odd(z)
     even(z) = (level(t) + level(−t)) / 2          odd(z) = (level(t) − level(−t)) / 2t

   One more pair, the probe, measures the error. That grows as the span's length to the 10th power,
   so it also tells how long the next fit can be, or this one if it has failed. */

#include "render/fit.h"

#include "doubles.h"
#include "render/kernels/kernels.h"
#include "render/terms.h"

enum {
  N_PAIRS = (FIT_DEGREE + 1) / 2, ///< Of nodes
  PROBE = N_PAIRS,                ///< The index of the probe, which follows them
  MIN_FIT_LENGTH = 16,            ///< What does not fit at this length is computed exactly
};

_Static_assert(N_FIT_POINTS == 2 * (N_PAIRS + 1), "the points are the nodes and the probes");

/// The error allowed, as a share of the step. Law 2 allows five times this.
#define FIT_TOLERANCE 2e-7

/// In steps. The kernel's floats err by about 6e-8 of the swing, which then adds 3e-7 of a step.
#define MAX_SWING 5.0

/** The negative t of each pair, and then the positive ones. At the probe, cos(2.5π/9), the first
   two terms that the polynomial leaves out both show. */
static const double points[N_FIT_POINTS] = {-1.0,
                                            -0.9396926207859084,
                                            -0.766044443118978,
                                            -0.5000000000000001,
                                            -0.17364817766693041,
                                            -0.6427876096865394,
                                            1.0,
                                            0.9396926207859084,
                                            0.766044443118978,
                                            0.5000000000000001,
                                            0.17364817766693041,
                                            0.6427876096865394};

static const double* const nodes = points + N_PAIRS + 1;

/// Each half holds its values at the nodes, and later its coefficients. Its probe stays a value.
typedef struct {
  double even[N_PAIRS + 1];
  double odd[N_PAIRS + 1];
  double levels[N_FIT_POINTS]; ///< The exact levels,
  double smallest;             ///< and their least magnitude
} Halves;

/// Works out the exact levels at each pair, for a span whose middle is frame `centre`.
static ALWAYS_INLINE void
sample_halves(Halves* halves, const Course* course, const Kernels* kernels, double centre)
{
  const Motion* const motion = &course->motion;
  double* const levels = halves->levels;
  kernels->find_levels(course, motion_phase_after(motion, 1.0 + centre),
                       centre * motion_phase_per_frame(motion), points, levels);

  halves->smallest = (double)INFINITY;
#pragma GCC unroll 6
  for (size_t k = 0; k <= PROBE; ++k) {
    const double early = levels[k];
    const double late = levels[PROBE + 1 + k];
    halves->even[k] = 0.5 * (late + early);
    halves->odd[k] = (late - early) * (0.5 / nodes[k]);
    halves->smallest = lesser(halves->smallest, lesser(fabs(late), fabs(early)));
  }
}

/// Replaces a half's values at the nodes with the coefficients of the quartic in z through them.
static ALWAYS_INLINE void
interpolate(double a[N_PAIRS])
{
  // Divided differences give Newton's form, a₀ + (z − z₀)(a₁ + (z − z₁)(a₂ + …)).
#pragma GCC unroll 5
  for (int order = 1; order < N_PAIRS; ++order) {
#pragma GCC unroll 5
    for (int k = N_PAIRS - 1; k >= order; --k) {
      const double spacing = nodes[k] * nodes[k] - nodes[k - order] * nodes[k - order];
      a[k] = (a[k] - a[k - 1]) * (1.0 / spacing);
    }
  }

  // Multiplying that out, from the innermost bracket, gives the coefficients of 1, z, z² and so on.
#pragma GCC unroll 5
  for (int root = N_PAIRS - 2; root >= 0; --root) {
#pragma GCC unroll 5
    for (int k = root; k < N_PAIRS - 1; ++k) {
      a[k] -= nodes[root] * nodes[root] * a[k + 1];
    }
  }
}

/// How far a half's quartic is from the exact value at the probe.
static ALWAYS_INLINE double
miss_at_probe(const double a[N_PAIRS + 1])
{
  const double z = nodes[PROBE] * nodes[PROBE];
  return fabs(a[0] + a[1] * z + (a[2] + a[3] * z + a[4] * (z * z)) * (z * z) - a[PROBE]);
}

static ALWAYS_INLINE double
estimate_error(const Halves* halves)
{
  const double at_probe = miss_at_probe(halves->even) + nodes[PROBE] * miss_at_probe(halves->odd);

  // The probe may come out well by chance. So the last Chebyshev term, which is the coefficient of
  // t⁹ over 2⁸, counts too, as if the first term left out were a sixteenth of it.
  return greater(at_probe, fabs(halves->odd[N_PAIRS - 1]) / 256.0 / 16.0);
}

/// A bound on how far the polynomial strays from its level at t = 0.
static ALWAYS_INLINE double
largest_swing(const Halves* halves)
{
  double swing = fabs(halves->odd[0]);
#pragma GCC unroll 5
  for (int k = 1; k < N_PAIRS; ++k) {
    swing += fabs(halves->even[k]) + fabs(halves->odd[k]);
  }
  return swing;
}

static ALWAYS_INLINE void
store_terms(Span* span, const Halves* halves, double centre)
{
  span->centre = (float)centre;
  span->per_frame = (float)(1.0 / centre);
#pragma GCC unroll 5
  for (size_t k = 0; k < N_PAIRS; ++k) {
    span->c[2 * k] = to_term(k ? halves->even[k] : 0.0);
    span->c[2 * k + 1] = to_term(halves->odd[k]);
  }
}

/** Makes the span's polynomial the distance past `seam`, a level at which the circle wraps.

    Returns false if an exact level all but touches it, as where a move starts or ends on a limit:
    the fit's error would then decide the side, for many frames. */
static bool
store_seam(Span* span, const Scale* scale, const Halves* halves, double seam, double step)
{
  for (int k = 0; k < N_FIT_POINTS; ++k) {
    if (fabs(halves->levels[k] - seam) < 10.0 * FIT_TOLERANCE * step) {
      return false;
    }
  }

  span->c[0] = to_term(halves->even[0] - seam);
  span->low = to_term(scale->minimum);
  span->high = to_term(scale->maximum);
  span->low_rest = to_term(scale->minimum - (double)span->low);
  span->high_rest = to_term(scale->maximum - (double)span->high);
  return true;
}

/// Sets what the polynomial is added to, and returns the kind of span that this makes, if any.
static ALWAYS_INLINE SpanKind
store_base(Span* span, const Course* course, const Halves* halves, double swing, double step)
{
  const Scale* const scale = &course->scale;
  const double turns = scale_turns(scale, halves->even[0]);
  const double middle = halves->even[0] - turns;
  if (step < SPAN_MIN_SIZE || fabs(middle) < SPAN_MIN_LEVEL ||
      fabs(middle) + swing > SPAN_MAX_LEVEL) {
    return SPAN_EXACT;
  }

  const bool may_pass_minimum = middle - swing < scale->minimum;
  const bool may_pass_maximum = middle + swing > scale->maximum;
  if (scale->kind != DEZIP_SCALE_CIRCULAR || (!may_pass_minimum && !may_pass_maximum)) {
    span_set_base(span, middle);
    span_set_bounds(span, course, turns);
    return SPAN_FIT;
  }

  const double seam = turns + (may_pass_minimum ? scale->minimum : scale->maximum);
  const bool has_one_seam =
    may_pass_minimum != may_pass_maximum && scale->maximum - scale->minimum < SPAN_MAX_LEVEL;
  return has_one_seam && store_seam(span, scale, halves, seam, step) ? SPAN_WRAPPING_FIT
                                                                     : SPAN_EXACT;
}

/// Fits the span's length, for a move of `size` in positions. Returns error over allowed error.
static double
try_fit(Span* span, const Course* course, const Kernels* kernels, double size)
{
  const Scale* const scale = &course->scale;
  const double centre = 0.5 * (span->length - 1);

  Halves halves;
  sample_halves(&halves, course, kernels, centre);
  interpolate(halves.even);
  interpolate(halves.odd);

  const double step = size * scale_slope(scale, halves.smallest);
  const double swing = largest_swing(&halves);
  store_terms(span, &halves, centre);
  span->kind = store_base(span, course, &halves, swing, step);
  if (span->kind == SPAN_EXACT) {
    return (double)INFINITY;
  }

  // The second term is the rounding of the exact levels, which no shorter fit would cure.
  const double error =
    estimate_error(&halves) / (FIT_TOLERANCE * step + 1e-12 * fabs(halves.even[0]));

  // The power makes this grow with the length about as fast as the error does.
  const double strain = swing / (MAX_SWING * step);
  return greater(error, (strain * strain) * (strain * strain));
}

/// Good to 7%: the bits of a double are nearly linear in its logarithm.
static double
inverse_tenth_root(double value)
{
  const uint64_t one = doubles_bits(1.0);
  return doubles_from_bits(one + one / 10 - doubles_bits(value) / 10);
}

/// The length to try next, after a fit with this share of the allowed error.
static uint32_t
next_fit_length(const Span* span, double error)
{
  // 0.87 of the length that would just pass has about a quarter of the allowed error.
  const double growth = clamp(0.87 * inverse_tenth_root(error), 0.25, 4.0);

  // A good fit that the segment's end cut short is no reason to try less next time.
  const double length = greater(growth * span->length, growth > 1.0 ? span->fit_length : 0.0);
  return (uint32_t)clamp(length, MIN_FIT_LENGTH, FIT_MAX_LENGTH);
}

/// The distance between positions that the error is a share of.
static double
move_size(const Course* course)
{
  const Motion* const motion = &course->motion;
  double size = segment_size(&motion->segment);
  if (motion->segment.kind == SEGMENT_TRAIN) {
    size = dz_train_size(&motion->train);
  } else if (motion->segment.kind == SEGMENT_SPLINE) {
    size = greater(size, fabs(motion->goal - motion->trace.axes[0].means[0]));
  }

  // A logarithmic move is held to its present level, however many octaves it covers.
  return course->scale.kind == DEZIP_SCALE_LOGARITHMIC ? lesser(size, 1.0) : size;
}

// Inlined, its large frame would slow the planning of every other span.
NEVER_INLINE void
dz_plan_fit(Span* span, const Course* course, const Kernels* kernels)
{
  const uint32_t n_left = dz_motion_frames_left(&course->motion, SPAN_MAX_LENGTH);
  span->length = n_left;
  if (n_left <= FIT_DEGREE) {
    return; // Exact frames cost less than the points of a fit
  }

  const double size = move_size(course);
  do {
    // Equal parts leave no stub at the segment's end.
    const uint32_t n_parts = (n_left - 1) / span->fit_length + 1;
    span->length = n_left / n_parts;

    const double error = try_fit(span, course, kernels, size);
    span->fit_length = next_fit_length(span, error);
    if (error <= 1.0) {
      return;
    }
  } while (span->length > MIN_FIT_LENGTH);
  span->kind = SPAN_EXACT;
}
