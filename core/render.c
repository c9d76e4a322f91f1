// SPDX-License-Identifier: ISC

// Renders a block of samples, span by span.

#include "render/plan.h"
#include "smoother.h"

/// Writes `n_frames` of a span that has a kernel.
static ALWAYS_INLINE void
run_kernel(Smoother* self, float* out, uint32_t n_frames)
{
  const Kernels* const kernels = self->kernels;
  Span* const span = &self->span;
  const uint32_t end = span->index + n_frames;

  self->course.motion.n_frames += n_frames;
  if (span->kind == SPAN_CUBIC) {
    kernels->cubic(span, out, n_frames);
  } else if (span->kind == SPAN_DECAY) {
    kernels->decay(span, out, n_frames);
  } else if (span->kind == SPAN_LINE) {
    kernels->line(span, out, n_frames);
  } else if (span->kind == SPAN_CLAMPED_CUBIC) {
    kernels->clamped_cubic(span, out, n_frames);
  } else {
    kernels->fit(span, out, n_frames);
  }
  span->index = end;
}

static NEVER_INLINE void
render_spans(Smoother* self, double rate, float* out, uint32_t n_frames)
{
  Span* const span = &self->span;
  const bool has_rate = n_frames && smoother_use_rate(self, rate);

  while (has_rate && n_frames && motion_is_moving(&self->course.motion)) {
    if (span->index == span->length) {
      dz_plan_span(span, &self->course);
    }

    const uint32_t n_left = span->length - span->index;
    const uint32_t n_now = n_frames < n_left ? n_frames : n_left;
    if (span->kind != SPAN_EXACT) {
      run_kernel(self, out, n_now);
    } else {
      for (uint32_t i = 0; i < n_now; ++i) {
        dz_motion_skip(&self->course.motion, 1);
        out[i] = to_float(course_value(&self->course));
      }
      span->index += n_now;
    }
    out += n_now;
    n_frames -= n_now;
  }

  if (n_frames) {
    self->kernels->fill(out, n_frames, to_float(course_value(&self->course)));
  }
}

void
dezip_render(DezipSmoother* smoother, double rate, float* out, uint32_t n_frames)
{
  Smoother* const self = smoother_of(smoother);
  const Span* const span = &self->span;

  // Most blocks lie within one span, or at rest.
  if (n_frames - 1 < span->length - span->index && span->kind != SPAN_EXACT &&
      rate == self->course.motion.rate) {
    run_kernel(self, out, n_frames);
  } else if (!motion_is_moving(&self->course.motion)) {
    self->kernels->fill(out, n_frames, to_float(self->course.goal));
  } else {
    render_spans(self, rate, out, n_frames);
  }
}
