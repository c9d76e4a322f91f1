// SPDX-License-Identifier: ISC

// Values as users read and type them.

#ifndef DEZIP_UI_VALUE_TEXT_H
#define DEZIP_UI_VALUE_TEXT_H

#include "ui/widget.h"

typedef struct {
  char text[LABEL_SIZE];
} ValueText;

/// Returns a value with its unit, such as "−6.0 dB" or "1.50 s", or its label.
ValueText
value_text(const Widget* widget, float value);

/// Returns a duration in ms or s, with three digits at most.
ValueText
duration_text(double seconds);

/// Returns the unit that a bare number is taken in, or "".
const char*
unit_text(WidgetUnit unit);

/** Reads a label, or a number with or without a unit, and leaves it to the caller to clamp it.

    Returns NULL, or else what is wrong with the text, to follow it in a sentence. */
const char*
value_from_text(const Widget* widget, const char* text, double* value);

#endif
