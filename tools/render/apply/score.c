// SPDX-License-Identifier: ISC

#include "render/apply/score.h"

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
  Part* parts;
} Score;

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
read_setting(const Score* score, const Port* port, const char* text, Origin origin, float* value)
{
  Number number;
  if (!is_number(text) || !number_parse(text, &number) || number.is_clock || number.unsure == ',') {
    const bool is_word = port->flags & PORT_TOGGLED && is_one_of(text, "on off true false");
    *value = is_one_of(text, "on true") ? 1.0F : 0.0F;
    return port_find_label(score->effect, port, text, value) || is_word ||
           report_error_at(origin.file, 0, "'%s' is not a number, nor a label of %s", text,
                           port->symbol);
  }

  Conversion conversion;
  if (!conversion_find(&conversion, unit_find(number.suffix), port, origin)) {
    return false;
  }

  const PortRange range = port_range(port, score->rate);
  const double converted = conversion_apply(conversion, number.value);
  *value = (float)clamp(converted, range);
  return is_inside(converted, range) ||
         report_error_at(origin.file, 0, "%s is outside %g to %g, the range of %s", text,
                         (double)range.minimum, (double)range.maximum, port->symbol);
}

static bool
add_setting(const Score* score, const char* setting)
{
  const Origin origin = {"dezip: --set", 0};
  const char* const equals = strrchr(setting, '=');
  char* const name = g_strdup_printf("%.*s", (int)(equals - setting), setting);
  const Port* const port = match_control(score->effect, name, origin, score->rate);
  free(name);
  if (!port) {
    return false;
  }

  score->parts[port->index].is_fixed = true;
  return read_setting(score, port, equals + 1, origin, &score->parts[port->index].value);
}

/// Brings a lane's values to the control's unit and limits.
static bool
fit_lane(const Score* score, Lane* lane, const Port* port, Conversion conversion, Origin origin)
{
  const Unit* const unit = lane->unit ? lane->unit : conversion.to;
  const PortRange range = port_range(port, score->rate);
  bool has_warned = false;
  for (Point* point = lane->points; point < lane->points + lane->n_points; ++point) {
    const double value = conversion_apply(conversion, (double)point->value);
    if (isinf(point->value) &&
        (!unit || unit->quantity != QUANTITY_DECIBELS || (isinf(value) && isinf(range.minimum)))) {
      return report_error_at(origin.file, point->line,
                             "-inf is for decibels with a lower limit, which %s does not declare",
                             port->symbol);
    }

    if (!has_warned && !is_inside(value, range)) {
      has_warned = true;
      report_warning("%s:%u: %g is outside %g to %g, the range of %s; such values stop there",
                     origin.file, point->line, value, (double)range.minimum, (double)range.maximum,
                     port->symbol);
    }
    point->value = (float)clamp(port->flags & PORT_INTEGER ? round(value) : value, range);
  }
  return true;
}

static bool
add_lane(const Score* score, Lane* lane, const char* name, Origin origin)
{
  const Port* const port = match_control(score->effect, name, origin, score->rate);
  if (!port) {
    if (name == lane->name) {
      report_note("Rename the column, or give --columns.");
    }
    return false;
  }

  Part* const part = &score->parts[port->index];
  if (part->lane || part->is_fixed) {
    return report_error_at(origin.file, origin.line, "'%.80s' is for %s, which %s already has",
                           name, port->symbol, part->lane ? "another column" : "--set");
  }

  part->lane = lane;
  const Unit* const named = heading_parse(name).unit;
  lane->unit = lane->unit ? lane->unit : named;

  // The unit in a control's own symbol or name, such as delay_ms, needs no converting.
  const bool is_own =
    lane->unit == named && (!strcasecmp(name, port->symbol) || !strcasecmp(name, port->name));
  Conversion conversion;
  return conversion_find(&conversion, is_own ? NULL : lane->unit, port, origin) &&
         fit_lane(score, lane, port, conversion, origin);
}

static bool
add_listed_lanes(const Score* score, Automation* automation, const char* list, Origin origin)
{
  size_t n_names = 1;
  for (const char* c = list; *c; ++c) {
    n_names += *c == ',';
  }
  if (n_names != automation->n_lanes) {
    return report_error_at(origin.file, origin.line, "--columns names %zu, but the file has %zu %s",
                           n_names, automation->n_lanes,
                           automation->n_lanes == 1 ? "lane" : "lanes");
  }

  bool ok = true;
  for (size_t i = 0; ok && i < n_names; ++i) {
    list += strspn(list, " ");
    const int length = (int)strcspn(list, ",");
    char* const name = g_strdup_printf("%.*s", length, list);
    ok = add_lane(score, &automation->lanes[i], name, origin);
    free(name);
    list += length + 1;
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
add_lanes(const Score* score, Automation* automation, const char* columns)
{
  const size_t header_line = automation->header_line;
  const Origin origin = {automation->file,
                         header_line ? header_line : automation->lanes[0].points[0].line};
  if (columns) {
    return add_listed_lanes(score, automation, columns, origin);
  }

  if (!header_line) {
    const Port* const port = automation->n_lanes == 1 ? obvious_control(score->effect) : NULL;
    if (!port) {
      report_error_at(origin.file, origin.line,
                      "no header says which controls the values are for; add one, or name them "
                      "with --columns");
      list_controls(score->effect, score->rate);
    }
    return port && add_lane(score, automation->lanes, port->symbol, origin);
  }

  bool ok = true;
  for (size_t i = 0; ok && i < automation->n_lanes; ++i) {
    ok = add_lane(score, &automation->lanes[i], automation->lanes[i].name, origin);
  }
  return ok;
}

Part*
score_new(const ApplyRequest* request, Automation* automation, const Plugin* effect, double rate)
{
  const Score score = {effect, rate, g_new0(Part, effect->n_ports)};
  bool ok = true;
  for (size_t i = 0; ok && i < request->n_settings; ++i) {
    ok = add_setting(&score, request->settings[i]);
  }

  if (!ok || (automation->n_lanes && !add_lanes(&score, automation, request->columns))) {
    free(score.parts);
    return NULL;
  }
  return score.parts;
}
