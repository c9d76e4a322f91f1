// SPDX-License-Identifier: ISC

#include "ui/editor.h"

#include "ui/arrange.h"

#include <math.h>
#include <string.h>

/// Points by which the ring of the focus reaches out of its widget
static const double overhang = 4.0;

cairo_rectangle_int_t
editor_pixels(const Editor* editor, Rect area)
{
  const int left = (int)floor((area.x - overhang) * editor->zoom);
  const int top = (int)floor((area.y - overhang) * editor->zoom);
  const int right = (int)ceil((area.x + area.width + overhang) * editor->zoom);
  const int bottom = (int)ceil((area.y + area.height + overhang) * editor->zoom);
  return (cairo_rectangle_int_t){left, top, right - left, bottom - top};
}

void
editor_damage(Editor* editor, Rect area)
{
  const cairo_rectangle_int_t pixels = editor_pixels(editor, area);
  cairo_region_union_rectangle(editor->damage, &pixels);
}

static void
damage_all(Editor* editor)
{
  const cairo_rectangle_int_t all = {0, 0, editor->width, editor->height};
  cairo_region_union_rectangle(editor->damage, &all);
}

static void
follow_goals(Editor* editor)
{
  editor->preview = preview_of(&editor->form);
  if (!isnan(editor->now)) {
    history_follow(&editor->history, &editor->preview,
                   fmax(editor->rise.duration, editor->fall.duration));
  }
}

static void
follow_settings(Editor* editor)
{
  const Preview preview = preview_of(&editor->form);
  editor->rise = step_play(preview.settings, preview.low, preview.high);
  editor->fall = step_play(preview.settings, preview.high, preview.low);
  mark_widgets(&editor->form);
  follow_goals(editor);
  damage_all(editor);
}

static void
show_value(Editor* editor, Widget* widget, float value)
{
  widget->value = value;
  editor_damage(editor, widget->area);
  if (widget - editor->form.widgets < editor->form.n_goals) {
    follow_goals(editor);
  } else if (widget_is_input(widget)) {
    follow_settings(editor);
  }
}

const char*
editor_init(Editor* editor, EditorHost host, const char* bundle_path, const char* plugin_uri)
{
  memset(editor, 0, sizeof(*editor));
  editor->host = host;
  editor->now = NAN;
  editor->damage = cairo_region_create();

  const char* const error = form_load(&editor->form, bundle_path, plugin_uri);
  if (!error) {
    editor_resize(editor, NATURAL_WIDTH, (int)natural_height(&editor->form));
    follow_settings(editor);
  }
  return error;
}

void
editor_cleanup(Editor* editor)
{
  editor_let_go(editor);
  cairo_region_destroy(editor->damage);
}

void
editor_resize(Editor* editor, int width, int height)
{
  const double least_height = natural_height(&editor->form);
  editor->width = width;
  editor->height = height;
  editor->zoom = fmin((double)width / NATURAL_WIDTH, height / least_height);
  arrange(&editor->form, fmax(width / editor->zoom, NATURAL_WIDTH),
          fmax(height / editor->zoom, least_height));
  damage_all(editor);
}

void
editor_port_event(Editor* editor, uint32_t index, float value)
{
  for (int i = 0; i < editor->form.n_widgets; ++i) {
    Widget* const widget = &editor->form.widgets[i];
    if (widget->index == index && isfinite(value) && value != widget->value) {
      show_value(editor, widget, value);
    }
  }
}

void
editor_tick(Editor* editor, double now)
{
  const double before = editor->now;
  editor->now = now;

  if (isnan(before)) {
    follow_settings(editor);
  } else if (history_advance(&editor->history, now - before)) {
    editor_damage(editor, editor->form.history_area);
  }
  if (now >= editor->touch_until) {
    editor_let_go(editor);
  }
}

static void
report_touch(const Editor* editor, const Widget* widget, bool is_grabbed)
{
  if (editor->host.touch) {
    editor->host.touch->touch(editor->host.touch->handle, widget->index, is_grabbed);
  }
}

void
editor_touch(Editor* editor, Widget* widget, double seconds)
{
  if (widget != editor->touched) {
    editor_let_go(editor);
    editor->touched = widget;
    report_touch(editor, widget, true);
  }
  editor->touch_until = isnan(editor->now) ? seconds : editor->now + seconds;
}

void
editor_let_go(Editor* editor)
{
  Widget* const widget = editor->touched;
  if (widget) {
    editor->touched = NULL;
    if (widget->kind == WIDGET_BUTTON) {
      editor_write(editor, widget, widget->initial);
    }
    report_touch(editor, widget, false);
  }
}

void
editor_write(Editor* editor, Widget* widget, float value)
{
  if (value != widget->value) {
    show_value(editor, widget, value);
    editor->host.write(editor->host.controller, widget->index, sizeof(float), 0, &value);
  }
}
