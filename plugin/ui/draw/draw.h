// SPDX-License-Identifier: ISC

// Paints an editor, on a surface of any kind.

#ifndef DEZIP_UI_DRAW_DRAW_H
#define DEZIP_UI_DRAW_DRAW_H

#include "ui/editor.h"

#include <cairo.h>

/// Brings a surface that holds the last picture up to date, and leaves the editor undamaged.
void
draw_editor(Editor* editor, cairo_surface_t* surface);

#endif
