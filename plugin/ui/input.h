// SPDX-License-Identifier: ISC

// What the pointer and the keys do. Positions are in pixels, and `is_fine` stands for Shift.

#ifndef DEZIP_UI_INPUT_H
#define DEZIP_UI_INPUT_H

#include "ui/editor.h"

/// A key that types no character. Any other is its character in ASCII.
typedef enum {
  INPUT_NEXT = 128, ///< Tab
  INPUT_PREVIOUS,
  INPUT_UP,
  INPUT_DOWN,
  INPUT_LEFT,
  INPUT_RIGHT,
  INPUT_PAGE_UP,
  INPUT_PAGE_DOWN,
  INPUT_HOME,
  INPUT_END,
  INPUT_ENTER,
  INPUT_ESCAPE,
  INPUT_BACKSPACE,
  INPUT_DELETE,
} InputKey;

void
input_move(Editor* editor, double x, double y, bool is_fine);

/// The first button goes down, at a time in seconds on any clock.
void
input_press(Editor* editor, double x, double y, double time);

void
input_release(Editor* editor);

/// The pointer leaves the window.
void
input_leave(Editor* editor);

void
input_scroll(Editor* editor, double x, double y, int n_steps, bool is_fine);

/// Returns false if the key means nothing here, and so is for the host.
bool
input_key(Editor* editor, int key, bool is_fine);

/// The keyboard goes to another window.
void
input_blur(Editor* editor);

#endif
