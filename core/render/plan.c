// SPDX-License-Identifier: ISC

/* Turns the next stretch of a motion, which is in double, into a span for the float kernels.

   On the linear scale, modes 0 to 3 are a cubic or a decay already. Anything else is fitted. */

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

/// Makes a span of a line or a cubic, by expanding it about the span's first frame.
static void
plan_cubic(Span* span, const Course* course)
{
  const Motion* const motion = &course->motion;
  const Segment* const segment = &motion->segment;
  const double u = motion_phase_after(motion, 1.0);
  const double h = motion_phase_per_frame(motion);
  const double d = segment->end - segment->start;

  double position = line_position(segment, u);
  double slope = d;
  span->c[2] = 0.0F;
  span->c[3] = 0.0F;
  if (segment->kind == SEGMENT_CUBIC) {
    const double square = 3.0 * d - 2.0 * segment->tangent;
    const double cube = segment->tangent - 2.0 * d;
    position = cubic_position(segment, cubic_weights(u));
    slope = cubic_slope(segment, cubic_weights(u));
    span->c[2] = to_term((square + cube * (3.0 * u)) * (h * h));
    span->c[3] = to_term(cube * (h * h * h));
  }
  span->c[1] = to_term(slope * h);
  span_set_base(span, position);

  // What is left lies within its Bézier points. It moves away from the first, and up to u = 0.98
  // it keeps farther from the others than rounding can take it.
  const double handle = position + slope * ((1.0 - u) * (1.0 / 3.0));
  const double low = lesser(lesser(position, segment->end), handle);
  const double high = greater(greater(position, segment->end), handle);
  const double n_clear = (0.98 - u) / h;

  if (n_clear >= MIN_CLEAR_LENGTH && low >= greater(course->lowest, course->scale.minimum) &&
      high <= lesser(course->highest, course->scale.maximum)) {
    span->kind = segment->kind == SEGMENT_LINE ? SPAN_LINE : SPAN_CUBIC;
    span->length = (uint32_t)lesser(n_clear, SPAN_MAX_LENGTH);
  } else {
    span->kind = SPAN_CLAMPED_CUBIC;
    span->length = dz_motion_frames_left(motion, MAX_CLAMPED_LENGTH);
    span_set_bounds(span, course, 0.0);
  }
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
    span->row_ratio = power;
    span->phase_per_frame = phase_per_frame;
  }

  span->kind = SPAN_DECAY;
  span->length = dz_motion_frames_left(&course->motion, SPAN_MAX_LENGTH);
  span_set_bounds(span, course, 0.0);
  span->base = (float)segment->end;
  span->gap =
    (segment->start - segment->end) * decay_share(motion_phase_after(&course->motion, 1.0));
}

void
dz_plan_span(Span* span, const Course* course)
{
  const Motion* const motion = &course->motion;
  const Segment* const segment = &motion->segment;
  span->kind = SPAN_EXACT;
  span->index = 0;

  if (motion_phase_after(motion, 1.0) >= PHASE_END) {
    span->length = 1; // The frame on which the segment ends
  } else if (course->scale.kind != DEZIP_SCALE_LINEAR || segment->kind == SEGMENT_TRAIN) {
    dz_plan_fit(span, course);
  } else if (!suits_floats(segment)) {
    span->length = dz_motion_frames_left(motion, SPAN_MAX_LENGTH);
  } else if (segment->kind == SEGMENT_DECAY) {
    plan_decay(span, course);
  } else {
    plan_cubic(span, course);
  }
}
