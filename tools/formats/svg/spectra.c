// SPDX-License-Identifier: ISC

#include "formats/svg/spectra.h"

#include "formats/svg/axis.h"
#include "formats/svg/style.h"

#include <math.h>

/// Sizes in pixels
enum {
  LEFT = 70,
  AXES_WIDTH = SVG_WIDTH - LEFT - 20,
  AXES_HEIGHT = 200,
  TITLE_HEIGHT = 30,
  PANEL_HEIGHT = TITLE_HEIGHT + AXES_HEIGHT + 26,
  LEGEND_WIDTH = 140,
};

static const double lowest_hz = 50.0;
static const double lowest_db = -180.0;

static Axis
level_axis(void)
{
  return axis_new(lowest_db, 0.0, AXES_HEIGHT, 0.0, 20.0);
}

/// Returns the place of a frequency, on a scale of octaves.
static double
place_of(const Spectra* plot, double hz)
{
  return round(AXES_WIDTH * log(hz / lowest_hz) / log(plot->rate / 2.0 / lowest_hz));
}

static void
put_axes(const Spectra* plot)
{
  static const int ticks_hz[] = {50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000};
  const Axis y = level_axis();
  FILE* const stream = plot->stream;

  for (int i = 0; axis_tick(&y, i) <= y.high; ++i) {
    char label[40];
    axis_label(&y, axis_tick(&y, i), label, sizeof(label));
    const double place = round(axis_place(&y, axis_tick(&y, i)));
    fprintf(stream,
            "<path " SVG_GRID_STYLE " d=\"M0 %gH%d\"/>"
            "<text x=\"-7\" y=\"%g\" text-anchor=\"end\">%s dB</text>\n",
            place, AXES_WIDTH, place + 4.0, label);
  }
  for (size_t i = 0; i < sizeof(ticks_hz) / sizeof(ticks_hz[0]); ++i) {
    const int hz = ticks_hz[i];
    fprintf(stream,
            "<path " SVG_GRID_STYLE " d=\"M%g 0V%d\"/>"
            "<text x=\"%g\" y=\"%d\" text-anchor=\"middle\">%d %sHz</text>\n",
            place_of(plot, hz), AXES_HEIGHT, place_of(plot, hz), AXES_HEIGHT + 17,
            hz < 1000 ? hz : hz / 1000, hz < 1000 ? "" : "k");
  }
}

/// Each column of pixels shows its highest bin, so that no narrow peak is lost.
static void
put_line(const Spectra* plot, SpectrumLine line, const char* style, int legend_left)
{
  fprintf(plot->stream, "<path %s d=\"M%d -11h16\"/><text x=\"%d\" y=\"-7\">", style, legend_left,
          legend_left + 22);
  svg_put_text(plot->stream, line.legend, LEGEND_WIDTH);
  fprintf(plot->stream, "</text>\n<polyline %s points=\"", style);

  const Axis y = level_axis();
  const double bin_hz = plot->rate / 2.0 / (double)(plot->n_bins - 1);
  double peak = 0.0;
  for (size_t bin = (size_t)(lowest_hz / bin_hz); bin < plot->n_bins; ++bin) {
    const double x = place_of(plot, (double)bin * bin_hz);
    peak = fmax(peak, line.levels[bin]);
    if (bin + 1 == plot->n_bins || place_of(plot, (double)(bin + 1) * bin_hz) > x) {
      fprintf(plot->stream, "%g,%.1f ", x, axis_place(&y, fmax(10.0 * log10(peak), lowest_db)));
      peak = 0.0;
    }
  }
  fputs("\"/>\n", plot->stream);
}

Spectra
spectra_begin(FILE* stream, size_t n_panels, size_t n_bins, double rate)
{
  svg_begin(stream, (double)(n_panels ? n_panels * PANEL_HEIGHT : TITLE_HEIGHT),
            "Spectra before and after smoothing");
  return (Spectra){stream, 0, n_bins, rate};
}

void
spectra_add(Spectra* plot, const char* title, SpectrumLine before, SpectrumLine after)
{
  fprintf(plot->stream, "<g transform=\"translate(%d %zu)\">\n<text y=\"-7\" font-weight=\"600\">",
          LEFT, TITLE_HEIGHT + plot->n_drawn++ * PANEL_HEIGHT);
  svg_put_text(plot->stream, title, AXES_WIDTH - 2 * LEGEND_WIDTH);
  fputs("</text>\n", plot->stream);
  put_axes(plot);
  put_line(plot, before, "class=\"before\" fill=\"none\" stroke=\"" SVG_INPUT_COLOUR "\"",
           AXES_WIDTH - 2 * LEGEND_WIDTH);
  put_line(plot, after, "class=\"after\" fill=\"none\" stroke=\"" SVG_OUTPUT_COLOUR "\"",
           AXES_WIDTH - LEGEND_WIDTH);
  fputs("</g>\n", plot->stream);
}

void
spectra_end(const Spectra* plot)
{
  fputs("</svg>\n", plot->stream);
}
