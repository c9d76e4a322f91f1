// SPDX-License-Identifier: ISC

/* Turns the next stretch of a motion, which is in double, into a span for the float kernels.

   On the linear scale, modes 0 to 3 and 10 are a cubic or a decay already. Anything else is fitted.
 */

#include "render/plan.h"

#include "motion/exponential.h"
#include "motion/smoothstep.h"
#include "render/fit.h"
#include "render/terms.h"

enum {
  MIN_CLEAR_LENGTH = 32,     ///< Sparing fewer frames their clamp does not repay a span
  MAX_CLAMPED_LENGTH = 2048, ///< After this many frames, see whether the clamp is still needed
};

static bool
suits_floats(const Segment* segment)
{
  const double size = segment_size(segment);
  const double nearest = lesser(fabs(segment->start), fabs(segment->end));
  return size >= SPAN_MIN_SIZE && fabs(segment->start) + size <= SPAN_MAX_LEVEL &&
         (nearest >= SPAN_MIN_LEVEL || nearest == 0.0);
}

/// Whether all between two levels lies within the goals and the limits.
static ALWAYS_INLINE bool
is_inside(const Course* course, double low, double high)
{
  return low >= greater(course->lowest, course->scale.minimum) &&
         high <= lesser(course->highest, course->scale.maximum);
}

/// Ends a span of a polynomial about the last frame, which is therefore its frame 0.
static ALWAYS_INLINE void
finish_polynomial(Span* span, const Course* course, SpanKind kind, bool is_clear, double n_clear)
{
  span->index = 1;
  if (is_clear) {
    span->kind = kind;
    span->length = 1 + (uint32_t)lesser(n_clear, SPAN_MAX_LENGTH);
  } else {
    span->kind = SPAN_CLAMPED_CUBIC;
    span->length = 1 + dz_motion_frames_left(&course->motion, MAX_CLAMPED_LENGTH);
    span_set_bounds(span, course, 0.0);
  }
}

static ALWAYS_INLINE void
plan_line(Span* span, const Course* course)
{
  const Segment* const line = &course->motion.segment;
  const double u = motion_phase(&course->motion);
  const double h = motion_phase_per_frame(&course->motion);
  const double position = line_position(line, u);
  span_set_base(span, position);
  span->c[1] = to_term((line->end - line->start) * h);
  span->c[2] = 0.0F;
  span->c[3] = 0.0F;

  // Over the longest span, floats err by less than a hundredth of a frame's step.
  const double n_clear = (PHASE_END - u) / h - 0.01;
  const bool is_clear =
    n_clear >= 1.0 && is_inside(course, lesser(position, line->end), greater(position, line->end));
  finish_polynomial(span, course, SPAN_LINE, is_clear, n_clear);
}

static ALWAYS_INLINE void
plan_cubic(Span* span, const Course* course)
{
  const Segment* const cubic = &course->motion.segment;
  const double u = motion_phase(&course->motion);
  const double h = motion_phase_per_frame(&course->motion);
  const double d = cubic->end - cubic->start;
  const double cube = cubic->tangent - 2.0 * d;

  // The terms in u at the segment's start, moved on to the present phase
  double position = cubic->start;
  double slope = cubic->tangent;
  double square = 3.0 * d - 2.0 * cubic->tangent;
  if (u > 0.0) {
    position = cubic_position(cubic, cubic_weights(u));
    slope = cubic_slope(cubic, cubic_weights(u));
    square += cube * (3.0 * u);
  }
  span_set_base(span, position);
  span->c[1] = to_term(slope * h);
  span->c[2] = to_term(square * (h * h));
  span->c[3] = to_term(cube * (h * h * h));

  // What is left lies within its Bézier points. It moves away from the first, and up to u = 0.98
  // it keeps farther from the others than rounding can take it.
  const double handle = position + slope * ((1.0 - u) * (1.0 / 3.0));
  const double low = lesser(lesser(position, cubic->end), handle);
  const double high = greater(greater(position, cubic->end), handle);
  const double n_clear = (0.98 - u) / h;
  finish_polynomial(span, course, SPAN_CUBIC,
                    n_clear >= MIN_CLEAR_LENGTH && is_inside(course, low, high), n_clear);
}

/// A spline's segments are short, so one span takes the rest of each, and always clamps.
static ALWAYS_INLINE void
plan_spline(Span* span, const Course* course)
{
  const Segment* const spline = &course->motion.segment;
  const double h = motion_phase_per_frame(&course->motion);
  span->length = dz_motion_frames_left(&course->motion, SPAN_MAX_LENGTH);
  if (h > 1.0 || course->highest - course->lowest < SPAN_MIN_SIZE ||
      greater(course->highest, -course->lowest) > SPAN_MAX_LEVEL) {
    return;
  }

  const double u = motion_phase_after(&course->motion, 1.0);
  const SplineTerms terms = spline_terms(spline);
  span->kind = SPAN_CLAMPED_CUBIC;
  span_set_base(span, spline_position(spline, u));
  span->c[1] = to_term(spline_slope(spline, u) * h);
  span->c[2] = to_term((terms.square + terms.cube * (3.0 * u)) * (h * h));
  span->c[3] = to_term(terms.cube * (h * h * h));
  span_set_bounds(span, course, 0.0);
}

static void
plan_decay(Span* span, const Course* course)
{
  const Segment* const segment = &course->motion.segment;

  const double phase_per_frame = motion_phase_per_frame(&course->motion);
  if (span->phase_per_frame != phase_per_frame) {
    const double ratio = decay_share(phase_per_frame);
    double power = 1.0;
    for (int i = 0; i < DECAY_ROW; ++i) {
      // The decay is over before its powers get this small.
      span->powers[i] = power < 1e-9 ? 0.0F : (float)power;
      power *= ratio;
    }
    span->ratio = ratio;
    span->row_ratio = power;
    span->phase_per_frame = phase_per_frame;
  }

  span->kind = SPAN_DECAY;
  span->length = dz_motion_frames_left(&course->motion, SPAN_MAX_LENGTH);
  span_set_bounds(span, course, 0.0);
  span->base = (float)segment->end;
  const double u = motion_phase(&course->motion);
  span->gap =
    (segment->start - segment->end) * (u > 0.0 ? decay_share(u + phase_per_frame) : span->ratio);
}

void
dz_plan_span(Span* span, const Course* course, const Kernels* kernels)
{
  const Motion* const motion = &course->motion;
  const Segment* const segment = &motion->segment;
  span->kind = SPAN_EXACT;
  span->index = 0;

  if (course->scale.kind != DEZIP_SCALE_LINEAR || segment->kind == SEGMENT_TRAIN) {
    dz_plan_fit(span, course, kernels);
  } else if (segment->kind == SEGMENT_SPLINE) {
    plan_spline(span, course);
  } else if (!suits_floats(segment)) {
    span->length = dz_motion_frames_left(motion, SPAN_MAX_LENGTH);
  } else if (segment->kind == SEGMENT_DECAY) {
    plan_decay(span, course);
  } else if (segment->kind == SEGMENT_LINE) {
    plan_line(span, course);
  } else {
    plan_cubic(span, course);
  }
}
