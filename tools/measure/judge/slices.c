// SPDX-License-Identifier: ISC

#include "measure/judge/slices.h"

#include <glib.h>

#include <math.h>

enum {
  FIRST_SLICE = 64,

  /** A plugin reads all of its ports in each run. So that a large one does not take many times its
      own length to export, it gets a frame in each slice for every so many of them. */
  PORTS_PER_FRAME = 64,
};

// The live budget: a multiple of the plugin's own load, or a share of a core, whichever is more
static const double budget_factor = 3.0;
static const double budget_share = 0.05;

static const double slack_db = 2.0;     ///< What a longer slice may lose against the quietest
static const double silent_db = -125.0; ///< Less is not worth a shorter slice

uint32_t
slices_shortest(const Trial* trial, uint32_t least)
{
  const uint32_t block = trial->subject->conditions.block;
  const uint32_t by_size = trial->subject->plugin->n_ports / PORTS_PER_FRAME;
  while (least < block &&
         (trial->rule.is_whole || least < trial->rule.shortest || 2 * least <= by_size)) {
    least *= 2;
  }
  return least;
}

Outcome
slices_try(const Trial* trial, const Reading* reading, uint32_t slice)
{
  g_autofree Sound* sound = probe_play(trial, reading->probe, slice);
  const double figure = reading_figure(trial, reading, sound);
  const bool is_intact =
    sound->power <= 4.0 * reading->power && sound->power >= reading->power / 4.0 && !isnan(figure);
  const double least_claim = fmin(reading->floor_db, reading->before_db);
  return (Outcome){slice, is_intact ? fmax(figure, least_claim) : (double)INFINITY, sound->load};
}

/// Doubles the slice up to `limit`, for as long as that leaves it within the slack of `quietest`.
static Outcome
lengthen(const Trial* trial, const Reading* reading, Outcome best, double quietest, uint32_t limit)
{
  while (best.slice * 2 <= limit) {
    const Outcome next = slices_try(trial, reading, best.slice * 2);
    if (next.after_db > quietest + slack_db) {
      break;
    }
    quietest = fmin(quietest, next.after_db);
    best = next;
  }
  return best;
}

/* Short slices take longest to try, so the search goes down in quarters until they gain no more.
   A staircase's noise halves with its steps: where a quarter has gained 11 dB, a half would not do.
 */
Outcome
slices_search(const Trial* trial, const Reading* reading)
{
  const uint32_t block = trial->subject->conditions.block;
  const uint32_t shortest = slices_shortest(trial, 1);
  const double enough_db = fmax(reading->floor_db + slack_db, silent_db);
  Outcome best = slices_try(trial, reading, MAX(MIN(FIRST_SLICE, block / 4), shortest));
  uint32_t limit = block;

  while (best.slice > shortest && best.after_db > enough_db) {
    const Outcome next = slices_try(trial, reading, MAX(best.slice / 4, shortest));
    if (!(next.after_db < best.after_db - slack_db)) {
      return lengthen(trial, reading, best, fmin(best.after_db, next.after_db), limit);
    }
    limit = best.after_db - next.after_db > 11.0 ? next.slice : best.slice / 2;
    best = next;
  }
  return lengthen(trial, reading, best, best.after_db, limit);
}

// What slices add to the load goes with their number.
void
slices_adopt(const Trial* trial, Outcome outcome, double bare_load)
{
  ControlPlan* const plan = &trial->finding->plan;
  const uint32_t block = trial->subject->conditions.block;
  const double room = fmax(budget_factor * bare_load, budget_share) - bare_load;
  double added = outcome.slice < block ? fmax(outcome.load - bare_load, 0.0) : 0.0;
  uint32_t live_slice = outcome.slice;
  for (; added > room && live_slice < SLICE_MAX_SIZE; live_slice *= 2) {
    added /= 2.0;
  }

  plan->slice = trial_plan(trial, outcome.slice).slice;
  plan->live_slice = live_slice > outcome.slice ? live_slice : 0;
  plan->cost = 5 * (uint32_t)lround(20.0 * fmin(added / room, 1.0));
  trial->finding->load = bare_load + added;
}
