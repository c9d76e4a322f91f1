// SPDX-License-Identifier: ISC

#include "ui/preview/step.h"

#include <math.h>

static double
arrival_time(const DezipSmoother* start)
{
  // Between a nanosecond and a century, on a logarithmic scale
  double moving = 1e-9;
  double resting = 3e9;
  for (int i = 0; i < 32; ++i) {
    const double middle = sqrt(moving * resting);
    DezipSmoother probe = *start;
    dezip_advance(&probe, middle);
    *(dezip_is_moving(&probe) ? &moving : &resting) = middle;
  }
  return resting;
}

Step
step_play(DezipSettings settings, double from, double to)
{
  DezipSmoother smoother;
  dezip_init(&smoother, settings);
  dezip_reset(&smoother, from);
  dezip_set_goal(&smoother, to);

  // The exponential is 99% done after its time, and then has a tail of three more.
  Step step = {.goal = to, .duration = arrival_time(&smoother), .values[0] = from};
  if (settings.mode == DEZIP_EXPONENTIAL) {
    const double time = settings.split && to < from ? settings.fall_time : settings.time;
    step.duration = fmax(step.duration - 3.0 * time, step.duration / 4.0);
  }

  for (int i = 1; i < STEP_POINTS; ++i) {
    step.values[i] = dezip_advance(&smoother, step.duration / (STEP_POINTS - 1));
  }
  return step;
}
