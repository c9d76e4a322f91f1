// SPDX-License-Identifier: ISC

// Where everything lies.

#ifndef DEZIP_UI_ARRANGE_H
#define DEZIP_UI_ARRANGE_H

#include "ui/form.h"

enum {
  NATURAL_WIDTH = 860, ///< Points, as are all lengths here
  PANEL_PADDING = 10,
  PANEL_TITLE_HEIGHT = 26,
  CAPTION_HEIGHT = 18, ///< Of the name above a dial or a choice
};

/// Returns the least height at which the form fits into NATURAL_WIDTH.
double
natural_height(const Form* form);

/// Sets every area, for a size that is no less than the natural one. The plots get what is spare.
void
arrange(Form* form, double width, double height);

/// Returns where a dial or a number shows its value.
Rect
field_area(const Widget* widget);

/// Returns where one of a widget's options lies.
Rect
option_area(const Widget* widget, int option);

#endif
