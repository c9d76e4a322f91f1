// SPDX-License-Identifier: ISC

// Renders a block of samples, span by span.

#include "render/plan.h"
#include "smoother.h"

/// Writes `n_frames` of a span that has a kernel.
static ALWAYS_INLINE void
run_kernel(Smoother* self, float* out, uint32_t n_frames)
{
  Span* const span = &self->span;
  const uint32_t end = span->index + n_frames;

  self->course.motion.n_frames += n_frames;
  self->kernels->spans[span->kind](span, out, n_frames);
  span->index = end;
}

static NEVER_INLINE void
render_spans(Smoother* self, double rate, float* out, uint32_t n_frames)
{
  Span* const span = &self->span;
  Motion* const motion = &self->course.motion;
  const bool has_rate = n_frames && smoother_use_rate(self, rate);

  while (has_rate && n_frames && motion_is_moving(motion)) {
    if (span->index == span->length) {
      if (motion_phase_after(motion, 1.0) >= PHASE_END) {
        // The segment ends within this frame. Where there are many, the next span takes the frame.
        dz_motion_skip(motion, 1);
        if (motion->segment.kind != SEGMENT_TRAIN && motion->segment.kind != SEGMENT_SPLINE) {
          *out++ = to_float(course_value(&self->course));
          --n_frames;
          smoother_drop_span(self);
          continue;
        }
        motion->n_frames -= 1.0;
      }
      dz_plan_span(span, &self->course, self->kernels);
    }

    const uint32_t n_left = span->length - span->index;
    const uint32_t n_now = n_frames < n_left ? n_frames : n_left;
    if (span->kind != SPAN_EXACT) {
      run_kernel(self, out, n_now);
    } else {
      for (uint32_t i = 0; i < n_now; ++i) {
        dz_motion_skip(motion, 1);
        out[i] = to_float(course_value(&self->course));
      }
      span->index += n_now;
    }
    out += n_now;
    n_frames -= n_now;
  }

  if (n_frames) {
    motion->n_frames += has_rate ? n_frames : 0;
    self->kernels->fill(out, n_frames, to_float(course_value(&self->course)));
  }
}

void
dezip_render(DezipSmoother* smoother, double rate, float* out, uint32_t n_frames)
{
  Smoother* const self = smoother_of(smoother);
  const Span* const span = &self->span;
  Motion* const motion = &self->course.motion;

  // Most blocks lie within one span, or at rest.
  if (n_frames - 1 < span->length - span->index && span->kind != SPAN_EXACT &&
      rate == motion->rate) {
    run_kernel(self, out, n_frames);
  } else if (!motion_is_moving(motion) && (motion->mode != DEZIP_TRACE || rate == motion->rate)) {
    motion->n_frames += n_frames; // A trace times its rest
    self->kernels->fill(out, n_frames, to_float(self->course.goal));
  } else {
    render_spans(self, rate, out, n_frames);
  }
}
