// SPDX-License-Identifier: ISC

#include "ui/input.h"

#include "ui/arrange.h"
#include "ui/value_text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double drag_length = 240.0; ///< Points for a dial's whole travel
static const double drag_slack = 3.0;    ///< Points that a hand may wander in a click
static const double double_click_time = 0.4;

/// Seconds that a touch outlasts a click, a notch or a key. It makes one gesture of a run of them,
/// and holds a trigger for long enough that a block sees it.
static const double touch_time = 0.3;

static void
damage_widget(Editor* editor, const Widget* widget)
{
  if (widget) {
    editor_damage(editor, widget->area);
  }
  editor_damage(editor, editor->form.help_area);
}

static void
focus(Editor* editor, Widget* widget, bool shows_focus)
{
  damage_widget(editor, editor->focused);
  damage_widget(editor, widget);
  editor->focused = widget;
  editor->shows_focus = shows_focus && widget;
  editor->is_typing = false;
  editor->notice[0] = '\0';
}

static void
change(Editor* editor, Widget* widget, float value)
{
  editor_touch(editor, widget, widget == editor->pointer.held ? INFINITY : touch_time);
  editor_write(editor, widget, value);
}

/// What a click, Enter or the space bar does to a switch or a button.
static void
push(Editor* editor, Widget* widget)
{
  const bool turns_off = widget->kind == WIDGET_SWITCH && widget_is_on(widget);
  change(editor, widget, turns_off ? widget->minimum : widget->maximum);
}

/// A list reads downward, so up is toward its first option.
static float
stepped_up(const Widget* widget, int n_steps, bool is_fine)
{
  return widget_stepped(widget, widget->kind == WIDGET_CHOICE ? -n_steps : n_steps, is_fine);
}

// Typing

static void
start_typing(Editor* editor, Widget* widget)
{
  focus(editor, widget, editor->shows_focus);
  editor->is_typing = true;
  editor->entry[0] = '\0';
}

/// Takes what was typed. If that is no value, says why, and leaves it to be put right.
static void
finish_typing(Editor* editor)
{
  Widget* const widget = editor->focused;
  double value = widget->value;
  const char* const fault = *editor->entry ? value_from_text(widget, editor->entry, &value) : NULL;
  if (fault) {
    snprintf(editor->notice, HELP_SIZE, "“%s” %s.", editor->entry, fault);
    return;
  }

  focus(editor, widget, editor->shows_focus);
  if (*editor->entry) {
    change(editor, widget, widget_clamped(widget, value));
  }
  if (*editor->entry && isfinite(value) && widget->value != (float)value) {
    snprintf(editor->notice, HELP_SIZE, "%s goes from %s to %s.", widget->name,
             value_text(widget, widget->minimum).text, value_text(widget, widget->maximum).text);
  }
}

static void
type(Editor* editor, int key)
{
  const size_t length = strlen(editor->entry);
  editor->notice[0] = '\0';
  damage_widget(editor, editor->focused);

  if (key == INPUT_ENTER || key == INPUT_NEXT || key == INPUT_PREVIOUS) {
    finish_typing(editor);
  } else if (key == INPUT_ESCAPE) {
    editor->is_typing = false;
  } else if (key == INPUT_BACKSPACE && length) {
    editor->entry[length - 1] = '\0';
  } else if (key >= ' ' && key <= '~' && length + 1 < ENTRY_SIZE) {
    editor->entry[length] = (char)key;
    editor->entry[length + 1] = '\0';
  }
}

// The pointer

static void
set_hovered(Editor* editor, Widget* widget, int option)
{
  Pointer* const pointer = &editor->pointer;
  if (widget != pointer->hovered || option != pointer->hovered_option) {
    damage_widget(editor, pointer->hovered);
    damage_widget(editor, widget);
    pointer->hovered = widget;
    pointer->hovered_option = option;
  }
}

static void
hover(Editor* editor, double x, double y)
{
  editor->pointer.x = x;
  editor->pointer.y = y;

  for (int i = 0; i < editor->form.n_widgets; ++i) {
    Widget* const widget = &editor->form.widgets[i];
    if (rect_contains(widget->area, x, y)) {
      int option = widget_has_options(widget) ? widget->n_labels - 1 : -1;
      while (option >= 0 && !rect_contains(option_area(widget, option), x, y)) {
        --option;
      }
      set_hovered(editor, widget, option);
      return;
    }
  }
  set_hovered(editor, NULL, -1);
}

/// Up and right both raise the value. Each move adds to the travel, so Shift may come and go.
static void
drag(Editor* editor, double x, double y, bool is_fine)
{
  Pointer* const pointer = &editor->pointer;
  if (!pointer->is_dragging && hypot(x - pointer->x, y - pointer->y) < drag_slack) {
    return;
  }

  const double distance = ((x - pointer->x) - (y - pointer->y)) / (is_fine ? 10.0 : 1.0);
  pointer->x = x;
  pointer->y = y;
  pointer->is_dragging = true;
  pointer->clicked = NULL;
  pointer->travel = fmin(fmax(pointer->travel + distance / drag_length, 0.0), 1.0);
  change(editor, pointer->held, widget_value_at(pointer->held, pointer->travel, is_fine));
}

void
input_move(Editor* editor, double x, double y, bool is_fine)
{
  if (!editor->pointer.held) {
    hover(editor, x / editor->zoom, y / editor->zoom);
  } else if (widget_is_numeric(editor->pointer.held)) {
    drag(editor, x / editor->zoom, y / editor->zoom, is_fine);
  }
}

void
input_press(Editor* editor, double x, double y, double time)
{
  Pointer* const pointer = &editor->pointer;
  if (editor->is_typing) {
    finish_typing(editor);
  }

  hover(editor, x / editor->zoom, y / editor->zoom);
  Widget* const widget =
    pointer->hovered && widget_is_input(pointer->hovered) ? pointer->hovered : NULL;
  const bool is_double =
    widget == pointer->clicked && fabs(time - pointer->click_time) < double_click_time;
  focus(editor, widget, false);
  pointer->clicked = is_double ? NULL : widget;
  pointer->click_time = time;
  if (!widget) {
    return;
  }

  if (is_double && widget_is_numeric(widget)) {
    change(editor, widget, widget->initial);
    return;
  }

  pointer->held = widget;
  pointer->is_dragging = false;
  if (widget_is_numeric(widget)) {
    pointer->travel = widget_travel(widget, widget->value);
    editor_touch(editor, widget, INFINITY);
  } else if (!widget_has_options(widget)) {
    push(editor, widget);
  } else if (pointer->hovered_option >= 0) {
    change(editor, widget, widget->labels[pointer->hovered_option].value);
  }
}

void
input_release(Editor* editor)
{
  Pointer* const pointer = &editor->pointer;
  Widget* const widget = pointer->held;
  if (!widget) {
    return;
  }

  pointer->held = NULL;
  if (pointer->is_dragging) {
    editor_let_go(editor);
  } else if (widget == editor->touched) {
    editor_touch(editor, widget, touch_time);
  }
  if (!pointer->is_dragging && widget_is_numeric(widget) &&
      rect_contains(field_area(widget), pointer->x, pointer->y)) {
    start_typing(editor, widget);
  }
  hover(editor, pointer->x, pointer->y);
}

void
input_leave(Editor* editor)
{
  if (!editor->pointer.held) {
    set_hovered(editor, NULL, -1);
  }
}

void
input_scroll(Editor* editor, double x, double y, int n_steps, bool is_fine)
{
  if (editor->pointer.held) {
    return;
  }

  hover(editor, x / editor->zoom, y / editor->zoom);
  Widget* const widget = editor->pointer.hovered;
  if (widget && (widget_is_numeric(widget) || widget_has_options(widget))) {
    focus(editor, widget, false);
    change(editor, widget, stepped_up(widget, n_steps, is_fine));
  }
}

// The keys

static void
move_focus(Editor* editor, int direction)
{
  Widget* const widgets = editor->form.widgets;
  const int n = editor->form.n_widgets;
  const int before_first = direction > 0 ? n - 1 : 0;

  int i = editor->focused ? (int)(editor->focused - widgets) : before_first;
  do {
    i = (i + direction + n) % n;
  } while (!widget_is_input(&widgets[i]));
  focus(editor, &widgets[i], true);
}

/// Returns the value that a key gives a widget, or NaN.
static float
value_for_key(const Widget* widget, int key, bool is_fine)
{
  switch (key) {
  case INPUT_UP:
  case INPUT_DOWN:
    return stepped_up(widget, key == INPUT_UP ? 1 : -1, is_fine);
  case INPUT_PAGE_UP:
  case INPUT_PAGE_DOWN:
    return stepped_up(widget, key == INPUT_PAGE_UP ? 10 : -10, is_fine);
  case INPUT_LEFT:
  case INPUT_RIGHT:
    return widget_stepped(widget, key == INPUT_RIGHT ? 1 : -1, is_fine);
  case INPUT_HOME:
    return widget->minimum;
  case INPUT_END:
    return widget->maximum;
  case INPUT_BACKSPACE:
  case INPUT_DELETE:
    return widget->initial;
  default:
    return NAN;
  }
}

static bool
act_on_focused(Editor* editor, int key, bool is_fine)
{
  Widget* const widget = editor->focused;
  const float value = value_for_key(widget, key, is_fine);

  if (!isnan(value)) {
    focus(editor, widget, true);
    change(editor, widget, value);
  } else if (key == INPUT_ESCAPE) {
    focus(editor, NULL, false);
  } else if (widget_is_numeric(widget) && key == INPUT_ENTER) {
    start_typing(editor, widget);
  } else if (widget_is_numeric(widget) && key < INPUT_NEXT && strchr("0123456789+-.,", key)) {
    start_typing(editor, widget);
    type(editor, key);
  } else if (!widget_is_numeric(widget) && !widget_has_options(widget) &&
             (key == INPUT_ENTER || (key == ' ' && editor->shows_focus))) {
    push(editor, widget); // After a click, the space bar still belongs to the host's transport
  } else {
    return false;
  }
  return true;
}

bool
input_key(Editor* editor, int key, bool is_fine)
{
  if (editor->pointer.held) {
    return false;
  }

  const bool was_typing = editor->is_typing;
  if (was_typing) {
    type(editor, key);
  }
  if ((key == INPUT_NEXT || key == INPUT_PREVIOUS) && !editor->is_typing) {
    move_focus(editor, key == INPUT_NEXT ? 1 : -1);
    return true;
  }
  return was_typing || (editor->focused && act_on_focused(editor, key, is_fine));
}

void
input_blur(Editor* editor)
{
  if (editor->is_typing || editor->shows_focus) {
    focus(editor, editor->focused, false);
  }
}
