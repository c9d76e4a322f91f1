// SPDX-License-Identifier: ISC

#include "measure/nudge.h"

#include <glib.h>

#include <math.h>

static const double step = 1e-4;
static const double max_change = 1e-5; ///< −40 dB for the 50 ms of the move, over a short take
static const double leeway = 1.5;      ///< Over the bare step's change, which in a delay is large

static double
change_of(Sweep sweep, uint32_t slice, const Sound* still)
{
  g_autofree Sound* sound = g_new(Sound, 1);
  sweep.depth = step;
  sweep.slice = slice;
  sweep_play(&sweep, sound);
  return sound_difference(sound, still);
}

uint32_t
nudge_find_harmless_slice(Sweep sweep, uint32_t slice)
{
  sweep.shape = SWEEP_STEP;
  sweep.n_blocks = SWEEP_N_SHORT_BLOCKS;
  sweep.depth = 0.0;
  sweep.slice = 0;
  g_autofree Sound* still = g_new(Sound, 1);
  sweep_play(&sweep, still);

  for (double bare_change = (double)NAN; slice <= ZIPPER_BLOCK; slice *= 2) {
    const double change = change_of(sweep, slice, still);
    if (change <= max_change) {
      return slice;
    }

    bare_change = isnan(bare_change) ? change_of(sweep, 0, still) : bare_change;
    if (change <= max_change + leeway * bare_change) {
      return slice;
    }
  }
  return 0;
}
