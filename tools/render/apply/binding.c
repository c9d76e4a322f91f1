// SPDX-License-Identifier: ISC

#include "render/apply/binding.h"

#include "formats/automation/number.h"
#include "render/apply/match.h"
#include "support/report.h"

#include <glib.h>

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/// A control that goes this low is silent enough to stand for "-inf dB" without a warning.
static const double silence_db = -90.0;

typedef struct {
  const Plugin* effect;
  double rate;
  Binding* bindings;
} Binder;

static double
clamp(double value, PortRange range)
{
  return fmin(fmax(value, (double)fmaxf(range.minimum, -FLT_MAX)),
              (double)fminf(range.maximum, FLT_MAX));
}

/// Whether a value is within the limits, but for their rounding to floats.
static bool
is_inside(double value, PortRange range)
{
  const double inside = clamp(value, range);
  return fabs(value - inside) <= fabs(inside) * 1e-6 ||
         (isinf(value) && value < 0.0 && inside <= silence_db && isfinite(range.minimum));
}

static bool
read_setting(const Binder* binder, const Port* port, const char* text, Location where, float* value)
{
  Number number;
  if (!is_number(text) || !number_parse(text, &number) || number.is_clock || number.unsure == ',') {
    const bool is_word = port->flags & PORT_TOGGLED && is_one_of(text, "on off true false");
    *value = is_one_of(text, "on true") ? 1.0F : 0.0F;
    return port_find_label(binder->effect, port, text, value) || is_word ||
           report_error_at(where.file, 0, "'%s' is not a number, nor a label of %s", text,
                           port->symbol);
  }

  Conversion conversion;
  if (!conversion_find(&conversion, unit_find(number.suffix), port, where)) {
    return false;
  }

  const PortRange range = port_range(port, binder->rate);
  const double converted = conversion_apply(conversion, number.value);
  *value = (float)clamp(converted, range);
  return is_inside(converted, range) ||
         report_error_at(where.file, 0, "%s is outside %g to %g, the range of %s", text,
                         (double)range.minimum, (double)range.maximum, port->symbol);
}

static bool
add_setting(const Binder* binder, const char* setting)
{
  const Location where = {"dezip: --set", 0};
  const char* const equals = strrchr(setting, '=');
  g_autofree char* name = g_strndup(setting, (size_t)(equals - setting));
  const Port* const port = match_control(binder->effect, name, where, binder->rate);
  if (!port) {
    return false;
  }

  binder->bindings[port->index].is_fixed = true;
  return read_setting(binder, port, equals + 1, where, &binder->bindings[port->index].value);
}

/// Brings a lane's values to the control's unit and limits.
static bool
fit_lane(const Binder* binder, Lane* lane, const Port* port, Conversion conversion, Location where)
{
  const Unit* const unit = lane->unit ? lane->unit : conversion.to;
  const PortRange range = port_range(port, binder->rate);
  bool has_warned = false;
  for (Point* point = lane->points; point < lane->points + lane->n_points; ++point) {
    const double value = conversion_apply(conversion, (double)point->value);
    if (isinf(point->value) &&
        (!unit || unit->quantity != QUANTITY_DECIBELS || (isinf(value) && isinf(range.minimum)))) {
      return report_error_at(where.file, point->line,
                             "-inf is for decibels with a lower limit, which %s does not declare",
                             port->symbol);
    }

    if (!has_warned && !is_inside(value, range)) {
      has_warned = true;
      report_warning("%s:%u: %g is outside %g to %g, the range of %s; such values stop there",
                     where.file, point->line, value, (double)range.minimum, (double)range.maximum,
                     port->symbol);
    }
    point->value = (float)clamp(port->flags & PORT_INTEGER ? round(value) : value, range);
  }
  return true;
}

static bool
add_lane(const Binder* binder, Lane* lane, const char* name, Location where)
{
  const Port* const port = match_control(binder->effect, name, where, binder->rate);
  if (!port) {
    if (name == lane->name) {
      report_note("Rename the column, or give --columns.");
    }
    return false;
  }

  Binding* const binding = &binder->bindings[port->index];
  if (binding->lane || binding->is_fixed) {
    return report_error_at(where.file, where.line, "'%.80s' is for %s, which %s already has", name,
                           port->symbol, binding->lane ? "another column" : "--set");
  }

  binding->lane = lane;
  const Unit* const named = heading_parse(name).unit;
  lane->unit = lane->unit ? lane->unit : named;

  // The unit in a control's own symbol or name, such as delay_ms, needs no converting.
  const bool is_own =
    lane->unit == named && (!strcasecmp(name, port->symbol) || !strcasecmp(name, port->name));
  Conversion conversion;
  return conversion_find(&conversion, is_own ? NULL : lane->unit, port, where) &&
         fit_lane(binder, lane, port, conversion, where);
}

static bool
add_listed_lanes(const Binder* binder, Automation* automation, const char* list, Location where)
{
  g_auto(GStrv) names = g_strsplit(list, ",", -1);
  const size_t n_names = g_strv_length(names);
  if (n_names != automation->n_lanes) {
    return report_error_at(where.file, where.line, "--columns names %zu, but the file has %zu %s",
                           n_names, automation->n_lanes,
                           automation->n_lanes == 1 ? "lane" : "lanes");
  }

  bool ok = true;
  for (size_t i = 0; ok && i < n_names; ++i) {
    ok = add_lane(binder, &automation->lanes[i], g_strchug(names[i]), where);
  }
  return ok;
}

/// Returns the control that one lane with no name can only be for, or NULL.
static const Port*
obvious_control(const Plugin* effect)
{
  if (!strncmp(effect->uri, GAIN_URI, strlen(GAIN_URI))) {
    return plugin_port(effect, "gain");
  }

  const Port* found = NULL;
  size_t n_controls = 0;
  for (const Port* port = effect->ports; port < effect->ports + effect->n_ports; ++port) {
    found = port_is_control_input(port) ? port : found;
    n_controls += port_is_control_input(port);
  }
  return n_controls == 1 ? found : NULL;
}

static bool
add_lanes(const Binder* binder, Automation* automation, const char* columns)
{
  const size_t header_line = automation->header_line;
  const Location where = {automation->file,
                          header_line ? header_line : automation->lanes[0].points[0].line};
  if (columns) {
    return add_listed_lanes(binder, automation, columns, where);
  }

  if (!header_line) {
    const Port* const port = automation->n_lanes == 1 ? obvious_control(binder->effect) : NULL;
    if (!port) {
      report_error_at(where.file, where.line,
                      "no header says which controls the values are for; add one, or name them "
                      "with --columns");
      list_controls(binder->effect, binder->rate);
    }
    return port && add_lane(binder, automation->lanes, port->symbol, where);
  }

  bool ok = true;
  for (size_t i = 0; ok && i < automation->n_lanes; ++i) {
    ok = add_lane(binder, &automation->lanes[i], automation->lanes[i].name, where);
  }
  return ok;
}

Binding*
bindings_new(const ApplyRequest* request, Automation* automation, const Plugin* effect, double rate)
{
  const Binder binder = {effect, rate, g_new0(Binding, effect->n_ports)};
  bool ok = true;
  for (size_t i = 0; ok && i < request->n_settings; ++i) {
    ok = add_setting(&binder, request->settings[i]);
  }

  if (!ok || (automation->n_lanes && !add_lanes(&binder, automation, request->columns))) {
    free(binder.bindings);
    return NULL;
  }
  return binder.bindings;
}
