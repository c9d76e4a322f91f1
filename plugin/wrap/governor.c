// SPDX-License-Identifier: ISC

#include "wrap/governor.h"

#include <math.h>
#include <time.h>

#define MAX_LOAD 0.25  ///< What slicing may add to the original's own
#define LATE_LOAD 0.75 ///< At this pace a block leaves the host's other work too little time
#define CHEAP_SECONDS 0.5

enum {
  COSTLY_SCORE = 2,
  TRIP_SCORE = 3 * COSTLY_SCORE, ///< Three costly blocks in a row, or more than one in three
  LONGEST_SLICE = 1 << 20,
};

static double
now(void)
{
  struct timespec time = {0};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void
governor_begin(Governor* governor, uint32_t n_frames)
{
  governor->n_frames = n_frames;
  governor->start = governor->checked = now();
  governor->n_checked = 0;
  governor->was_slow = governor->is_late = false;
}

bool
governor_is_late(Governor* governor, uint32_t n_done)
{
  // Being preempted, or a burst of work such as an FFT, makes one stretch slow but not the next.
  const double time = now();
  const bool is_slow =
    (time - governor->checked) * governor->rate > LATE_LOAD * (n_done - governor->n_checked);
  governor->is_late = is_slow && governor->was_slow &&
                      (time - governor->start) * governor->rate > MAX_LOAD * governor->n_frames;
  governor->was_slow = is_slow;
  governor->checked = time;
  governor->n_checked = n_done;
  return governor->is_late;
}

/// The cost of slicing goes with the number of runs, so this aims at half of the limit.
static void
lengthen(Governor* self, double mean_slice, double load)
{
  uint32_t size = 2 * (self->least_slice ? self->least_slice : 1);
  while (size < mean_slice * load / (MAX_LOAD / 2.0) && size < LONGEST_SLICE) {
    size *= 2;
  }

  // A size past the block's would take longer to come back from, and save no more.
  while (size / 2 >= self->n_frames && size > 2) {
    size /= 2;
  }
  self->least_slice = size;
  self->score = 0;
}

void
governor_end(Governor* governor, uint32_t n_runs, bool is_moving)
{
  // Of a block that ran late, only the part that was sliced tells what slices cost.
  const double end = governor->is_late ? governor->checked : now();
  const double n_frames = governor->is_late ? governor->n_checked : governor->n_frames;
  const double total = (end - governor->start) * governor->rate / n_frames;
  if (n_runs == 1) {
    governor->whole_loads[1] = governor->whole_loads[0];
    governor->whole_loads[0] = total;
  }
  if (!is_moving) {
    return;
  }

  // The lesser of two, since any one block may have been preempted.
  const double own = fmin(governor->whole_loads[0], governor->whole_loads[1]);
  const double load = n_runs == 1 ? 0.0 : total - own;
  if (load > MAX_LOAD) {
    governor->score += COSTLY_SCORE;
  } else if (governor->score && n_runs > 1) {
    --governor->score;
  }
  if (governor->score >= TRIP_SCORE) {
    lengthen(governor, n_frames / (n_runs - governor->is_late), load);
  }

  governor->n_cheap = load < MAX_LOAD / 4.0 ? governor->n_cheap + governor->n_frames : 0;
  if ((double)governor->n_cheap > CHEAP_SECONDS * governor->rate) {
    governor->least_slice /= 2;
    governor->n_cheap = 0;
  }
}
