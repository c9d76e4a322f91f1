// SPDX-License-Identifier: ISC

#include "formats/svg/plot.h"

#include "formats/svg/axis.h"
#include "formats/svg/style.h"

#include <glib.h>

#include <assert.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/// Sizes in pixels
enum {
  MARGIN = 14,
  LEGEND_HEIGHT = 12,
  TITLE_HEIGHT = 30,
  TICKS_HEIGHT = 22,
  GAP = 16,
};

enum {
  MAX_COLUMNS = 5,
  MAX_CAPTION = 50, ///< Characters
};

static const double overrun = 1.04;  ///< The time axis goes on a little, to show the rest
static const double tolerance = 0.1; ///< Pixels by which a line may be off

typedef struct {
  size_t n_columns;
  size_t n_rows; ///< For each set of compared panels
  double left;
  double width, height; ///< Of a panel's axes
} Grid;

static Grid
find_grid(const Plot* plot, double left)
{
  Grid grid = {.n_rows = (plot->n_compared + MAX_COLUMNS - 1) / MAX_COLUMNS, .left = left};
  grid.n_columns = (plot->n_compared + grid.n_rows - 1) / grid.n_rows;
  grid.width = (SVG_WIDTH - left - MARGIN + GAP) / (double)grid.n_columns - GAP;
  grid.height = plot->n_panels == 1 ? 220.0 : 130.0;
  return grid;
}

static double
row_top(const Grid* grid, size_t row)
{
  return LEGEND_HEIGHT + TITLE_HEIGHT + (double)row * (TITLE_HEIGHT + grid->height + TICKS_HEIGHT);
}

/// Returns the axis that the panel shares with those compared with it, with its top at 0.
static Axis
value_axis(const Plot* plot, size_t panel, double height)
{
  double low = INFINITY;
  double high = -INFINITY;
  const PlotPanel* const first = plot->panels + panel - panel % plot->n_compared;
  for (size_t i = 0; i < plot->n_compared; ++i) {
    trace_widen(&first[i].input, &low, &high);
    trace_widen(&first[i].output, &low, &high);
  }

  const double pad = high > low ? (high - low) * 0.06 : fmax(fabs(low) * 0.1, 1.0);
  return axis_new(low - pad, high + pad, height, 0.0, 24.0);
}

/// Returns the room that the longest label of any value needs.
static double
find_left(const Plot* plot)
{
  size_t longest = 0;
  for (size_t panel = 0; panel < plot->n_panels; panel += plot->n_compared) {
    const Axis axis = value_axis(plot, panel, find_grid(plot, 0.0).height);
    for (int i = 0; axis_tick(&axis, i) <= axis.high; ++i) {
      char label[40];
      axis_label(&axis, axis_tick(&axis, i), label, sizeof(label));
      longest = strlen(label) > longest ? strlen(label) : longest;
    }
  }
  return (double)(MARGIN + longest * SVG_CHARACTER_WIDTH);
}

static double
to_tenths(double pixels)
{
  return round(pixels * 10.0) / 10.0 + 0.0;
}

static void
put_axes(FILE* stream, const Axis* x, const Axis* y, bool labels_values)
{
  char label[40];
  fputs("<path " SVG_GRID_STYLE " d=\"", stream);
  for (int i = 0; axis_tick(y, i) <= y->high; ++i) {
    fprintf(stream, "M0 %gH%g", to_tenths(axis_place(y, axis_tick(y, i))), to_tenths(x->end));
  }

  fprintf(stream, "\"/>\n<path stroke=\"" SVG_TEXT_COLOUR "\" d=\"M0 %gH%g", y->start,
          to_tenths(x->end));
  for (int i = 0; axis_tick(x, i) <= x->high; ++i) {
    fprintf(stream, "M%g %gv4", to_tenths(axis_place(x, axis_tick(x, i))), y->start);
  }

  fputs("\"/>\n<g text-anchor=\"middle\">", stream);
  for (int i = 0; axis_tick(x, i) <= x->high; ++i) {
    axis_label(x, axis_tick(x, i), label, sizeof(label));
    const double place = axis_place(x, axis_tick(x, i));
    if (place + (double)strlen(label) * SVG_CHARACTER_WIDTH / 2.0 <= x->end + GAP / 2.0) {
      fprintf(stream, "<text x=\"%g\" y=\"%g\">%s</text>", to_tenths(place), y->start + 17.0,
              label);
    }
  }

  fputs("</g>\n<g text-anchor=\"end\">", stream);
  for (int i = 0; labels_values && axis_tick(y, i) <= y->high; ++i) {
    axis_label(y, axis_tick(y, i), label, sizeof(label));
    fprintf(stream, "<text x=\"-7\" y=\"%g\">%s</text>",
            to_tenths(axis_place(y, axis_tick(y, i)) + 4.0), label);
  }
  fputs("</g>\n", stream);
}

static void
put_trace(FILE* stream, Trace* trace, const Axis* x, const Axis* y, const char* style)
{
  trace_simplify(trace, tolerance * (x->high - x->low) / x->end,
                 tolerance * (y->high - y->low) / y->start);
  fprintf(stream, "<polyline %s points=\"", style);
  for (size_t i = 0; i < trace->n_vertices; ++i) {
    fprintf(stream, "%s%g,%g", i ? " " : "", to_tenths(axis_place(x, trace->vertices[i].x)),
            to_tenths(axis_place(y, trace->vertices[i].y)));
  }
  fputs("\"/>\n", stream);
}

static const char input_style[] =
  "class=\"input\" fill=\"none\" stroke=\"" SVG_INPUT_COLOUR "\" stroke-width=\"1.25\"";
static const char output_style[] =
  "class=\"output\" fill=\"none\" stroke=\"" SVG_OUTPUT_COLOUR "\" stroke-width=\"2.25\"";

/// Each mark is at least two pixels wide, and those that touch are joined.
static void
put_marks(FILE* stream, const PlotMark* marks, size_t n_marks, const Axis* x, const Axis* y)
{
  for (size_t i = 0; i < n_marks;) {
    const double left = axis_place(x, marks[i].start) - 1.0;
    double right = left;
    for (; i < n_marks && axis_place(x, marks[i].start) - 1.0 <= right; ++i) {
      right = axis_place(x, marks[i].end) + 1.0;
    }
    if (right > 0.0 && left < x->end) {
      fprintf(stream,
              "<path class=\"mark\" fill=\"" SVG_MARK_COLOUR "\" fill-opacity=\".3\" "
              "d=\"M%g 0H%gV%gH%gz\"/>\n",
              to_tenths(fmax(left, 0.0)), to_tenths(fmin(right, x->end)), y->start,
              to_tenths(fmax(left, 0.0)));
    }
  }
}

static void
put_panel(FILE* stream,
          const Plot* plot,
          const Grid* grid,
          size_t index,
          const PlotMark* marks,
          size_t n_marks)
{
  PlotPanel* const panel = &plot->panels[index];
  const size_t place = index % plot->n_compared;
  const size_t row = index / plot->n_compared * grid->n_rows + place / grid->n_columns;
  const size_t column = place % grid->n_columns;
  const Axis x =
    axis_new(panel->start, panel->end, 0.0, grid->width, grid->n_columns > 2 ? 34.0 : 56.0);
  const Axis y = value_axis(plot, index, grid->height);

  fprintf(stream, "<g transform=\"translate(%g %g)\">\n<text y=\"-7\" font-weight=\"600\">",
          round(grid->left + (double)column * (grid->width + GAP)), row_top(grid, row));
  svg_put_text(stream, panel->title, grid->width);
  fputs("</text>\n", stream);
  put_axes(stream, &x, &y, column == 0);
  put_marks(stream, marks, n_marks, &x, &y);
  put_trace(stream, &panel->input, &x, &y, input_style);
  put_trace(stream, &panel->output, &x, &y, output_style);
  fputs("</g>\n", stream);
}

static size_t
caption_width(const char* caption)
{
  return MIN((size_t)g_utf8_strlen(caption, -1), MAX_CAPTION) * SVG_CHARACTER_WIDTH;
}

static void
put_legend(FILE* stream, const char* input_caption, const char* caption)
{
  const size_t second = 41 + caption_width(input_caption);
  fprintf(stream, "<g transform=\"translate(%zu 14)\">\n<path %s d=\"M0 -4h20\"/><text x=\"26\">",
          SVG_WIDTH - second - 26 - MARGIN - caption_width(caption), input_style);
  svg_put_text(stream, input_caption, (double)caption_width(input_caption));
  fprintf(stream, "</text>\n<path %s d=\"M%zu -4h20\"/><text x=\"%zu\">", output_style, second,
          second + 26);
  svg_put_text(stream, caption, (double)caption_width(caption));
  fputs("</text>\n</g>\n", stream);
}

void
plot_write(const Plot* plot, FILE* stream)
{
  plot_write_marked(plot, "input", NULL, 0, stream);
}

void
plot_write_marked(const Plot* plot,
                  const char* input_caption,
                  const PlotMark* marks,
                  size_t n_marks,
                  FILE* stream)
{
  assert(plot->n_compared);
  for (PlotPanel* panel = plot->panels; panel < plot->panels + plot->n_panels; ++panel) {
    if (panel->end <= 0.0) {
      panel->end = plot->seconds * overrun;
      trace_end_at(&panel->input, panel->end);
      trace_end_at(&panel->output, panel->end);
    }
  }

  const Grid grid = find_grid(plot, find_left(plot));
  const size_t n_rows = plot->n_panels / plot->n_compared * grid.n_rows;
  const double height = row_top(&grid, n_rows) - TITLE_HEIGHT + 18.0;

  svg_begin(stream, height, "Input and output against time");
  put_legend(stream, input_caption, plot->caption);
  for (size_t i = 0; i < plot->n_panels; ++i) {
    put_panel(stream, plot, &grid, i, marks, n_marks);
  }
  fprintf(stream, "<text x=\"%g\" y=\"%g\" text-anchor=\"middle\">time (s)</text>\n</svg>\n",
          (grid.left + SVG_WIDTH - MARGIN) / 2.0, height - 5.0);

  for (size_t i = 0; i < plot->n_panels; ++i) {
    free(plot->panels[i].title);
    trace_clear(&plot->panels[i].input);
    trace_clear(&plot->panels[i].output);
  }
}
