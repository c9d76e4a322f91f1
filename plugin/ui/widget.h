// SPDX-License-Identifier: ISC

// A control port as the window shows it, and how its value maps to the travel of a dial.

#ifndef DEZIP_UI_WIDGET_H
#define DEZIP_UI_WIDGET_H

#include "ui/rect.h"

#include <stdbool.h>
#include <stdint.h>

enum {
  MAX_SCALE_POINTS = 16,
  LABEL_SIZE = 64, ///< Bytes, as is HELP_SIZE
  HELP_SIZE = 512,
};

typedef enum {
  WIDGET_DIAL,    ///< A continuous input
  WIDGET_NUMBER,  ///< lv2:integer
  WIDGET_SWITCH,  ///< lv2:toggled
  WIDGET_BUTTON,  ///< pprops:trigger
  WIDGET_CHOICE,  ///< lv2:enumeration
  WIDGET_MODES,   ///< The enumeration of modes, each with a picture
  WIDGET_LAMP,    ///< A toggled output
  WIDGET_READOUT, ///< Any other output
} WidgetKind;

typedef enum {
  WIDGET_UNIT_NONE,
  WIDGET_UNIT_MS,
  WIDGET_UNIT_DB,
  WIDGET_UNIT_OCTAVES,
  WIDGET_UNIT_FRAMES,
} WidgetUnit;

typedef struct {
  float value;
  char label[LABEL_SIZE];
} WidgetLabel;

typedef struct {
  uint32_t index; ///< Of the port
  WidgetKind kind;
  WidgetUnit unit;
  char symbol[LABEL_SIZE];
  char name[LABEL_SIZE];
  char help[HELP_SIZE];
  float minimum, maximum, initial;
  bool is_logarithmic;
  int priority;                         ///< pprops:displayPriority, or 0
  WidgetLabel labels[MAX_SCALE_POINTS]; ///< Its scale points, from the lowest value up
  int n_labels;

  float value; ///< Always finite, but a host may set it outside the limits
  bool is_dimmed;
  int tint; ///< Which accent colour it shares with its curve
  int panel;
  Rect area;
} Widget;

static inline bool
widget_is_input(const Widget* widget)
{
  return widget->kind != WIDGET_LAMP && widget->kind != WIDGET_READOUT;
}

/// Whether its value can be dragged and typed.
static inline bool
widget_is_numeric(const Widget* widget)
{
  return widget->kind == WIDGET_DIAL || widget->kind == WIDGET_NUMBER;
}

static inline bool
widget_has_options(const Widget* widget)
{
  return widget->kind == WIDGET_CHOICE || widget->kind == WIDGET_MODES;
}

/// Whether it is a gain in decibels, with unity somewhere along its travel.
static inline bool
widget_is_level(const Widget* widget)
{
  return widget->unit == WIDGET_UNIT_DB && widget->minimum < 0.0F;
}

static inline bool
widget_is_on(const Widget* widget)
{
  return widget->value > 0.0F;
}

/// Returns the index of the scale point nearest to the value.
int
widget_option(const Widget* widget);

/// Returns how far along its travel `value` lies, from 0 to 1.
double
widget_travel(const Widget* widget, double value);

/// Returns the value at a share of the travel, rounded as it is shown; `is_fine` adds a digit.
float
widget_value_at(const Widget* widget, double travel, bool is_fine);

/// Returns the value `n_steps` notches of the wheel above the present one.
float
widget_stepped(const Widget* widget, int n_steps, bool is_fine);

/// Returns the nearest value that the port takes.
float
widget_clamped(const Widget* widget, double value);

/// Returns how many decimals a value needs to tell it from its neighbours on the dial.
int
widget_decimals(const Widget* widget, double value);

#endif
