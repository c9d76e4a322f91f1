// SPDX-License-Identifier: ISC

#include "ui/arrange.h"
#include "ui/draw/parts.h"
#include "ui/value_text.h"

#include <math.h>

static const double row_radius = 4.0;
static const double label_size = 11.5;

static bool
is_hovered(const Editor* editor, const Widget* widget)
{
  return editor->pointer.hovered == widget;
}

static void
draw_entry(cairo_t* cr, const Editor* editor, Rect area, TextStyle style)
{
  const Widget* const widget = editor->focused;
  pen_outline(cr, area, row_radius, *editor->notice ? COLOUR_AMBER : COLOUR_TEAL, 1.0);
  area = rect_inset(area, 5.0, 0.0);

  const TextStyle unit_style = {10.0, COLOUR_FAINT, ALIGN_RIGHT, false};
  rect_cut_right(&area, pen_text(cr, area, unit_style, unit_text(widget->unit)) + 4.0);
  style.align = ALIGN_LEFT;
  const double caret = area.x + pen_text(cr, area, style, editor->entry) + 1.0;
  pen_rule(cr, (Rect){caret, area.y + 4.0, 0.0, area.height - 8.0}, COLOUR_TEXT);
}

static void
draw_field(cairo_t* cr, const Editor* editor, const Widget* widget)
{
  const Rect area = field_area(widget);
  const bool is_large = area.height > 24.0;
  const TextStyle style = {is_large ? 16.0 : label_size, COLOUR_TEXT, ALIGN_CENTRE, false};

  pen_box(cr, area, row_radius, COLOUR_WELL, 1.0);
  if (editor->is_typing && editor->focused == widget) {
    draw_entry(cr, editor, area, style);
    return;
  }
  if (is_hovered(editor, widget)) {
    pen_outline(cr, area, row_radius, COLOUR_HOVERED, 1.0);
  }
  pen_text(cr, rect_inset(area, 4.0, 0.0), style, value_text(widget, widget->value).text);
}

/// A dial turns through three quarters, clockwise from the bottom left.
static double
angle_of(double travel)
{
  return FULL_TURN * (0.375 + 0.75 * travel);
}

static void
add_spoke(cairo_t* cr, double x, double y, double angle, double inner, double outer)
{
  cairo_move_to(cr, x + inner * cos(angle), y + inner * sin(angle));
  cairo_line_to(cr, x + outer * cos(angle), y + outer * sin(angle));
}

static void
draw_dial(cairo_t* cr, const Editor* editor, const Widget* widget)
{
  const bool is_main = widget->panel == PANEL_MAIN;
  Rect face = widget->area;
  pen_text(cr, rect_cut_top(&face, is_main ? CAPTION_HEIGHT + 6.0 : CAPTION_HEIGHT),
           is_main ? (TextStyle){14.0, COLOUR_TEXT, ALIGN_CENTRE, true}
                   : (TextStyle){label_size, COLOUR_LABEL, ALIGN_CENTRE, false},
           widget->name);
  rect_cut_bottom(&face, field_area(widget).height);

  // The track is open at the bottom, so its centre lies a little low.
  const double outer = fmin(face.width / 2.0 - 2.0, face.height / 1.9);
  const double x = face.x + face.width / 2.0;
  const double y = face.y + face.height / 2.0 + 0.06 * outer;
  const double width = 2.0 + outer / 14.0;
  const double track = outer - width / 2.0 - (is_main ? 7.0 : 3.0);
  const double cap = track - 1.5 * width;
  const double angle = angle_of(widget_travel(widget, widget->value));

  // A control with two signs fills from 0, unless it is a level.
  const bool is_bipolar = widget->minimum < 0.0F && !widget_is_level(widget);
  const double origin = angle_of(is_bipolar ? widget_travel(widget, 0.0) : 0.0);
  const Colour tint = tint_colour(widget->tint);
  cairo_arc(cr, x, y, track, angle_of(0.0), angle_of(1.0));
  pen_stroke(cr, COLOUR_WELL, 1.0, width + 1.5);
  cairo_arc(cr, x, y, track, fmin(origin, angle), fmax(origin, angle) + 1e-3);
  pen_stroke(cr, tint, 1.0, width);

  if (is_main) {
    for (int i = 0; i <= 20; ++i) {
      add_spoke(cr, x, y, angle_of(i / 20.0), outer - 3.5, outer - (i % 2 ? 2.5 : 0.5));
    }
    pen_stroke(cr, COLOUR_FAINT, 0.55, 1.0);
    const double home = angle_of(widget_travel(widget, widget->initial));
    pen_disc(cr, x + (outer - 1.5) * cos(home), y + (outer - 1.5) * sin(home), 2.0, COLOUR_TEXT,
             1.0);
  }

  pen_disc(cr, x, y + 1.0 + cap / 20.0, cap + 0.5, COLOUR_WELL, 0.55);
  cairo_arc(cr, x, y, cap, 0.0, FULL_TURN);
  const Colour shades[] = {COLOUR_HOVERED,
                           is_hovered(editor, widget) ? COLOUR_HOVERED : COLOUR_PANEL};
  pen_gradient(cr, y - cap, y + 1.4 * cap, shades, (const double[]){1.0, 1.0});
  cairo_fill_preserve(cr);
  pen_gradient(cr, y - cap, y + cap, (const Colour[]){COLOUR_TEXT, COLOUR_TEXT},
               (const double[]){0.22, 0.03});
  cairo_set_line_width(cr, 1.0);
  cairo_stroke(cr);
  add_spoke(cr, x, y, angle, 0.45 * cap, cap - width / 2.0 - 1.0);
  pen_stroke(cr, COLOUR_TEXT, 1.0, 0.55 * width);

  draw_field(cr, editor, widget);
}

/// Draws a row's ground and its name, which leaves `taken` points free on the right.
static void
draw_row(cairo_t* cr, const Editor* editor, const Widget* widget, double taken)
{
  if (widget_is_input(widget)) {
    const Colour ground = is_hovered(editor, widget) ? COLOUR_HOVERED : COLOUR_RAISED;
    pen_box(cr, widget->area, row_radius, ground, 1.0);
  } else {
    pen_box(cr, widget->area, row_radius, COLOUR_WELL, 0.6);
  }

  Rect area = rect_inset(widget->area, 8.0, 0.0);
  rect_cut_right(&area, taken - 4.0);
  const bool is_lit = widget->kind == WIDGET_SWITCH && widget_is_on(widget);
  pen_text(cr, area,
           (TextStyle){label_size, is_lit ? COLOUR_TEXT : COLOUR_LABEL, ALIGN_LEFT, false},
           widget->name);
}

static void
draw_switch(cairo_t* cr, const Editor* editor, const Widget* widget)
{
  Rect rest = widget->area;
  const Rect slot = rect_inset(rect_cut_right(&rest, 36.0), 5.0, (rest.height - 13.0) / 2.0);
  const double radius = slot.height / 2.0;
  const bool is_on = widget_is_on(widget);

  draw_row(cr, editor, widget, 31.0);
  pen_box(cr, slot, radius, is_on ? COLOUR_TEAL : COLOUR_WELL, 1.0);
  pen_disc(cr, slot.x + (is_on ? slot.width - radius : radius), slot.y + radius, radius - 2.0,
           is_on ? COLOUR_WINDOW : COLOUR_FAINT, 1.0);
}

static void
draw_button(cairo_t* cr, const Editor* editor, const Widget* widget)
{
  const bool is_down = widget_is_on(widget);
  const Colour ground = is_hovered(editor, widget) ? COLOUR_HOVERED : COLOUR_RAISED;
  pen_box(cr, widget->area, row_radius, is_down ? COLOUR_TEAL : ground, 1.0);
  pen_outline(cr, widget->area, row_radius, COLOUR_TEXT, 0.12);
  pen_text(cr, widget->area,
           (TextStyle){label_size, is_down ? COLOUR_WINDOW : COLOUR_TEXT, ALIGN_CENTRE, false},
           widget->name);
}

static void
draw_lamp(cairo_t* cr, const Editor* editor, const Widget* widget)
{
  const double x = widget->area.x + widget->area.width - 13.0;
  const double y = widget->area.y + widget->area.height / 2.0;
  draw_row(cr, editor, widget, 22.0);
  pen_disc(cr, x, y, 7.5, COLOUR_TEAL, widget_is_on(widget) ? 0.2 : 0.0);
  pen_disc(cr, x, y, 4.5, widget_is_on(widget) ? COLOUR_TEAL : COLOUR_EDGE, 1.0);
}

static void
draw_readout(cairo_t* cr, const Editor* editor, const Widget* widget)
{
  const bool is_time = widget->unit == WIDGET_UNIT_FRAMES && editor->host.rate > 0.0;
  const ValueText value =
    is_time ? duration_text(widget->value / editor->host.rate) : value_text(widget, widget->value);
  const TextStyle style = {label_size, COLOUR_TEXT, ALIGN_RIGHT, false};
  draw_row(cr, editor, widget, pen_text_width(cr, style, value.text) + 10.0);
  pen_text(cr, rect_inset(widget->area, 8.0, 0.0), style, value.text);

  if (widget->unit == WIDGET_UNIT_NONE) {
    Rect meter = rect_inset(widget->area, 58.0, (widget->area.height - 5.0) / 2.0);
    pen_box(cr, meter, 2.5, COLOUR_RAISED, 1.0);
    meter.width = 5.0 + (meter.width - 5.0) * widget_travel(widget, widget->value);
    pen_box(cr, meter, 2.5, tint_colour(widget->tint), 1.0);
  }
}

static void
draw_choice(cairo_t* cr, const Editor* editor, const Widget* widget)
{
  Rect rest = widget->area;
  pen_text(cr, rect_cut_top(&rest, CAPTION_HEIGHT),
           (TextStyle){label_size, COLOUR_LABEL, ALIGN_CENTRE, false}, widget->name);
  rest.height = widget->n_labels * option_area(widget, 0).height;
  pen_box(cr, rest, row_radius, COLOUR_WELL, 1.0);

  for (int i = 0; i < widget->n_labels; ++i) {
    const Rect area = rect_inset(option_area(widget, i), 2.0, 2.0);
    const bool is_chosen = i == widget_option(widget);
    if (is_chosen) {
      pen_box(cr, area, row_radius - 1.0, COLOUR_TEAL, 0.18);
    } else if (is_hovered(editor, widget) && i == editor->pointer.hovered_option) {
      pen_box(cr, area, row_radius - 1.0, COLOUR_RAISED, 1.0);
    }
    pen_text(cr, rect_inset(area, 4.0, 0.0),
             (TextStyle){label_size, is_chosen ? COLOUR_TEAL : COLOUR_LABEL, ALIGN_CENTRE, false},
             widget->labels[i].label);
  }
}

static void
draw_modes(cairo_t* cr, const Editor* editor, const Widget* widget)
{
  for (int i = 0; i < widget->n_labels; ++i) {
    Rect area = option_area(widget, i);
    const bool is_chosen = i == widget_option(widget);
    const bool is_pointed_at = is_hovered(editor, widget) && i == editor->pointer.hovered_option;

    pen_box(cr, area, PANEL_RADIUS, is_pointed_at ? COLOUR_RAISED : COLOUR_PANEL, 1.0);
    pen_box(cr, area, PANEL_RADIUS, COLOUR_TEAL, is_chosen ? 0.1 : 0.0);
    pen_outline(cr, area, PANEL_RADIUS, is_chosen ? COLOUR_TEAL : COLOUR_EDGE,
                is_chosen ? 0.9 : 0.5);
    pen_text(cr, rect_inset(rect_cut_bottom(&area, 22.0), 3.0, 0.0),
             (TextStyle){10.5, is_chosen ? COLOUR_TEXT : COLOUR_LABEL, ALIGN_CENTRE, false},
             widget->labels[i].label);

    rect_cut_top(&area, 10.0); // For elastic's overshoot
    draw_mode_curve(cr, rect_inset(area, fmax((area.width - 72.0) / 2.0, 0.0) + 9.0, 6.0),
                    (DezipMode)widget->labels[i].value, is_chosen ? COLOUR_TEAL : COLOUR_LABEL);
  }
}

static void
draw_number(cairo_t* cr, const Editor* editor, const Widget* widget)
{
  draw_row(cr, editor, widget, field_area(widget).width + 4.0);
  draw_field(cr, editor, widget);
}

void
draw_widget(cairo_t* cr, const Editor* editor, const Widget* widget)
{
  static void (*const draw[])(cairo_t*, const Editor*, const Widget*) = {
    [WIDGET_DIAL] = draw_dial,     [WIDGET_NUMBER] = draw_number,   [WIDGET_SWITCH] = draw_switch,
    [WIDGET_BUTTON] = draw_button, [WIDGET_CHOICE] = draw_choice,   [WIDGET_MODES] = draw_modes,
    [WIDGET_LAMP] = draw_lamp,     [WIDGET_READOUT] = draw_readout,
  };

  // A dimmed control can still be set, ready for when it applies, so it shows while that is done.
  const bool has_focus = widget == editor->focused;
  if (widget->is_dimmed && !(has_focus && editor->is_typing)) {
    cairo_save(cr);
    pen_box_path(cr, widget->area, 0.0);
    cairo_clip(cr);
    cairo_push_group(cr);
    draw[widget->kind](cr, editor, widget);
    cairo_pop_group_to_source(cr);
    cairo_paint_with_alpha(cr, is_hovered(editor, widget) ? 0.7 : 0.36);
    cairo_restore(cr);
  } else {
    draw[widget->kind](cr, editor, widget);
  }
  if (has_focus && editor->shows_focus) {
    pen_outline(cr, rect_inset(widget->area, -2.0, -2.0), PANEL_RADIUS, COLOUR_TEXT, 0.85);
  }
}
