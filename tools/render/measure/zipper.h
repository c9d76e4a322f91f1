// SPDX-License-Identifier: ISC

/* The zipper figure: how much noise a moving control adds to a tone.

   Send zipper_tone() through an effect in blocks of ZIPPER_BLOCK frames, set the control to
   zipper_sweep() at the start of each block, and give the result to zipper_measure(). */

#ifndef DEZIP_RENDER_MEASURE_ZIPPER_H
#define DEZIP_RENDER_MEASURE_ZIPPER_H

#include <stddef.h>

enum {
  ZIPPER_RATE = 48000,
  ZIPPER_BLOCK = 1024,
  ZIPPER_N_FRAMES = 2 * ZIPPER_RATE,
};

/// Writes a 1 kHz sine with a peak of 0.5.
void
zipper_tone(float* out, size_t n_frames);

/// Returns the control at `frame`: a 2 Hz sine between `low` and `high`, rising from the middle.
double
zipper_sweep(size_t frame, double low, double high);

/** Returns the power more than 200 Hz from 1 kHz over the total, in dB.

    It drops the first 0.5 s and applies a Kaiser window with beta 20. The result is NaN if less
    than 0.1 s is left, if that is silent or not finite, or if memory runs out. Time grows with the
    square of `n_frames`, so keep to a few seconds. Not real-time safe. */
double
zipper_measure(const float* samples, size_t n_frames);

#endif
