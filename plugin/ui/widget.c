// SPDX-License-Identifier: ISC

#include "ui/widget.h"

#include <math.h>

/// A dial without a unit that spans more than this is tapered, or it could not be set near 0.
static const float widest_even_span = 100.0F;

/// A tapered dial is even within about this distance of 0, and logarithmic beyond.
static const double taper_knee = 0.2;

static bool
is_tapered(const Widget* widget)
{
  return widget->kind == WIDGET_DIAL && !widget_is_level(widget) &&
         widget->maximum - widget->minimum > widest_even_span;
}

static double
warp(const Widget* widget, double value)
{
  if (widget->is_logarithmic) {
    return log(value);
  }
  return is_tapered(widget) ? asinh(value / taper_knee) : value;
}

static double
unwarp(const Widget* widget, double warped)
{
  if (widget->is_logarithmic) {
    return exp(warped);
  }
  return is_tapered(widget) ? sinh(warped) * taper_knee : warped;
}

int
widget_option(const Widget* widget)
{
  int i = 0;
  while (i + 1 < widget->n_labels &&
         widget->value >= (widget->labels[i].value + widget->labels[i + 1].value) / 2.0F) {
    ++i;
  }
  return i;
}

float
widget_clamped(const Widget* widget, double value)
{
  const bool is_continuous = widget->kind == WIDGET_DIAL || widget->kind == WIDGET_READOUT;
  const double nearest = is_continuous ? value : round(value);
  return (float)fmin(fmax(nearest, widget->minimum), widget->maximum) + 0.0F; // Never −0
}

int
widget_decimals(const Widget* widget, double value)
{
  if (widget->kind == WIDGET_NUMBER || widget->unit == WIDGET_UNIT_FRAMES) {
    return 0;
  }
  if (widget_is_level(widget)) {
    return 1;
  }

  // Three digits in all, but on a dial from 0 to 1 the point stays in its place.
  const double magnitude = fabs(value);
  const bool is_short = widget->maximum <= 1.0F && magnitude <= 1.0;
  return is_short ? 3 : 2 - (int)log10(fmax(magnitude, 1.0));
}

double
widget_travel(const Widget* widget, double value)
{
  const double low = warp(widget, widget->minimum);
  const double high = warp(widget, widget->maximum);
  return (warp(widget, widget_clamped(widget, value)) - low) / (high - low);
}

float
widget_value_at(const Widget* widget, double travel, bool is_fine)
{
  const double low = warp(widget, widget->minimum);
  const double high = warp(widget, widget->maximum);
  const double value = unwarp(widget, low + (high - low) * fmin(fmax(travel, 0.0), 1.0));
  const double per_digit = pow(10.0, widget_decimals(widget, value) + is_fine);
  return widget_clamped(widget, round(value * per_digit) / per_digit);
}

float
widget_stepped(const Widget* widget, int n_steps, bool is_fine)
{
  if (widget_has_options(widget)) {
    const double option = fmin(fmax(widget_option(widget) + n_steps, 0), widget->n_labels - 1);
    return widget->labels[(int)option].value;
  }

  const double value = widget_clamped(widget, widget->value);
  if (widget->kind != WIDGET_DIAL) {
    return widget_clamped(widget, value + n_steps);
  }

  const double size = is_fine ? n_steps / 10.0 : n_steps;
  if (widget_is_level(widget)) {
    return widget_clamped(widget, round((value + size) * 100.0) / 100.0);
  }
  return widget_value_at(widget, widget_travel(widget, value) + size / 100.0, is_fine);
}
