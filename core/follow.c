// SPDX-License-Identifier: ISC

/* Follows a goal that may change on every frame. A frame is taken in one of three ways:

   - it holds the goal, and is rendered with the others that do;
   - it changes the goal, which plans a segment, and is computed exactly;
   - it changes the goal as the last frame did, and is chased, if the mode and the scale allow.

   In a trace, no goal changes the present span, so its goals are taken first and its frames after.

   The choice never depends on the frames after it, and so not on where a block ends. */

#include "smoother.h"

/// Notes that the last frame had a new goal. Any other event drops or replaces this used-up span.
static void
mark_restless(Span* span)
{
  span->kind = SPAN_RESTLESS;
  span->index = span->length = 1;
}

static bool
is_restless(const Span* span)
{
  return span->kind == SPAN_RESTLESS && span->length;
}

/// Takes the frames that are left of a trace's span, if it has one, and returns how many they were.
static uint32_t
follow_trace(Smoother* self, const float* goals, float* out, uint32_t n_frames)
{
  Span* const span = &self->span;
  Motion* const motion = &self->course.motion;
  const bool may_jump = motion->pace.time[0] == 0.0 || motion->pace.time[1] == 0.0;
  const uint32_t n_left = span->length - span->index;
  const uint32_t n = n_frames < n_left ? n_frames : n_left;
  if (!n || may_jump || span->kind == SPAN_EXACT) {
    return 0;
  }

  for (uint32_t i = 0; i < n; ++i) {
    if (isfinite(goals[i])) {
      dz_course_set_goal(&self->course, (double)goals[i]);
    }
    motion->n_frames += 1.0;
  }
  self->kernels->spans[span->kind](span, out, n);
  span->index += n;
  return n;
}

void
dezip_follow(DezipSmoother* smoother,
             double rate,
             const float* goals,
             float* out,
             uint32_t n_frames)
{
  Smoother* const self = smoother_of(smoother);
  const bool has_rate = n_frames && smoother_use_rate(self, rate);
  const bool may_chase = has_rate && course_can_chase(&self->course);

  for (uint32_t i = 0; i < n_frames;) {
    if (may_chase && is_restless(&self->span) && (double)goals[i] != self->course.request) {
      i += dz_chase(&self->chase, &self->course, self->kernels, goals + i, out + i, n_frames - i);
    } else if (has_rate && self->course.motion.segment.kind == SEGMENT_SPLINE &&
               (double)goals[i] != self->course.request) {
      i += follow_trace(self, goals + i, out + i, n_frames - i);
    }
    if (i == n_frames) {
      break;
    }

    const float goal = goals[i];
    if (isfinite(goal) && smoother_set_goal(self, (double)goal)) {
      out[i++] = to_float(dezip_skip(smoother, rate, 1));
      mark_restless(&self->span);
      self->chase.has_begun = false;
    } else {
      const uint32_t n_held = self->kernels->count_same(goals + i, n_frames - i, goal);
      dezip_render(smoother, rate, out + i, n_held);
      i += n_held;
    }
  }
}
