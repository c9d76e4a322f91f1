// SPDX-License-Identifier: ISC

/* The zipper figure: how much noise a moving control adds to a tone.

   Send zipper_tone() through an effect in blocks of ZIPPER_BLOCK frames, set the control to
   zipper_sweep() at the start of each block, and give the result to zipper_measure(). */

#ifndef DEZIP_MEASURE_ZIPPER_H
#define DEZIP_MEASURE_ZIPPER_H

#include "measure/spectrum.h"

#include <stddef.h>

enum {
  ZIPPER_RATE = 48000,
  ZIPPER_BLOCK = 1024,
  ZIPPER_N_FRAMES = 2 * ZIPPER_RATE,
  ZIPPER_N_DROPPED = ZIPPER_RATE / 2,
  ZIPPER_TONE_HZ = 1000,
  ZIPPER_MAX_PARTIALS = 24,
};

/// The frequencies that are signal. Noise is what lies more than 200 Hz from all of them.
typedef struct {
  double hz[ZIPPER_MAX_PARTIALS];
  size_t count;
} ZipperPartials;

/// Mean squares. Those of several channels or takes may be added up.
typedef struct {
  double noise, total;
} ZipperPower;

/// Writes a 1 kHz sine with a peak of 0.5.
void
zipper_tone(float* out, size_t n_frames);

/// Returns the control at `frame`: a 2 Hz sine between `low` and `high`, rising from the middle.
double
zipper_sweep(size_t frame, double low, double high);

// These two read the samples after the first ZIPPER_N_DROPPED, as many as `spectrum` takes.

/// Returns the strongest partials of a steady sound that is not the tone, such as a held note.
ZipperPartials
zipper_find_partials(const Spectrum* spectrum, const float* samples);

/// Without `partials`, the signal is the tone.
void
zipper_add_power(ZipperPower* power,
                 const Spectrum* spectrum,
                 const float* samples,
                 const ZipperPartials* partials);

/// Returns the noise over the total in dB, or NaN for silence.
double
zipper_figure(ZipperPower power);

/** Returns the power more than 200 Hz from 1 kHz over the total, in dB.

    It drops the first 0.5 s and applies a Kaiser window with beta 20. The result is NaN if less
    than 0.1 s is left, or if that is silent or not finite. Not real-time safe. */
double
zipper_measure(const float* samples, size_t n_frames);

#endif
