// SPDX-License-Identifier: ISC

#include "common/fader.h"
#include "ui/draw/parts.h"
#include "ui/ticks.h"
#include "ui/value_text.h"

#include <math.h>
#include <stdio.h>

static const double axis_size = 9.5;

/// Maps seconds and values into an area.
typedef struct {
  Rect area;
  double start, end;
  double bottom, top;
  bool in_decibels; ///< The values are amplitudes, and `bottom` and `top` are in dB
} Axes;

static double
x_of(const Axes* axes, double seconds)
{
  return axes->area.x + axes->area.width * (seconds - axes->start) / (axes->end - axes->start);
}

static double
level_of(const Axes* axes, double value)
{
  return axes->in_decibels ? decibels_of(value) : value;
}

static double
y_of_level(const Axes* axes, double level)
{
  return axes->area.y + axes->area.height * (axes->top - level) / (axes->top - axes->bottom);
}

static double
y_of(const Axes* axes, double value)
{
  return y_of_level(axes, level_of(axes, value));
}

static void
include_value(Axes* axes, double value)
{
  axes->bottom = fmin(axes->bottom, level_of(axes, value));
  axes->top = fmax(axes->top, level_of(axes, value));
}

/// Draws the ground and the title, and returns the area for the curves.
static Rect
draw_frame(cairo_t* cr, Rect area, const char* title)
{
  pen_box(cr, area, PANEL_RADIUS, COLOUR_WELL, 1.0);
  pen_outline(cr, area, PANEL_RADIUS, COLOUR_EDGE, 0.7);
  area = rect_inset(area, 10.0, 0.0);
  pen_text(cr, rect_cut_top(&area, 26.0), (TextStyle){10.0, COLOUR_FAINT, ALIGN_LEFT, true}, title);
  rect_cut_top(&area, 10.0);
  rect_cut_bottom(&area, 28.0);
  rect_cut_left(&area, 42.0);
  rect_cut_right(&area, 4.0);
  return area;
}

/// Adds an entry on the left of those in the title's line. `rest` is what they leave of it.
static void
draw_legend(cairo_t* cr, Rect* rest, Colour colour, const char* text)
{
  const TextStyle style = {10.5, COLOUR_LABEL, ALIGN_RIGHT, false};
  rect_cut_right(rest, pen_text(cr, *rest, style, text) + 5.0);
  pen_box(cr, rect_inset(rect_cut_right(rest, 10.0), 0.0, 12.0), 1.0, colour, 1.0);
  rect_cut_right(rest, 12.0);
}

static Rect
legend_area(Rect plot)
{
  return rect_inset(rect_cut_top(&plot, 26.0), 12.0, 0.0);
}

static void
draw_level_line(cairo_t* cr, const Axes* axes, double level, bool is_amplitude)
{
  char text[LABEL_SIZE];
  const double shown = is_amplitude ? decibels_of(level) : level;
  const bool is_level = is_amplitude || axes->in_decibels;
  if (is_level && shown <= FADER_SILENCE_DB) {
    snprintf(text, sizeof(text), "−∞ dB");
  } else {
    snprintf(text, sizeof(text), is_level ? "%s%.2g dB" : "%s%.5g", shown < 0.0 ? "−" : "",
             fabs(shown));
  }

  const double y = y_of_level(axes, level);
  pen_rule(cr, (Rect){axes->area.x, y, axes->area.width, 0.0}, COLOUR_GRID);
  pen_text(cr, (Rect){axes->area.x - 48.0, y - 6.0, 42.0, 12.0},
           (TextStyle){axis_size, COLOUR_FAINT, ALIGN_RIGHT, false}, text);
}

/// Draws a line at each round time from 0, which is the start of a step, or now.
static void
draw_time_lines(cairo_t* cr, const Axes* axes)
{
  const Rect area = axes->area;
  const double tick = round_up_to_tick((axes->end - axes->start) * 46.0 / area.width);
  for (int i = (int)ceil(axes->start / tick); i * tick <= axes->end; ++i) {
    char text[LABEL_SIZE + 4];
    snprintf(text, sizeof(text), "%s%s", i < 0 ? "−" : "",
             i ? duration_text(fabs(i * tick)).text : "0");

    const double x = x_of(axes, i * tick);
    pen_rule(cr, (Rect){x, area.y - 4.0, 0.0, area.height + 8.0}, COLOUR_GRID);
    const double centre = i > 0 ? fmin(x, area.x + area.width - 8.0) : x; // Clear of the frame
    pen_text(cr, (Rect){centre - 22.0, area.y + area.height + 9.0, 44.0, 12.0},
             (TextStyle){axis_size, COLOUR_FAINT, ALIGN_CENTRE, false}, text);
  }
}

/// Adds a step to the path, from `start` until it has rested for a while, at `end`.
static void
add_step(cairo_t* cr, const Axes* axes, const Step* step, double start, double end)
{
  for (int i = 0; i < STEP_POINTS; ++i) {
    cairo_line_to(cr, x_of(axes, start + step->duration * i / (STEP_POINTS - 1)),
                  y_of(axes, step->values[i]));
  }
  cairo_line_to(cr, x_of(axes, end), y_of(axes, step->goal));
}

/// Strokes the path, which runs from left to right, and shades what lies under it.
static void
shade_and_stroke(cairo_t* cr, const Axes* axes, double left, Colour colour)
{
  const double floor_y = axes->area.y + axes->area.height;
  double right = 0.0;
  double y = 0.0;
  cairo_get_current_point(cr, &right, &y);

  cairo_path_t* const curve = cairo_copy_path(cr);
  cairo_line_to(cr, right, floor_y);
  cairo_line_to(cr, left, floor_y);
  pen_gradient(cr, axes->area.y, floor_y, (const Colour[]){colour, colour},
               (const double[]){0.24, 0.02});
  cairo_fill(cr);
  cairo_append_path(cr, curve);
  cairo_path_destroy(curve);
  pen_stroke(cr, colour, 1.0, 2.0);
}

static void
veil_if_bypassed(cairo_t* cr, const Editor* editor, Rect area, const char* text)
{
  if (!editor->preview.is_enabled) {
    pen_box(cr, rect_inset(area, 1.0, 1.0), PANEL_RADIUS, COLOUR_WELL, 0.78);
    pen_text(cr, area, (TextStyle){14.0, COLOUR_LABEL, ALIGN_CENTRE, true}, text);
  }
}

/// One step says little of a trace, so its picture is a host's stairs and what it makes of them.
static void
draw_traced_stairs(cairo_t* cr, const Axes* axes, Colour colour)
{
  static const double stairs[] = {0.0, 0.15, 0.45, 0.8, 1.0, 1.0};
  const int n_stairs = sizeof(stairs) / sizeof(stairs[0]);
  const int n_points = 8; // On each stair
  const double width = axes->area.width / n_stairs;

  for (int i = 0; i < n_stairs; ++i) {
    cairo_line_to(cr, axes->area.x + width * i, y_of(axes, stairs[i]));
    cairo_line_to(cr, axes->area.x + width * (i + 1), y_of(axes, stairs[i]));
  }
  pen_stroke(cr, colour, 0.45, 1.0);

  DezipSmoother smoother;
  dezip_init(&smoother, (DezipSettings){.mode = DEZIP_TRACE, .time = 1.0});
  for (int i = 0; i < n_stairs * n_points; ++i) {
    dezip_set_goal(&smoother, stairs[i / n_points]);
    cairo_line_to(cr, axes->area.x + width * (i + 1) / n_points,
                  y_of(axes, dezip_advance(&smoother, 0.02 / n_points)));
  }
  pen_stroke(cr, colour, 1.0, 1.6);
}

void
draw_mode_curve(cairo_t* cr, Rect area, DezipMode mode, Colour colour)
{
  // With a range of 2, slew takes half the time, which tells it from linear.
  const Step step = step_play((DezipSettings){.mode = mode, .time = 1.0, .range = 2.0}, 0.0, 1.0);
  const Axes axes = {.area = area, .start = -0.12, .end = 1.16, .top = 1.0};
  if (mode == DEZIP_TRACE) {
    draw_traced_stairs(cr, &axes, colour);
    return;
  }
  cairo_move_to(cr, area.x, y_of(&axes, 0.0));
  add_step(cr, &axes, &step, 0.0, axes.end);
  pen_stroke(cr, colour, 1.0, area.width < 20.0 ? 2.4 : 1.6);
}

void
draw_step_plot(cairo_t* cr, const Editor* editor)
{
  const Preview* const preview = &editor->preview;
  const Step* const rise = &editor->rise;
  const Step* const fall = &editor->fall;

  // The goal steps up at 0, and down at a round time, once the rise has rested for a while.
  const double rise_start = -preview_lead(preview, preview->low, preview->high);
  const double fall_lead = preview_lead(preview, preview->high, preview->low);
  const double moving = fmax(rise->duration + fall->duration, 1e-4);
  const double tick = round_up_to_tick(moving / 12.0);
  const double turn = ceil((rise_start + rise->duration + 0.15 * moving + fall_lead) / tick) * tick;
  const double fall_start = turn - fall_lead;
  Axes axes = {
    .area = draw_frame(cr, editor->form.step_area, "Step response"),
    .start = rise_start - 0.1 * moving,
    .end = fall_start + fall->duration + 0.15 * moving,
    .bottom = INFINITY,
    .top = -INFINITY,
    .in_decibels = preview->is_fader && preview->settings.scale == DEZIP_SCALE_LOGARITHMIC,
  };
  for (int i = 0; i < STEP_POINTS; ++i) {
    include_value(&axes, rise->values[i]);
    include_value(&axes, fall->values[i]);
  }

  const double low = level_of(&axes, preview->low);
  const double high = level_of(&axes, preview->high);
  for (int i = 0; i <= 4; ++i) {
    draw_level_line(cr, &axes, low + (high - low) * i / 4.0,
                    preview->is_fader && !axes.in_decibels);
  }
  draw_time_lines(cr, &axes);

  const double edges[] = {axes.start, 0.0, 0.0, turn, turn, axes.end};
  for (int i = 0; i < 6; ++i) {
    cairo_line_to(cr, x_of(&axes, edges[i]), y_of_level(&axes, i / 2 == 1 ? high : low));
  }
  cairo_set_dash(cr, (const double[]){2.0, 4.0}, 2, 0.0);
  pen_stroke(cr, COLOUR_LABEL, 0.7, 1.0);
  cairo_set_dash(cr, NULL, 0, 0.0);

  const Colour fall_colour = tint_colour(preview->settings.split);
  cairo_move_to(cr, axes.area.x, y_of_level(&axes, low));
  add_step(cr, &axes, rise, rise_start, fall_start);
  shade_and_stroke(cr, &axes, axes.area.x, COLOUR_TEAL);
  add_step(cr, &axes, fall, fall_start, axes.end);
  shade_and_stroke(cr, &axes, x_of(&axes, fall_start), fall_colour);

  Rect legend = legend_area(editor->form.step_area);
  char text[LABEL_SIZE + 8];
  snprintf(text, sizeof(text), "Fall %s", duration_text(fall->duration).text);
  draw_legend(cr, &legend, fall_colour, text);
  snprintf(text, sizeof(text), "Rise %s", duration_text(rise->duration).text);
  draw_legend(cr, &legend, COLOUR_TEAL, text);
  veil_if_bypassed(cr, editor, editor->form.step_area, "Bypassed");
}

/// Makes the values' axis hold the whole history, and draws its lines.
static void
fit_history(cairo_t* cr, Axes* axes, const History* history, const Preview* preview)
{
  for (int i = 0; i < HISTORY_POINTS * history->n_axes; ++i) {
    const HistoryPoint point = history_point(history, i % HISTORY_POINTS, i / HISTORY_POINTS);
    include_value(axes, point.goal);
    include_value(axes, point.value);
  }

  // A fader's moves are small beside its whole travel, so its axis follows them, in steps of 5 dB.
  if (axes->in_decibels) {
    axes->bottom = fmax(5.0 * floor((axes->bottom - 0.5) / 5.0), FADER_SILENCE_DB);
    axes->top = 5.0 * ceil((axes->top + 0.5) / 5.0);
  } else {
    include_value(axes, preview->low);
    include_value(axes, preview->high);
  }

  const double tick = round_up_to_tick((axes->top - axes->bottom) / 6.0);
  const double first = ceil(axes->bottom / tick);
  for (int i = 0; (first + i) * tick <= axes->top; ++i) {
    draw_level_line(cr, axes, (first + i) * tick, false);
  }
}

static double
time_of_point(const History* history, int i)
{
  return history->span * (i / (HISTORY_POINTS - 1.0) - 1.0);
}

static void
add_goals(cairo_t* cr, const Axes* axes, const History* history, int axis)
{
  double time = axes->start;
  double goal = history_point(history, 0, axis).goal;
  cairo_move_to(cr, x_of(axes, time), y_of(axes, goal));

  for (int i = 1; i < HISTORY_POINTS; ++i) {
    const HistoryPoint point = history_point(history, i, axis);
    if (point.goal != goal) {
      time = fmin(fmax(time, time_of_point(history, i - 1) + point.lead), 0.0);
      cairo_line_to(cr, x_of(axes, time), y_of(axes, goal));
      goal = point.goal;
      cairo_line_to(cr, x_of(axes, time), y_of(axes, goal));
    }
  }
  cairo_line_to(cr, x_of(axes, 0.0), y_of(axes, goal));
}

void
draw_history_plot(cairo_t* cr, const Editor* editor)
{
  const History* const history = &editor->history;
  Axes axes = {
    .area = draw_frame(cr, editor->form.history_area, "Last move"),
    .start = -history->span,
    .bottom = INFINITY,
    .top = -INFINITY,
    .in_decibels = editor->preview.is_fader,
  };
  if (history->span == 0.0) {
    return;
  }
  fit_history(cr, &axes, history, &editor->preview);
  draw_time_lines(cr, &axes);

  for (int axis = history->n_axes - 1; axis >= 0; --axis) {
    const Colour colour = tint_colour(axis);
    add_goals(cr, &axes, history, axis);
    pen_stroke(cr, history->n_axes == 1 ? COLOUR_LABEL : colour, 0.6, 1.0);
    for (int i = 0; i < HISTORY_POINTS; ++i) {
      cairo_line_to(cr, x_of(&axes, time_of_point(history, i)),
                    y_of(&axes, history_point(history, i, axis).value));
    }
    if (history->n_axes == 1) {
      shade_and_stroke(cr, &axes, axes.area.x, colour);
    } else {
      pen_stroke(cr, colour, 1.0, 2.0);
    }
    pen_disc(cr, axes.area.x + axes.area.width,
             y_of(&axes, history_point(history, HISTORY_POINTS - 1, axis).value), 3.5, colour, 1.0);
  }

  Rect legend = legend_area(editor->form.history_area);
  if (history->n_axes == 1) {
    draw_legend(cr, &legend, COLOUR_TEAL, "Value");
    draw_legend(cr, &legend, COLOUR_FAINT, "Goal");
  }
  veil_if_bypassed(cr, editor, editor->form.history_area, "");
}
