// SPDX-License-Identifier: ISC

#include "ui/value_text.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char*
unit_text(WidgetUnit unit)
{
  static const char* const texts[] = {"", "ms", "dB", "oct", "frames"};
  return texts[unit];
}

/// A dial shows a label only at its lowest value, which may stand for something else.
static const char*
label_of(const Widget* widget, float value)
{
  const float shown = fmaxf(value, widget->minimum);
  for (int i = 0; i < widget->n_labels; ++i) {
    if (widget->labels[i].value == shown &&
        (widget->kind != WIDGET_DIAL || shown == widget->minimum)) {
      return widget->labels[i].label;
    }
  }
  return NULL;
}

/// Whether one more decimal would be other than 0, as it is after a fine drag.
static bool
has_digit_after(double magnitude, int n_decimals)
{
  return fmod(round(magnitude * pow(10.0, n_decimals + 1)), 10.0) != 0.0;
}

ValueText
value_text(const Widget* widget, float value)
{
  ValueText result;
  const char* const label = label_of(widget, value);
  if (label) {
    snprintf(result.text, sizeof(result.text), "%s", label);
    return result;
  }

  const bool in_seconds = widget->unit == WIDGET_UNIT_MS && value >= 1000.0F;
  const double magnitude = fabs(in_seconds ? value / 1000.0 : value);
  int n_decimals = widget_decimals(widget, magnitude);
  n_decimals += widget->kind == WIDGET_DIAL && has_digit_after(magnitude, n_decimals);

  const char* sign = widget_is_level(widget) ? "+" : "";
  if (magnitude < 0.5 * pow(10.0, -n_decimals)) {
    sign = "";
  } else if (value < 0.0F) {
    sign = "−";
  }

  const char* const unit = in_seconds ? "s" : unit_text(widget->unit);
  snprintf(result.text, sizeof(result.text), magnitude < 1e6 ? "%s%.*f%s%s" : "%s%.*g%s%s", sign,
           magnitude < 1e6 ? (int)fmax(n_decimals, 0) : 3, magnitude, *unit ? " " : "", unit);
  return result;
}

ValueText
duration_text(double seconds)
{
  ValueText result;
  if (seconds < 0.9995) {
    snprintf(result.text, sizeof(result.text), "%.3g ms", seconds * 1000.0);
  } else {
    snprintf(result.text, sizeof(result.text), seconds < 999.5 ? "%.3g s" : "%.0f s", seconds);
  }
  return result;
}

/// Whether the text is like "1,500", which is a thousand times larger in some countries.
static bool
is_ambiguous(const char* text)
{
  const char* const comma = strchr(text, ',');
  return comma && strspn(comma + 1, "0123456789") == 3 &&
         strcspn(text, "123456789") < strcspn(text, ",");
}

const char*
value_from_text(const Widget* widget, const char* text, double* value)
{
  char number[LABEL_SIZE];
  snprintf(number, sizeof(number), "%s", text + strspn(text, " "));
  for (size_t n = strlen(number); n && number[n - 1] == ' ';) {
    number[--n] = '\0';
  }
  for (int i = 0; i < widget->n_labels; ++i) {
    if (!strcasecmp(number, widget->labels[i].label)) {
      *value = widget->labels[i].value;
      return NULL;
    }
  }
  if (is_ambiguous(number)) {
    return "is ambiguous: leave out the comma, or use a point for decimals";
  }

  // Either mark is taken for the decimal one, whatever locale the host has set.
  char* const mark = strpbrk(number, ".,");
  if (mark) {
    *mark = *localeconv()->decimal_point;
  }

  char* rest = NULL;
  *value = strtod(number, &rest);
  if (rest == number || isnan(*value) || strpbrk(rest, "0123456789")) {
    return "is not a number";
  }

  rest += strspn(rest, " ");
  if (widget->unit == WIDGET_UNIT_MS && !strcasecmp(rest, "s")) {
    *value *= 1000.0;
  } else if (*rest && strcasecmp(rest, unit_text(widget->unit)) != 0) {
    return "has a unit that this control does not take";
  }
  return widget->kind == WIDGET_NUMBER && *value != floor(*value) ? "is not a whole number" : NULL;
}
