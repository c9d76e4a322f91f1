// SPDX-License-Identifier: ISC

// Rectangles, in points: a point is a pixel until the window is scaled.

#ifndef DEZIP_UI_RECT_H
#define DEZIP_UI_RECT_H

#include <stdbool.h>

typedef struct {
  double x, y, width, height;
} Rect;

static inline bool
rect_contains(Rect rect, double x, double y)
{
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

/// Moves the sides in by `x`, and the top and bottom by `y`.
static inline Rect
rect_inset(Rect rect, double x, double y)
{
  return (Rect){rect.x + x, rect.y + y, rect.width - 2.0 * x, rect.height - 2.0 * y};
}

// Each of these four cuts a strip off one side of `rect`, and returns the strip.

static inline Rect
rect_cut_top(Rect* rect, double height)
{
  rect->y += height;
  rect->height -= height;
  return (Rect){rect->x, rect->y - height, rect->width, height};
}

static inline Rect
rect_cut_bottom(Rect* rect, double height)
{
  rect->height -= height;
  return (Rect){rect->x, rect->y + rect->height, rect->width, height};
}

static inline Rect
rect_cut_left(Rect* rect, double width)
{
  rect->x += width;
  rect->width -= width;
  return (Rect){rect->x - width, rect->y, width, rect->height};
}

static inline Rect
rect_cut_right(Rect* rect, double width)
{
  rect->width -= width;
  return (Rect){rect->x + rect->width, rect->y, width, rect->height};
}

#endif
