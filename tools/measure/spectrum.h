// SPDX-License-Identifier: ISC

// Power spectra of signals of one length, through a Kaiser window with beta 20.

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

/// `n_frames` is even, and is transformed quickly if its prime factors are small.
void
spectrum_init(Spectrum* spectrum, size_t n_frames);

void
spectrum_clear(Spectrum* spectrum);

/// Fills `bins`. Rounding leaves noise at about 135 dB under the signal.
void
spectrum_analyse(const Spectrum* spectrum, const float* samples);

#endif
