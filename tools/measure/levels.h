// SPDX-License-Identifier: ISC

/* Tells whether two signals are the same music, by their levels over 10 ms, taken every 5 ms.

   A signal is given in blocks of any length, and four bytes are kept for each step of 5 ms. The two
   may differ in rate and in length; outside its length a signal is silent. */

#ifndef DEZIP_MEASURE_LEVELS_H
#define DEZIP_MEASURE_LEVELS_H

#include <glib.h>

#include <stddef.h>
#include <stdint.h>

enum {
  STEPS_PER_SECOND = 200,
};

/// Of one channel.
typedef struct {
  uint32_t rate; ///< At least STEPS_PER_SECOND
  uint64_t n_frames;
  double energy;  ///< The sum of all squares
  GArray* powers; ///< Floats: the mean square of each step
} Levels;

Levels
levels_new(uint32_t rate);

void
levels_clear(Levels* levels);

/// The samples must be finite.
void
levels_add(Levels* levels, const float* samples, size_t n_frames);

/// Returns the first frame of a step.
uint64_t
step_start(uint32_t rate, uint64_t step);

/// Returns the mean square of the 10 ms that start at `step`.
double
levels_power(const Levels* levels, int64_t step);

/// Returns the mean square of all the channels, over their whole length.
double
levels_mean(const Levels* channels, size_t n_channels);

/// Returns the power under which nothing counts: 30 dB under `mean`, but above 16-bit dither.
double
levels_floor(double mean);

/** Returns the dB by which `copy` leaves, at `step`, the span of the original's levels from 15 ms
    before to 5 ms after. It is negative where the copy is quieter. */
double
levels_stray(const Levels* original, const Levels* copy, int64_t step, double floor_power);

#endif
