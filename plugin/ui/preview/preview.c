// SPDX-License-Identifier: ISC

#include "ui/preview/preview.h"

#include "common/controls.h"

#include <math.h>
#include <string.h>

/// Each of these controls has no effect while the other's value is above or not above a threshold.
static const struct {
  const char* symbol;
  const char* other;
  float threshold;
  bool applies_above;
} conditions[] = {
  {"fall_time", "split", 0.0F, true},
  {"gain", "mute", 0.0F, false},
  {"latency", "lookahead", 0.0F, true},
  {"controller", "controllers", 0.0F, true},
  {"fine", "controllers", 0.0F, true},
  {"lsb_first", "controllers", 0.0F, true},
  {"lsb_first", "fine", 0.0F, true},
  {"controller", "message", 1.5F, false}, // Pitch bend and pressure have no number
};

/// Any rate would do, since it only rounds times to frames.
static const double rate = 192000.0;

static const char* const shared_symbols[N_CONTROLS] = {
  "mode", "time", "range", "enabled", "split", "fall_time", "minimum", "maximum", "scale",
};

static bool
is_on(const Form* form, const char* symbol)
{
  return form_value(form, symbol) > 0.0F;
}

static bool
has(const Form* form, const char* symbol)
{
  return !isnan(form_value(form, symbol));
}

/// Reads the shared controls with the plugins' own code. It ignores the NaN of a missing port.
static DezipSettings
shared_settings(const Form* form)
{
  Controls controls;
  float values[N_CONTROLS];
  controls_init(&controls, rate);
  for (uint32_t i = 0; i < N_CONTROLS; ++i) {
    values[i] = form_value(form, shared_symbols[i]);
    controls_connect(&controls, i, &values[i]);
  }
  controls_poll(&controls);
  return controls.settings;
}

Preview
preview_of(const Form* form)
{
  Preview preview = {
    .settings = shared_settings(form),
    .n_goals = form->n_goals,
    .high = 1.0,
    .is_fader = has(form, "gain"),
    .is_enabled = is_on(form, "enabled"),
    .is_resetting = is_on(form, "reset"),
  };
  for (int i = 0; i < form->n_goals; ++i) {
    preview.goals[i] = form->widgets[i].value;
  }

  DezipSettings* const settings = &preview.settings;
  if (preview.is_fader) {
    preview.fader = fader_new(*settings, rate, is_on(form, "decibels"), is_on(form, "lookahead"));
    *settings = preview.fader.settings;
    preview.goals[0] = is_on(form, "mute") ? 0.0 : fader_amplitude(form_value(form, "gain"));
    preview.low = is_on(form, "decibels") ? fader_amplitude(-60.0F) : 0.0;
  } else if (has(form, "interval")) { // MIDI values stop at the ends of their travel
    settings->maximum = 1.0;
  } else if (settings->minimum > settings->maximum && has(form, "message")) {
    preview.low = settings->maximum; // A travel that is turned round
    preview.high = settings->minimum;
  } else if (settings->minimum < settings->maximum) {
    // On a circle the limits meet, and the longest way is under half of their span.
    const double span = settings->maximum - settings->minimum;
    const double inset = settings->scale == DEZIP_SCALE_CIRCULAR ? 0.375 * span : 0.0;
    preview.low = settings->minimum + inset;
    preview.high = settings->maximum - inset;
  }
  return preview;
}

double
preview_lead(const Preview* preview, double from, double to)
{
  return fader_lead(&preview->fader, from, to) / rate;
}

static bool
applies(const Form* form, const Widget* widget)
{
  for (size_t i = 0; i < sizeof(conditions) / sizeof(conditions[0]); ++i) {
    if (!strcmp(conditions[i].symbol, widget->symbol) && has(form, conditions[i].other) &&
        (form_value(form, conditions[i].other) > conditions[i].threshold) !=
          conditions[i].applies_above) {
      return false;
    }
  }

  if (!strcmp(widget->symbol, "minimum") || !strcmp(widget->symbol, "maximum")) {
    return has(form, "message") || form_value(form, "minimum") < form_value(form, "maximum");
  }
  return true;
}

void
mark_widgets(Form* form)
{
  const bool is_logarithmic = shared_settings(form).scale == DEZIP_SCALE_LOGARITHMIC;

  for (int i = 0; i < form->n_widgets; ++i) {
    Widget* const widget = &form->widgets[i];
    widget->is_dimmed = !applies(form, widget);
    const char* const suffix = strrchr(widget->symbol, '_');
    if (!strcmp(widget->symbol, "fall_time") || (suffix && !strcmp(suffix, "_y"))) {
      widget->tint = 1;
    } else if (suffix && !strcmp(suffix, "_z")) {
      widget->tint = 2;
    } else if (!strcmp(widget->symbol, "range")) {
      const WidgetUnit unit = is_logarithmic ? WIDGET_UNIT_OCTAVES : WIDGET_UNIT_NONE;
      widget->unit = is_on(form, "decibels") ? WIDGET_UNIT_DB : unit;
    }
  }
}

double
decibels_of(double amplitude)
{
  return amplitude > 0.0 ? fmax(log2(amplitude) * DB_PER_OCTAVE, FADER_SILENCE_DB)
                         : FADER_SILENCE_DB;
}
