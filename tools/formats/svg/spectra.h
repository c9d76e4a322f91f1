// SPDX-License-Identifier: ISC

// Draws pairs of spectra, a panel for each, as SVG that reads well on light and dark pages.

#ifndef DEZIP_FORMATS_SVG_SPECTRA_H
#define DEZIP_FORMATS_SVG_SPECTRA_H

#include <stddef.h>
#include <stdio.h>

typedef struct {
  const char* legend;
  const double* levels; ///< Of each bin from 0 Hz to half the rate, as shares of the whole power
} SpectrumLine;

typedef struct {
  FILE* stream;
  size_t n_drawn;
  size_t n_bins;
  double rate;
} Spectra;

Spectra
spectra_begin(FILE* stream, size_t n_panels, size_t n_bins, double rate);

/// Text is any UTF-8 without control characters.
void
spectra_add(Spectra* plot, const char* title, SpectrumLine before, SpectrumLine after);

void
spectra_end(const Spectra* plot);

#endif
