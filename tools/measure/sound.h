// SPDX-License-Identifier: ISC

// What a plugin gave out in one take.

#ifndef DEZIP_MEASURE_SOUND_H
#define DEZIP_MEASURE_SOUND_H

#include "measure/zipper.h"

#include <stdbool.h>
#include <stdint.h>

enum {
  SOUND_N_CHANNELS = 2, ///< Further outputs are mixed into these in turn
  SOUND_MAX_BLOCKS = (ZIPPER_N_FRAMES + ZIPPER_BLOCK - 1) / ZIPPER_BLOCK,
};

typedef struct {
  float samples[SOUND_N_CHANNELS][SOUND_MAX_BLOCKS * ZIPPER_BLOCK];
  uint32_t n_frames;
  double power;         ///< The sum of the squares of all samples; not finite if one is not
  double load;          ///< The share of a core; NaN for under 24 blocks
  bool changes_latency; ///< The reported latency changed after the first blocks
} Sound;

/// Returns the power of the difference over that of `reference`: infinite if either is not finite.
double
sound_difference(const Sound* sound, const Sound* reference);

/// Whether `sound` is finite, and its power within this factor of the reference's.
bool
sound_keeps_level(const Sound* sound, const Sound* reference, double factor);

#endif
