// SPDX-License-Identifier: ISC

#include "ui/draw/pen.h"

#include <math.h>

Colour
tint_colour(int tint)
{
  static const Colour tints[] = {COLOUR_TEAL, COLOUR_AMBER, COLOUR_VIOLET};
  return tints[tint];
}

static double
channel(Colour colour, unsigned shift)
{
  return (((unsigned)colour >> shift) & 0xFFU) / 255.0;
}

void
pen_colour(cairo_t* cr, Colour colour, double alpha)
{
  cairo_set_source_rgba(cr, channel(colour, 16), channel(colour, 8), channel(colour, 0), alpha);
}

void
pen_gradient(cairo_t* cr,
             double top,
             double bottom,
             const Colour colours[2],
             const double alphas[2])
{
  cairo_pattern_t* const pattern = cairo_pattern_create_linear(0.0, top, 0.0, bottom);
  for (int i = 0; i < 2; ++i) {
    cairo_pattern_add_color_stop_rgba(pattern, i, channel(colours[i], 16), channel(colours[i], 8),
                                      channel(colours[i], 0), alphas[i]);
  }
  cairo_set_source(cr, pattern);
  cairo_pattern_destroy(pattern);
}

void
pen_stroke(cairo_t* cr, Colour colour, double alpha, double width)
{
  pen_colour(cr, colour, alpha);
  cairo_set_line_width(cr, width);
  cairo_stroke(cr);
}

static double
zoom_of(cairo_t* cr)
{
  cairo_matrix_t matrix;
  cairo_get_matrix(cr, &matrix);
  return matrix.xx;
}

/// Returns the nearest length that is a whole number of pixels.
static double
snap(cairo_t* cr, double length)
{
  return round(length * zoom_of(cr)) / zoom_of(cr);
}

static Rect
snap_rect(cairo_t* cr, Rect area)
{
  const double x = snap(cr, area.x);
  const double y = snap(cr, area.y);
  return (Rect){x, y, snap(cr, area.x + area.width) - x, snap(cr, area.y + area.height) - y};
}

static double
hairline(cairo_t* cr)
{
  return fmax(floor(zoom_of(cr)), 1.0) / zoom_of(cr);
}

void
pen_rule(cairo_t* cr, Rect line, Colour colour)
{
  line = snap_rect(cr, line);
  cairo_rectangle(cr, line.x, line.y, fmax(line.width, hairline(cr)),
                  fmax(line.height, hairline(cr)));
  pen_colour(cr, colour, 1.0);
  cairo_fill(cr);
}

static void
round_corners(cairo_t* cr, Rect area, double radius)
{
  const double quarter = FULL_TURN / 4.0;
  const Rect centres = rect_inset(area, radius, radius);
  const double right = centres.x + centres.width;
  const double bottom = centres.y + centres.height;

  cairo_new_sub_path(cr);
  cairo_arc(cr, right, bottom, radius, 0.0, quarter);
  cairo_arc(cr, centres.x, bottom, radius, quarter, 2.0 * quarter);
  cairo_arc(cr, centres.x, centres.y, radius, 2.0 * quarter, 3.0 * quarter);
  cairo_arc(cr, right, centres.y, radius, 3.0 * quarter, FULL_TURN);
  cairo_close_path(cr);
}

void
pen_box_path(cairo_t* cr, Rect area, double radius)
{
  round_corners(cr, snap_rect(cr, area), radius);
}

void
pen_box(cairo_t* cr, Rect area, double radius, Colour colour, double alpha)
{
  pen_box_path(cr, area, radius);
  pen_colour(cr, colour, alpha);
  cairo_fill(cr);
}

void
pen_outline(cairo_t* cr, Rect area, double radius, Colour colour, double alpha)
{
  const double half = hairline(cr) / 2.0;
  round_corners(cr, rect_inset(snap_rect(cr, area), half, half), radius - half);
  pen_stroke(cr, colour, alpha, 2.0 * half);
}

void
pen_disc(cairo_t* cr, double x, double y, double radius, Colour colour, double alpha)
{
  cairo_new_sub_path(cr);
  cairo_arc(cr, x, y, radius, 0.0, FULL_TURN);
  pen_colour(cr, colour, alpha);
  cairo_fill(cr);
}

double
pen_text_width(cairo_t* cr, TextStyle style, const char* text)
{
  cairo_select_font_face(cr, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                         style.is_bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size(cr, style.size);
  cairo_text_extents_t extents;
  cairo_text_extents(cr, text, &extents);
  return extents.x_advance;
}

double
pen_text(cairo_t* cr, Rect area, TextStyle style, const char* text)
{
  // The user's font may be wider than the one that the sizes were chosen for.
  double width = pen_text_width(cr, style, text);
  while (width > area.width && style.size > 5.0) {
    style.size -= 0.5;
    width = pen_text_width(cr, style, text);
  }

  const double capital_height = 0.72 * style.size;
  cairo_move_to(cr, snap(cr, area.x + (area.width - width) * style.align / 2.0),
                snap(cr, area.y + (area.height + capital_height) / 2.0));
  pen_colour(cr, style.colour, 1.0);
  cairo_show_text(cr, text);
  cairo_new_path(cr);
  return width;
}
