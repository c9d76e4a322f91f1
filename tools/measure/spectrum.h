// SPDX-License-Identifier: ISC

// Power spectra of signals of one length.

#ifndef DEZIP_MEASURE_SPECTRUM_H
#define DEZIP_MEASURE_SPECTRUM_H

#include <stddef.h>

typedef struct {
  size_t n_frames;
  size_t n_bins;  ///< From 0 Hz to half the rate
  double* window; ///< Its squares add up to 1
  double* bins;   ///< Of the last signal; they add up to its mean square under the window
  struct kiss_fftr_state* fft;
} Spectrum;

/** The window is Kaiser's, with beta 20, and so weighs the middle fifth most.

    `n_frames` is even, and is transformed quickly if its prime factors are small. */
void
spectrum_init(Spectrum* spectrum, size_t n_frames);

/// Gives it a window that is flat, but for a smooth taper of `n_taper` frames at each end.
void
spectrum_flatten(const Spectrum* spectrum, size_t n_taper);

void
spectrum_clear(Spectrum* spectrum);

/// Fills `bins`. Rounding leaves noise at about 135 dB under the signal.
void
spectrum_analyse(const Spectrum* spectrum, const float* samples);

#endif
