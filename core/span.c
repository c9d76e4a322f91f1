// SPDX-License-Identifier: ISC

/* Turns the next stretch of a motion, which is in double, into a span for the float kernels.

   On the linear scale, modes 0 to 3 are a cubic or a decay already. Anything else is fitted with a
   polynomial through eight exact points, over as many frames as keep it within 1e-7 of the step. */

#include "laws/exponential.h"
#include "laws/smoothstep.h"
#include "smoother.h"

// Within these sizes, float arithmetic neither overflows nor meets a subnormal number.
static const double min_size = 1e-12;
static const double max_level = 1e30;
static const double min_term = 1e-30;

enum {
  MIN_FIT_LENGTH = 16, ///< Below this, exact frames cost less than a fit
  N_PAIRS = (FIT_DEGREE + 1) / 2,
};

static float
to_term(double value)
{
  return fabs(value) < min_term ? 0.0F : (float)value;
}

/// Splits `level` into a float and what that leaves over.
static void
set_base(Span* span, double level)
{
  span->base = to_term(level);
  span->c[0] = to_term(level - (double)span->base);
}

static void
set_bounds(Smoother* self, double turns)
{
  const Scale* const scale = &self->scale;
  self->span.low = to_float(flush(clamp(self->lowest - turns, scale->minimum, scale->maximum)));
  self->span.high = to_float(flush(clamp(self->highest - turns, scale->minimum, scale->maximum)));
}

static double
segment_size(const Segment* segment)
{
  return fabs(segment->end - segment->start) + fabs(segment->tangent);
}

static bool
suits_floats(const Segment* segment)
{
  const double size = segment_size(segment);
  const double nearest = lesser(fabs(segment->start), fabs(segment->end));
  return size >= min_size && fabs(segment->start) + size <= max_level &&
         (nearest == 0.0 || nearest >= min_term);
}

/// Expands a line or a cubic about the span's first frame.
static void
plan_cubic(Smoother* self)
{
  const Segment* const segment = &self->motion.segment;
  Span* const span = &self->span;
  const double u = motion_phase_after(&self->motion, 1.0);
  const double h = motion_phase_per_frame(&self->motion);
  const double d = segment->end - segment->start;

  span->kind = SPAN_CUBIC;
  if (segment->kind == SEGMENT_LINE) {
    set_base(span, line_position(segment, u));
    span->c[1] = to_term(d * h);
    span->c[2] = 0.0F;
    span->c[3] = 0.0F;
  } else {
    const double square = 3.0 * d - 2.0 * segment->tangent;
    const double cube = segment->tangent - 2.0 * d;
    set_base(span, cubic_position(segment, u));
    span->c[1] = to_term(cubic_slope(segment, u) * h);
    span->c[2] = to_term((square + 3.0 * cube * u) * h * h);
    span->c[3] = to_term(cube * h * h * h);
  }

  // Up to u = 0.98, a move that does not turn is farther from its end than rounding can take it.
  const bool ends_inside =
    segment->end >= self->scale.minimum && segment->end <= self->scale.maximum &&
    segment->start >= self->scale.minimum && segment->start <= self->scale.maximum;
  const double n_safe = segment->turns || !ends_inside ? 0.0 : (0.98 - u) / h;
  span->n_safe = (uint32_t)clamp(n_safe, 0.0, SPAN_MAX_LENGTH);
}

static void
plan_decay(Smoother* self)
{
  const Segment* const segment = &self->motion.segment;
  Span* const span = &self->span;

  const double phase_per_frame = motion_phase_per_frame(&self->motion);
  if (span->phase_per_frame != phase_per_frame) {
    const double ratio = decay_share(phase_per_frame);
    double power = 1.0;
    for (int i = 0; i < DECAY_ROW; ++i) {
      // The decay is over before its powers get this small.
      span->powers[i] = power < 1e-9 ? 0.0F : (float)power;
      power *= ratio;
    }
    span->row_ratio = power;
    span->phase_per_frame = phase_per_frame;
  }

  span->kind = SPAN_DECAY;
  span->base = (float)segment->end;
  span->gap = (segment->start - segment->end) * decay_share(motion_phase_after(&self->motion, 1.0));
}

/// cos(kπ/7): with their negatives, the points at which a fit of degree 7 errs least.
static const double nodes[N_PAIRS] = {1.0, 0.9009688679024191, 0.6234898018587336,
                                      0.2225209339563144};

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

/// Fits `length` frames, and returns the error over what is allowed: it fails above 1.
static double
try_fit(Smoother* self, uint32_t length, double size)
{
  const Motion* const motion = &self->motion;
  const Scale* const scale = &self->scale;
  const double centre = 0.5 * (length - 1);

  // The level is even(t²) + t · odd(t²).
  double even[N_PAIRS];
  double odd[N_PAIRS];
  double smallest = (double)INFINITY;
  for (int k = 0; k < N_PAIRS; ++k) {
    const double late =
      smoother_level(self, motion_phase_after(motion, 1.0 + centre * (1.0 + nodes[k])));
    const double early =
      smoother_level(self, motion_phase_after(motion, 1.0 + centre * (1.0 - nodes[k])));
    even[k] = 0.5 * (late + early);
    odd[k] = 0.5 * (late - early) / nodes[k];
    smallest = lesser(smallest, lesser(fabs(late), fabs(early)));
  }
  interpolate(even);
  interpolate(odd);

  double swing = fabs(odd[0]);
  for (int k = 1; k < N_PAIRS; ++k) {
    swing += fabs(even[k]) + fabs(odd[k]);
  }

  // A wrap within the span is a jump that no polynomial follows.
  const double turns = scale_turns(scale, even[0]);
  const double middle = even[0] - turns;
  const bool wraps = scale->kind == DEZIP_SCALE_CIRCULAR &&
                     (middle - swing < scale->minimum || middle + swing > scale->maximum);
  const double step = size * scale_slope(scale, smallest);
  if (wraps || step < min_size || fabs(middle) + swing > max_level || fabs(middle) < min_term) {
    return (double)INFINITY;
  }

  Span* const span = &self->span;
  span->centre = (float)centre;
  span->per_frame = (float)(1.0 / centre);
  for (size_t k = 0; k < N_PAIRS; ++k) {
    span->c[2 * k] = to_term(k ? even[k] : 0.0);
    span->c[2 * k + 1] = to_term(odd[k]);
  }
  set_base(span, middle);
  set_bounds(self, turns);

  // These are the last two Chebyshev terms, scaled to about ten times the first that is left out.
  const double error = greater(fabs(odd[N_PAIRS - 1]) / 64.0, fabs(even[N_PAIRS - 1]) / 512.0);
  return error / (1e-6 * step + 1e-12 * fabs(even[0]));
}

static void
plan_fit(Smoother* self)
{
  const Motion* const motion = &self->motion;
  Span* const span = &self->span;

  // A logarithmic move is held to its present level, however many octaves it covers.
  double size = motion->segment.kind == SEGMENT_TRAIN ? dz_train_size(&motion->train)
                                                      : segment_size(&motion->segment);
  if (self->scale.kind == DEZIP_SCALE_LOGARITHMIC) {
    size = lesser(size, 1.0);
  }

  for (;; self->fit_length /= 2) {
    span->length = span->length < self->fit_length ? span->length : self->fit_length;
    if (span->length < MIN_FIT_LENGTH) {
      return;
    }

    const double error = try_fit(self, span->length, size);
    if (error <= 1.0) {
      // Twice the length has 2⁷ times the error.
      if (error < 1.0 / 128.0 && span->length == self->fit_length &&
          span->length < FIT_MAX_LENGTH) {
        self->fit_length *= 2;
      }
      span->kind = SPAN_FIT;
      return;
    }

    while (self->fit_length / 2 >= span->length) {
      self->fit_length /= 2;
    }
    if (self->fit_length == MIN_FIT_LENGTH) {
      return;
    }
  }
}

void
dz_smoother_plan_span(Smoother* self)
{
  const Segment* const segment = &self->motion.segment;
  Span* const span = &self->span;

  span->kind = SPAN_EXACT;
  span->index = 0;
  span->length = dz_motion_frames_left(&self->motion, SPAN_MAX_LENGTH);
  if (!span->length) {
    span->length = 1; // The frame on which the segment ends
  } else if (self->scale.kind != DEZIP_SCALE_LINEAR || segment->kind == SEGMENT_TRAIN) {
    plan_fit(self);
  } else if (suits_floats(segment)) {
    set_bounds(self, 0.0);
    if (segment->kind == SEGMENT_DECAY) {
      plan_decay(self);
    } else {
      plan_cubic(self);
    }
  }
}
