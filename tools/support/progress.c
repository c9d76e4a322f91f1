// SPDX-License-Identifier: ISC

#include "support/progress.h"

#include <glib.h>

#include <math.h>
#include <stdio.h>
#include <unistd.h>

static const double first_delay = 0.5;
static const double interval = 0.1;
static const char full[] = "##############################";

enum {
  BAR_WIDTH = sizeof(full) - 1,
  LINE_WIDTH = BAR_WIDTH + 24,
};

static double
now(void)
{
  return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

Progress
progress_begin(uint64_t total)
{
  const double start = now();
  return (Progress){total, start, start + first_delay, total && isatty(STDERR_FILENO), false};
}

void
progress_update(Progress* progress, uint64_t done)
{
  const double time = progress->is_wanted && done ? now() : 0.0;
  if (time < progress->next) {
    return;
  }

  const double share = fmin((double)done / (double)progress->total, 1.0);
  const int seconds_left = (int)fmin(ceil((time - progress->start) * (1.0 - share) / share), 59999);

  // The cursor goes back to the start, so that a message writes over the bar.
  fprintf(stderr, "[%-*.*s] %3d%% %3d:%02d left\r", BAR_WIDTH, (int)(share * BAR_WIDTH), full,
          (int)(share * 100.0), seconds_left / 60, seconds_left % 60);
  progress->next = time + interval;
  progress->is_drawn = true;
}

void
progress_end(Progress* progress)
{
  if (progress->is_drawn) {
    fprintf(stderr, "%*s\r", LINE_WIDTH, "");
  }
}
