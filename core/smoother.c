// SPDX-License-Identifier: ISC

// A smoother's settings, goal and value: a course, and the span that is being rendered from it.

#include "smoother.h"

#include "settings.h"

#include <string.h>

static void
apply_settings(Smoother* self)
{
  smoother_forget_last_move(self);
  dz_course_configure(&self->course, &self->settings);
  smoother_drop_span(self);
}

DezipStatus
dezip_init(DezipSmoother* smoother, DezipSettings settings)
{
  Smoother* const self = smoother_of(smoother);
  memset(smoother, 0, sizeof(*smoother));
  self->kernels = dz_best_kernels();
  self->course.request = (double)NAN;

  const DezipStatus status = dz_settings_merge(&self->settings, &settings);
  apply_settings(self);
  return status;
}

DezipStatus
dezip_configure(DezipSmoother* smoother, DezipSettings settings)
{
  Smoother* const self = smoother_of(smoother);
  const DezipSettings old = self->settings;
  const DezipStatus status = dz_settings_merge(&self->settings, &settings);
  if (!dz_settings_equal(&old, &self->settings)) {
    apply_settings(self);
  }
  return status;
}

DezipStatus
dezip_set_goal(DezipSmoother* smoother, double goal)
{
  if (!isfinite(goal)) {
    return DEZIP_BAD_GOAL;
  }
  smoother_set_goal(smoother_of(smoother), goal);
  return DEZIP_SUCCESS;
}

DezipStatus
dezip_reset(DezipSmoother* smoother, double value)
{
  Smoother* const self = smoother_of(smoother);
  dz_course_reset(&self->course, value);
  smoother_drop_span(self);
  return isfinite(value) ? DEZIP_SUCCESS : DEZIP_BAD_GOAL;
}

double
dezip_advance(DezipSmoother* smoother, double seconds)
{
  Smoother* const self = smoother_of(smoother);
  if (seconds > 0.0) {
    dz_motion_advance(&self->course.motion, seconds);
    smoother_drop_span(self);
  }
  return course_value(&self->course);
}

double
dezip_skip(DezipSmoother* smoother, double rate, uint32_t n_frames)
{
  Smoother* const self = smoother_of(smoother);
  if (motion_counts_time(&self->course.motion) && n_frames && smoother_use_rate(self, rate)) {
    dz_motion_skip(&self->course.motion, n_frames);
    smoother_drop_span(self);
  }
  return course_value(&self->course);
}

double
dezip_value(const DezipSmoother* smoother)
{
  return course_value(&const_smoother_of(smoother)->course);
}

double
dezip_goal(const DezipSmoother* smoother)
{
  return const_smoother_of(smoother)->course.goal;
}

double
dezip_velocity(const DezipSmoother* smoother)
{
  return dz_course_velocity(&const_smoother_of(smoother)->course);
}

bool
dezip_is_moving(const DezipSmoother* smoother)
{
  return motion_is_moving(&const_smoother_of(smoother)->course.motion);
}
