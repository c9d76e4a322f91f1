// SPDX-License-Identifier: ISC

/* The window without a window system: its state, and its dealings with the host.

   input.h gives it the pointer and the keys, and draw/draw.h paints it on any cairo surface. */

#ifndef DEZIP_UI_EDITOR_H
#define DEZIP_UI_EDITOR_H

#include "ui/form.h"
#include "ui/preview/history.h"
#include "ui/preview/preview.h"
#include "ui/preview/step.h"

#include <cairo.h>
#include <lv2/ui/ui.h>

enum {
  ENTRY_SIZE = 24,
};

typedef struct {
  LV2UI_Write_Function write;
  LV2UI_Controller controller;
  const LV2UI_Touch* touch; ///< May be NULL
  double rate;              ///< Or 0 if the host does not tell
} EditorHost;

/// Where the pointer is, and what it is doing.
typedef struct {
  Widget* hovered;
  int hovered_option; ///< Or −1
  Widget* held;       ///< What the button went down on, until it comes up
  double x, y;
  double travel;    ///< Of the held widget, unrounded
  bool is_dragging; ///< It has left the spot where the button went down
  Widget* clicked;  ///< What a second click would reset
  double click_time;
} Pointer;

typedef struct {
  Form form;
  EditorHost host;
  Preview preview;
  Step rise, fall;
  History history;
  double now; ///< The time of the last tick, in seconds; NaN before the first

  int width, height;      ///< Pixels
  double zoom;            ///< Pixels per point
  cairo_region_t* damage; ///< The pixels that need drawing

  Pointer pointer;
  Widget* focused;  ///< What the keys act on, or NULL
  bool shows_focus; ///< The keyboard was used more lately than the pointer
  bool is_typing;
  char entry[ENTRY_SIZE];
  char notice[HELP_SIZE]; ///< What was wrong with the entry; it takes the place of the help

  Widget* touched;    ///< What the host has been told is in the user's hand
  double touch_until; ///< When that ends
} Editor;

/// Returns NULL, or else what is wrong with the plugin. Clean up in either case.
const char*
editor_init(Editor* editor, EditorHost host, const char* bundle_path, const char* plugin_uri);

void
editor_cleanup(Editor* editor);

/// Fills so many pixels: the form is scaled until it fits, and the plots get what is left.
void
editor_resize(Editor* editor, int width, int height);

/// Shows a value from the host. One that is not finite, or not for a control port, is ignored.
void
editor_port_event(Editor* editor, uint32_t index, float value);

/// Lets time pass up to `now`, in seconds. Values that come before the first tick start no move.
void
editor_tick(Editor* editor, double now);

/// Tells the host that the user holds a widget, for `seconds` more, and no other.
void
editor_touch(Editor* editor, Widget* widget, double seconds);

/// Ends a touch, if there is one. A trigger falls back then.
void
editor_let_go(Editor* editor);

/// Shows a value from the user, and sends it to the host if it is a change.
void
editor_write(Editor* editor, Widget* widget, float value);

/// Returns the pixels that drawing in an area may touch.
cairo_rectangle_int_t
editor_pixels(const Editor* editor, Rect area);

void
editor_damage(Editor* editor, Rect area);

#endif
