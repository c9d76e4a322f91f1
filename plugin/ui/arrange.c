// SPDX-License-Identifier: ISC

/* From the top: the header; the main controls beside the plots; the modes; the groups' panels, in
   as many lines as they need; and the help. In a panel, each dial and each choice has a column,
   and the other widgets are rows, in a table to the right of those. */

#include "ui/arrange.h"

#include <math.h>

enum {
  MARGIN = 10,
  GAP = 8,
  HEADER_HEIGHT = 46,
  HELP_HEIGHT = 42,
  PLOT_HEIGHT = 252,
  MODES_HEIGHT = 74,
  PANEL_HEIGHT = 136,
  MAIN_WIDTH = 190,      ///< For one main control
  MORE_MAIN_WIDTH = 55,  ///< For each further one
  MAIN_DIAL_EXCESS = 56, ///< By how much a main dial, with name and value, is higher than wide
  DIAL_WIDTH = 80,
  CHOICE_WIDTH = 120,
  ROW_WIDTH = 156,
  ROW_HEIGHT = 23,
  ROW_PITCH = 26,
  MAX_ROWS = 4,
};

/// Returns the width of a widget that has a column to itself, and 0 for a row.
static double
column_width(const Widget* widget)
{
  if (widget->kind == WIDGET_DIAL) {
    return DIAL_WIDTH;
  }
  return widget->kind == WIDGET_CHOICE ? CHOICE_WIDTH : 0.0;
}

static int
count_rows(const Form* form, int panel)
{
  int n_rows = 0;
  for (int i = 0; i < form->n_widgets; ++i) {
    n_rows += form->widgets[i].panel == panel && column_width(&form->widgets[i]) == 0.0;
  }
  return n_rows;
}

static int
divide_up(int n, int divisor)
{
  return (n + divisor - 1) / divisor;
}

/// Returns the least width of a panel's columns, each with a gap.
static double
content_width(const Form* form, int panel)
{
  double width = divide_up(count_rows(form, panel), MAX_ROWS) * (ROW_WIDTH + GAP);
  for (int i = 0; i < form->n_widgets; ++i) {
    if (form->widgets[i].panel == panel && column_width(&form->widgets[i]) > 0.0) {
      width += column_width(&form->widgets[i]) + GAP;
    }
  }
  return width;
}

/// Returns the panel after the last that fits on a line with `first`, and their content's width.
static int
end_of_line(const Form* form, int first, double* width)
{
  *width = content_width(form, first);
  int end = first + 1;
  for (; end < form->n_panels; ++end) {
    const double wider = *width + content_width(form, end);
    if (wider + (end + 1 - first) * 2 * PANEL_PADDING - GAP > NATURAL_WIDTH - 2 * MARGIN) {
      break;
    }
    *width = wider;
  }
  return end;
}

static double
groups_height(const Form* form)
{
  double height = 0.0;
  double width = 0.0;
  for (int p = FIRST_GROUP_PANEL; p < form->n_panels; p = end_of_line(form, p, &width)) {
    height += GAP + PANEL_HEIGHT;
  }
  return height;
}

double
natural_height(const Form* form)
{
  return HEADER_HEIGHT + PLOT_HEIGHT + GAP + MODES_HEIGHT + groups_height(form) + HELP_HEIGHT;
}

static void
arrange_group(Form* form, int panel, double stretch)
{
  Rect rest = rect_inset(form->panels[panel].area, PANEL_PADDING - GAP / 2.0, 0.0);
  rect_cut_top(&rest, PANEL_TITLE_HEIGHT);
  rect_cut_bottom(&rest, PANEL_PADDING);

  const int n_rows = count_rows(form, panel);
  const int n_columns = divide_up(n_rows, MAX_ROWS);
  int row = 0;
  for (int i = 0; i < form->n_widgets; ++i) {
    Widget* const widget = &form->widgets[i];
    if (widget->panel != panel) {
      continue;
    }

    if (column_width(widget) > 0.0) {
      const double width = floor((column_width(widget) + GAP) * stretch);
      widget->area = rect_inset(rect_cut_left(&rest, width), GAP / 2.0, 0.0);
    } else {
      // Rows fill from left to right, so that the two ends of a range lie side by side.
      const double width = floor(rest.width / n_columns);
      const double spare =
        rest.height - (divide_up(n_rows, n_columns) - 1) * ROW_PITCH - ROW_HEIGHT;
      const int line = row / n_columns;
      widget->area =
        (Rect){rest.x + (row % n_columns) * width + GAP / 2.0,
               rest.y + floor(spare / 2.0) + line * ROW_PITCH, width - GAP, ROW_HEIGHT};
      ++row;
    }
  }
}

/// The columns of a line are all stretched alike, to fill it.
static void
arrange_groups(Form* form, Rect rest)
{
  for (int panel = FIRST_GROUP_PANEL; panel < form->n_panels;) {
    rect_cut_top(&rest, GAP);
    Rect line = rect_cut_top(&rest, PANEL_HEIGHT);
    double width = 0.0;
    const int end = end_of_line(form, panel, &width);
    const double stretch = (line.width + GAP - (end - panel) * 2 * PANEL_PADDING) / width;

    for (; panel < end; ++panel) {
      const double share = round(content_width(form, panel) * stretch) + 2 * PANEL_PADDING - GAP;
      form->panels[panel].area = rect_cut_left(&line, panel + 1 < end ? share : line.width);
      rect_cut_left(&line, GAP);
      arrange_group(form, panel, stretch);
    }
  }
}

static void
arrange_main(Form* form)
{
  Rect rest = rect_inset(form->panels[PANEL_MAIN].area, PANEL_PADDING, PANEL_PADDING);
  for (int i = form->n_widgets - 1; i >= form->n_main; --i) {
    if (form->widgets[i].panel == PANEL_MAIN) {
      form->widgets[i].area = rect_cut_bottom(&rest, ROW_HEIGHT);
      rect_cut_bottom(&rest, ROW_PITCH - ROW_HEIGHT);
    }
  }

  rect_cut_bottom(&rest, GAP / 2.0);
  const double width = floor(rest.width / form->n_main);
  rest = rect_inset(rest, 0.0, floor(fmax(rest.height - width - MAIN_DIAL_EXCESS, 0.0) / 2.0));
  for (int i = 0; i < form->n_main; ++i) {
    form->widgets[i].area = rect_cut_left(&rest, width);
  }
}

void
arrange(Form* form, double width, double height)
{
  Rect rest = {MARGIN, 0.0, floor(width) - 2 * MARGIN, floor(height)};
  form->panels[PANEL_HEADER].area = rect_cut_top(&rest, HEADER_HEIGHT);
  form->help_area = rect_cut_bottom(&rest, HELP_HEIGHT);
  arrange_groups(form, rect_cut_bottom(&rest, groups_height(form)));
  form->panels[PANEL_MODES].area = rect_cut_bottom(&rest, MODES_HEIGHT);
  rect_cut_bottom(&rest, GAP);

  form->panels[PANEL_MAIN].area =
    rect_cut_left(&rest, MAIN_WIDTH + (form->n_main - 1) * MORE_MAIN_WIDTH);
  arrange_main(form);
  rect_cut_left(&rest, GAP);
  if (form->n_goals) {
    form->history_area = rect_cut_right(&rest, floor(rest.width * 0.38));
    rect_cut_right(&rest, GAP);
  }
  form->step_area = rest;

  Rect header = rect_inset(form->panels[PANEL_HEADER].area, 0.0, (HEADER_HEIGHT - 24) / 2.0);
  for (int i = 0; i < form->n_widgets; ++i) {
    Widget* const widget = &form->widgets[i];
    if (widget->panel == PANEL_MODES) {
      widget->area = form->panels[PANEL_MODES].area;
    } else if (widget->panel == PANEL_HEADER) {
      widget->area = rect_cut_right(&header, 108.0);
    }
  }
}

Rect
field_area(const Widget* widget)
{
  Rect rest = widget->area;
  if (widget->kind != WIDGET_DIAL) {
    return rect_inset(rect_cut_right(&rest, 62.0), 2.0, 2.0);
  }

  const bool is_main = widget->panel == PANEL_MAIN;
  const double width = fmin(is_main ? 124.0 : DIAL_WIDTH, rest.width - (is_main ? GAP : 0));
  return rect_inset(rect_cut_bottom(&rest, is_main ? 28.0 : 20.0),
                    floor((widget->area.width - width) / 2.0), 0.0);
}

Rect
option_area(const Widget* widget, int option)
{
  Rect area = widget->area;
  if (widget->kind == WIDGET_MODES) {
    const double gap = GAP / 2.0;
    const double pitch = (area.width + gap) / widget->n_labels;
    const double left = round(option * pitch);
    return (Rect){area.x + left, area.y, round((option + 1) * pitch) - left - gap, area.height};
  }

  rect_cut_top(&area, CAPTION_HEIGHT);
  const double pitch = floor(area.height / fmax(widget->n_labels, 3.0));
  return (Rect){area.x, area.y + option * pitch, area.width, pitch};
}
