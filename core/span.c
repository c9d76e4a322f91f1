// SPDX-License-Identifier: ISC

/* Turns the next stretch of a motion, which is in double, into a span for the float kernels.

   On the linear scale, modes 0 to 3 are a cubic or a decay already. Anything else is fitted. */

#include "span.h"

#include "laws/exponential.h"
#include "laws/smoothstep.h"

enum {
  MIN_CLEAR_LENGTH = 32, ///< Sparing fewer frames their clamp does not repay a span
};

static bool
suits_floats(const Segment* segment)
{
  const double size = segment_size(segment);
  const double nearest = lesser(fabs(segment->start), fabs(segment->end));
  return size >= SPAN_MIN_SIZE && fabs(segment->start) + size <= SPAN_MAX_LEVEL &&
         (nearest >= SPAN_MIN_LEVEL || nearest == 0.0);
}

/// Returns how many frames of a line or a cubic surely stay in bounds, however they are rounded.
static double
count_clear_frames(const Smoother* self)
{
  const Motion* const motion = &self->motion;
  const Segment* const segment = &motion->segment;

  // It lies within its Bézier points. Up to u = 0.98 it keeps clear of all but the first, from
  // which it moves away.
  const double handle = segment->start + segment->tangent * (1.0 / 3.0);
  const double low = lesser(lesser(segment->start, segment->end), handle);
  const double high = greater(greater(segment->start, segment->end), handle);

  const bool is_clear = low >= greater(self->lowest, self->scale.minimum) &&
                        high <= lesser(self->highest, self->scale.maximum);
  return is_clear ? (0.98 - motion_phase(motion)) / motion_phase_per_frame(motion) : 0.0;
}

/// Expands a line or a cubic about the span's first frame.
static ALWAYS_INLINE void
expand(const Motion* motion, Span* span)
{
  const Segment* const segment = &motion->segment;
  const double u = motion_phase_after(motion, 1.0);
  const double h = motion_phase_per_frame(motion);
  const double d = segment->end - segment->start;

  if (segment->kind == SEGMENT_LINE) {
    span_set_base(span, line_position(segment, u));
    span->c[1] = to_term(d * h);
    span->c[2] = 0.0F;
    span->c[3] = 0.0F;
  } else {
    const CubicWeights weights = cubic_weights(u);
    const double square = 3.0 * d - 2.0 * segment->tangent;
    const double cube = segment->tangent - 2.0 * d;
    span_set_base(span, cubic_position(segment, weights));
    span->c[1] = to_term(cubic_slope(segment, weights) * h);
    span->c[2] = to_term((square + cube * (3.0 * u)) * (h * h));
    span->c[3] = to_term(cube * (h * h * h));
  }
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

void
dz_smoother_plan_span(Smoother* self)
{
  const Motion* const motion = &self->motion;
  const SegmentKind kind = motion->segment.kind;
  const bool needs_fit = self->scale.kind != DEZIP_SCALE_LINEAR || kind == SEGMENT_TRAIN;
  const bool has_kernel = !needs_fit && suits_floats(&motion->segment);
  Span* const span = &self->span;
  span->index = 0;

  const double n_clear = has_kernel && kind != SEGMENT_DECAY ? count_clear_frames(self) : 0.0;
  if (n_clear >= MIN_CLEAR_LENGTH) {
    span->kind = SPAN_CUBIC;
    span->length = (uint32_t)lesser(n_clear, SPAN_MAX_LENGTH);
    expand(motion, span);
    return;
  }

  span->kind = SPAN_EXACT;
  span->length = dz_motion_frames_left(motion, SPAN_MAX_LENGTH);
  if (!span->length) {
    span->length = 1; // The frame on which the segment ends
  } else if (needs_fit) {
    dz_smoother_fit_span(self);
  } else if (has_kernel) {
    smoother_bound_span(self, 0.0);
    if (kind == SEGMENT_DECAY) {
      plan_decay(self);
    } else {
      span->kind = SPAN_CLAMPED_CUBIC;
      expand(motion, span);
    }
  }
}
