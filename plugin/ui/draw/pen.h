// SPDX-License-Identifier: ISC

// The colours, and the few shapes that everything is made of.

#ifndef DEZIP_UI_DRAW_PEN_H
#define DEZIP_UI_DRAW_PEN_H

#include "ui/rect.h"

#include <cairo.h>

#include <stdint.h>

#define FULL_TURN 6.283185307179586

/// 0xRRGGBB
typedef enum {
  COLOUR_WINDOW = 0x15181D,
  COLOUR_PANEL = 0x21252D,
  COLOUR_WELL = 0x0E1014, ///< Behind plots and values
  COLOUR_RAISED = 0x2D323C,
  COLOUR_HOVERED = 0x39404C,
  COLOUR_EDGE = 0x323844,
  COLOUR_GRID = 0x1F242C,
  COLOUR_FAINT = 0x7C8696,
  COLOUR_LABEL = 0xB2BAC7,
  COLOUR_TEXT = 0xECEFF4,
  COLOUR_TEAL = 0x40D4C8,
  COLOUR_AMBER = 0xF7AE4F,
  COLOUR_VIOLET = 0xB79CFF,
} Colour;

typedef enum {
  ALIGN_LEFT,
  ALIGN_CENTRE,
  ALIGN_RIGHT,
} TextAlign;

typedef struct {
  double size;
  Colour colour;
  TextAlign align;
  bool is_bold;
} TextStyle;

/// Returns the accent colour for a Widget's `tint`.
Colour
tint_colour(int tint);

void
pen_colour(cairo_t* cr, Colour colour, double alpha);

/// Makes the source a gradient that runs down from `top` to `bottom`.
void
pen_gradient(cairo_t* cr,
             double top,
             double bottom,
             const Colour colours[2],
             const double alphas[2]);

void
pen_stroke(cairo_t* cr, Colour colour, double alpha, double width);

/// Draws a line on whole pixels, so that it is sharp at any zoom. It is level or upright.
void
pen_rule(cairo_t* cr, Rect line, Colour colour);

/// Adds a rectangle with round corners to the path, on whole pixels.
void
pen_box_path(cairo_t* cr, Rect area, double radius);

void
pen_box(cairo_t* cr, Rect area, double radius, Colour colour, double alpha);

/// Draws a box's outline, inside its area.
void
pen_outline(cairo_t* cr, Rect area, double radius, Colour colour, double alpha);

void
pen_disc(cairo_t* cr, double x, double y, double radius, Colour colour, double alpha);

double
pen_text_width(cairo_t* cr, TextStyle style, const char* text);

/// Draws one line at half the area's height, smaller if need be, and returns its width.
double
pen_text(cairo_t* cr, Rect area, TextStyle style, const char* text);

#endif
