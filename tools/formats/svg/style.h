// SPDX-License-Identifier: ISC

// What all plots share: their colours, their opening tag, and their text.

#ifndef DEZIP_FORMATS_SVG_STYLE_H
#define DEZIP_FORMATS_SVG_STYLE_H

#include <stdio.h>

// There is no background, and each colour has a contrast of 3.5 or more with white and with black.
#define SVG_TEXT_COLOUR "#768390"
#define SVG_INPUT_COLOUR "#cc6b1f"
#define SVG_OUTPUT_COLOUR "#2f81f7"
#define SVG_MARK_COLOUR "#e5484d"

#define SVG_GRID_STYLE "stroke=\"" SVG_TEXT_COLOUR "\" stroke-opacity=\".22\""

/// Sizes in pixels
enum {
  SVG_WIDTH = 800,
  SVG_CHARACTER_WIDTH = 7,
};

/// Writes the opening tag. `title` must need no escapes.
void
svg_begin(FILE* stream, double height, const char* title);

/// Writes UTF-8 text that stays text, cut short where it would be wider than `width`.
void
svg_put_text(FILE* stream, const char* text, double width);

#endif
