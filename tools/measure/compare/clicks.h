// SPDX-License-Identifier: ISC

/* Finds the clicks that one signal has and another lacks.

   A click has much treble for a moment, and music has less the higher one looks. So the signal
   passes a chain of high-pass filters, and the peak after each is kept for every step of 5 ms. */

#ifndef DEZIP_MEASURE_COMPARE_CLICKS_H
#define DEZIP_MEASURE_COMPARE_CLICKS_H

#include <glib.h>

#include <stddef.h>
#include <stdint.h>

enum {
  N_LOW_PASSES = 2,
  N_BANDS = 3,
};

typedef struct {
  double b0, b1, a1, a2; ///< b2 equals b0
  double z1, z2;
} Biquad;

/// Of one channel.
typedef struct {
  uint32_t rate;
  uint64_t n_frames;
  Biquad low_passes[N_LOW_PASSES];
  Biquad high_passes[N_BANDS];
  GArray* peaks; ///< N_BANDS of int16_t for each step, in tenths of a dB above silence
} Clicks;

/// `lower_rate` is that of the two signals to be compared, so that both get the same bands.
Clicks
clicks_new(uint32_t rate, uint32_t lower_rate);

void
clicks_clear(Clicks* clicks);

/// The samples must be finite.
void
clicks_add(Clicks* clicks, const float* samples, size_t n_frames);

/// Returns the peak of a step in a band, in dBFS.
double
clicks_peak(const Clicks* clicks, size_t band, int64_t step);

/** Returns the lowest band in which `copy` has a new click at `step`, or N_BANDS for none.

    Peaks under `floor_db` do not count. */
size_t
clicks_find_new(const Clicks* original, const Clicks* copy, int64_t step, double floor_db);

#endif
