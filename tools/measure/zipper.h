// SPDX-License-Identifier: ISC

/* The zipper figure: how much noise a moving control adds to a tone.

   Send zipper_tone() through an effect in blocks of ZIPPER_BLOCK frames, set the control to
   zipper_sweep() at the start of each block, and give the result to zipper_measure(). */

#ifndef DEZIP_MEASURE_ZIPPER_H
#define DEZIP_MEASURE_ZIPPER_H

#include "measure/spectrum.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  ZIPPER_RATE = 48000,
  ZIPPER_BLOCK = 1024,
  ZIPPER_N_FRAMES = 2 * ZIPPER_RATE,
  ZIPPER_N_DROPPED = ZIPPER_RATE / 2,
  ZIPPER_TONE_HZ = 1000,
  ZIPPER_SWEEP_HZ = 2,
  ZIPPER_BAND_HZ = 200,
  ZIPPER_MAX_PARTIALS = 48,
};

/// The frequencies that are signal. Noise is what lies more than `band_hz` from all of them.
typedef struct {
  double rate;
  double band_hz;
  uint32_t period;    ///< Frames in a cycle of the tone, or 0 if there is none
  bool has_harmonics; ///< The tone's harmonics are signal too
  double partials_hz[ZIPPER_MAX_PARTIALS];
  size_t n_partials;
} ZipperMask;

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

/// Adds the 24 strongest partials of a steady sound that is no tone, such as a held note.
void
zipper_mask_partials(ZipperMask* mask, const Spectrum* spectrum, const float* samples);

/// Reads as many samples as `spectrum` takes.
void
zipper_add_power(ZipperPower* power,
                 const Spectrum* spectrum,
                 const float* samples,
                 const ZipperMask* mask);

/// Returns the noise over the total in dB, or NaN for silence.
double
zipper_figure(ZipperPower power);

/** Returns the power more than 200 Hz from 1 kHz over the total, in dB.

    It drops the first 0.5 s and applies a Kaiser window with beta 20. The result is NaN if less
    than 0.1 s is left, or if that is silent or not finite. Not real-time safe. */
double
zipper_measure(const float* samples, size_t n_frames);

#endif
