// SPDX-License-Identifier: ISC

// The parts of the picture. Each is drawn in points, and stays in its area.

#ifndef DEZIP_UI_DRAW_PARTS_H
#define DEZIP_UI_DRAW_PARTS_H

#include "ui/draw/pen.h"
#include "ui/editor.h"

#define PANEL_RADIUS 6.0

void
draw_widget(cairo_t* cr, const Editor* editor, const Widget* widget);

/// Draws a mode's curve from the bottom left of `area` to its top right, and beyond if it does so.
void
draw_mode_curve(cairo_t* cr, Rect area, DezipMode mode, Colour colour);

void
draw_step_plot(cairo_t* cr, const Editor* editor);

void
draw_history_plot(cairo_t* cr, const Editor* editor);

#endif
