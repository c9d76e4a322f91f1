// SPDX-License-Identifier: ISC

#include "ui/draw/draw.h"

#include "ui/arrange.h"
#include "ui/draw/parts.h"

#include <stdio.h>
#include <string.h>

/// Why a user would pick each mode, by its number
static const char* const mode_help[] = {
  "A glide whose speed never jumps: for faders, knobs and cameras.",
  "The feel of an analogue lag. It is 99% done after Time.",
  "A straight line that takes the same time for a step of any size.",
  "A constant speed of one Range per Time, so a smaller step is over sooner.",
  "A soft start and a firm stop.",
  "An answer at once, and a soft landing.",
  "A drop, or a swell that comes late.",
  "Pulls back by a sixth of the step, then flies to the goal.",
  "A spring: passes the goal by a third of the step, and rings.",
  "A drop onto a floor, with four hops.",
  "Follows automation closely: it joins values that are up to Time apart, and a step takes 12 ms.",
};

_Static_assert(sizeof(mode_help) / sizeof(mode_help[0]) == DEZIP_TRACE + 1, "one for each mode");

static void
draw_header(cairo_t* cr, const Form* form)
{
  Rect rest = form->panels[PANEL_HEADER].area;
  const Rect logo = rect_inset(rect_cut_left(&rest, 26.0), 0.0, 10.0);
  pen_box(cr, logo, PANEL_RADIUS, COLOUR_TEAL, 1.0);
  draw_mode_curve(cr, rect_inset(logo, 4.0, 7.0), DEZIP_SMOOTHSTEP, COLOUR_WINDOW);
  rect_cut_left(&rest, 10.0);

  // The first word of a name is the maker's.
  char maker[LABEL_SIZE];
  const int length = (int)strcspn(form->name, " ");
  snprintf(maker, sizeof(maker), "%.*s", length, form->name);
  rect_cut_left(&rest, pen_text(cr, rest, (TextStyle){18.0, COLOUR_TEXT, ALIGN_LEFT, true}, maker));
  pen_text(cr, rest, (TextStyle){18.0, COLOUR_LABEL, ALIGN_LEFT, false}, form->name + length);
}

static void
draw_panel(cairo_t* cr, const Panel* panel)
{
  pen_box(cr, panel->area, PANEL_RADIUS, COLOUR_PANEL, 1.0);
  pen_outline(cr, panel->area, PANEL_RADIUS, COLOUR_EDGE, 0.5);

  Rect inside = rect_inset(panel->area, PANEL_PADDING, 0.0);
  pen_text(cr, rect_cut_top(&inside, PANEL_TITLE_HEIGHT),
           (TextStyle){10.0, COLOUR_FAINT, ALIGN_LEFT, true}, panel->title);
}

/// Breaks the text into two lines if it needs them.
static void
draw_paragraph(cairo_t* cr, Rect area, TextStyle style, const char* text)
{
  char line[HELP_SIZE];
  snprintf(line, sizeof(line), "%s", text);
  while (pen_text_width(cr, style, line) > area.width && strchr(line, ' ')) {
    *strrchr(line, ' ') = '\0';
  }

  const char* const rest = text + strlen(line);
  pen_text(cr, *rest ? rect_cut_top(&area, area.height / 2.0) : area, style, line);
  pen_text(cr, area, style, *rest ? rest + 1 : "");
}

static void
draw_help(cairo_t* cr, const Editor* editor)
{
  const Pointer* const pointer = &editor->pointer;
  const bool follows_keys = editor->is_typing || editor->shows_focus;
  const Widget* const widget = follows_keys ? editor->focused : pointer->hovered;
  const char* text = widget ? widget->help : editor->form.help;
  Rect area = rect_inset(editor->form.help_area, 2.0, 7.0);

  if (widget) {
    const char* name = widget->name;
    if (widget->kind == WIDGET_MODES) {
      const bool is_pointed_at = !follows_keys && pointer->hovered_option >= 0;
      const int mode = is_pointed_at ? pointer->hovered_option : widget_option(widget);
      name = widget->labels[mode].label;
      text = mode <= DEZIP_TRACE ? mode_help[mode] : text;
    }
    const TextStyle style = {11.0, COLOUR_LABEL, ALIGN_LEFT, true};
    rect_cut_left(&area, pen_text(cr, area, style, name) + 10.0);
  }

  const bool has_notice = *editor->notice;
  draw_paragraph(cr, area,
                 (TextStyle){11.0, has_notice ? COLOUR_AMBER : COLOUR_FAINT, ALIGN_LEFT, false},
                 has_notice ? editor->notice : text);
}

static bool
is_damaged(const Editor* editor, Rect area)
{
  const cairo_rectangle_int_t pixels = editor_pixels(editor, area);
  return area.width > 0.0 &&
         cairo_region_contains_rectangle(editor->damage, &pixels) != CAIRO_REGION_OVERLAP_OUT;
}

static void
clip_to_region(cairo_t* cr, const cairo_region_t* region)
{
  for (int i = 0; i < cairo_region_num_rectangles(region); ++i) {
    cairo_rectangle_int_t part;
    cairo_region_get_rectangle(region, i, &part);
    cairo_rectangle(cr, part.x, part.y, part.width, part.height);
  }
  cairo_clip(cr);
}

void
draw_editor(Editor* editor, cairo_surface_t* surface)
{
  const Form* const form = &editor->form;
  cairo_t* const cr = cairo_create(surface);
  clip_to_region(cr, editor->damage);
  cairo_scale(cr, editor->zoom, editor->zoom);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);

  // Text keeps its proportions at any zoom, and has no coloured fringes to show when dimmed.
  cairo_font_options_t* const options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_set_font_options(cr, options);
  cairo_font_options_destroy(options);

  pen_colour(cr, COLOUR_WINDOW, 1.0);
  cairo_paint(cr);
  if (is_damaged(editor, form->panels[PANEL_HEADER].area)) {
    draw_header(cr, form);
  }
  for (int i = 0; i < form->n_panels; ++i) {
    if ((i == PANEL_MAIN || i >= FIRST_GROUP_PANEL) && is_damaged(editor, form->panels[i].area)) {
      draw_panel(cr, &form->panels[i]);
    }
  }
  if (is_damaged(editor, form->step_area)) {
    draw_step_plot(cr, editor);
  }
  if (is_damaged(editor, form->history_area)) {
    draw_history_plot(cr, editor);
  }
  for (int i = 0; i < form->n_widgets; ++i) {
    if (is_damaged(editor, form->widgets[i].area)) {
      draw_widget(cr, editor, &form->widgets[i]);
    }
  }
  if (is_damaged(editor, form->help_area)) {
    draw_help(cr, editor);
  }

  cairo_destroy(cr);
  cairo_surface_flush(surface);
  cairo_region_intersect_rectangle(editor->damage, &(cairo_rectangle_int_t){0});
}
