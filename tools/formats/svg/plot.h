// SPDX-License-Identifier: ISC

// Draws inputs and outputs against time, as SVG that reads well on light and dark pages.

#ifndef DEZIP_FORMATS_SVG_PLOT_H
#define DEZIP_FORMATS_SVG_PLOT_H

#include "formats/svg/trace.h"

#include <stddef.h>
#include <stdio.h>

enum {
  MAX_PANELS = 100,
};

typedef struct {
  char* title;       ///< Any UTF-8 without control characters
  Trace input;       ///< Seconds and values; at least one vertex
  Trace output;      ///< Likewise
  double start, end; ///< The seconds that it shows, or both 0 for those of the whole plot
} PlotPanel;

/// A stretch of time to shade, in seconds.
typedef struct {
  double start, end;
} PlotMark;

typedef struct {
  const char* caption; ///< What the legend says of the output
  PlotPanel* panels;
  size_t n_panels;
  size_t n_compared; ///< So many panels in a row are small, and share a scale; or 1
  double seconds;    ///< By when all has come to rest; more than 0
} Plot;

/// Frees the panels' titles and traces as it goes.
void
plot_write(const Plot* plot, FILE* stream);

/// Also names the input, and shades `marks`, which are in order, in every panel.
void
plot_write_marked(const Plot* plot,
                  const char* input_caption,
                  const PlotMark* marks,
                  size_t n_marks,
                  FILE* stream);

#endif
