// SPDX-License-Identifier: ISC

#include "render/apply/binding.h"

#include "render/conversion.h"
#include "support/report.h"

#include <glib.h>

#include <math.h>
#include <string.h>
#include <strings.h>

typedef struct {
  const Plugin* plugin;
  const Settings* settings;
  double rate;
  const Lane** lanes;
} Binder;

/// Brings a lane's values to the control's unit and limits.
static bool
fit_lane(Lane* lane, const Port* port, const Conversion* conversion, Location where)
{
  const Unit* const unit = lane->unit ? lane->unit : conversion->to;
  const PortRange range = conversion->range;
  bool has_warned = false;
  for (Point* point = lane->points; point < lane->points + lane->n_points; ++point) {
    const double value = conversion_apply(conversion, (double)point->value);
    if (isinf(point->value) &&
        (!unit || unit->quantity != QUANTITY_DECIBELS || (isinf(value) && isinf(range.minimum)))) {
      return report_error_at(where.file, point->line,
                             "-inf is for decibels with a lower limit, which %s does not declare",
                             port->symbol);
    }

    if (!has_warned && !conversion_fits(conversion, value)) {
      has_warned = true;
      report_warning("%s:%u: %g is outside %g to %g, the range of %s; such values stop there",
                     where.file, point->line, value, (double)range.minimum, (double)range.maximum,
                     port->symbol);
    }
    point->value = conversion_clamp(conversion, port->flags & PORT_INTEGER ? round(value) : value);
  }
  return true;
}

static bool
add_lane(const Binder* binder, Lane* lane, const char* name, Location where)
{
  const Port* const port = match_control(binder->plugin, name, where, binder->rate);
  if (!port) {
    if (name == lane->name) {
      report_note("Rename the column, or give --columns.");
    }
    return false;
  }

  const Lane** const bound = &binder->lanes[port->index];
  if (*bound || !isnan(binder->settings->values[port->index])) {
    return report_error_at(where.file, where.line, "'%.80s' is for %s, which %s already has", name,
                           port->symbol, *bound ? "another column" : "--set");
  }

  *bound = lane;
  const Unit* const named = heading_parse(name).unit;
  lane->unit = lane->unit ? lane->unit : named;

  // The unit in a control's own symbol or name, such as delay_ms, needs no converting.
  const bool is_own =
    lane->unit == named && (!strcasecmp(name, port->symbol) || !strcasecmp(name, port->name));
  Conversion conversion;
  return conversion_find(&conversion, is_own ? NULL : lane->unit, port, binder->rate, where) &&
         fit_lane(lane, port, &conversion, where);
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
obvious_control(const Plugin* plugin)
{
  if (!strncmp(plugin->uri, GAIN_URI, strlen(GAIN_URI))) {
    return plugin_port(plugin, "gain");
  }

  const Port* found = NULL;
  size_t n_controls = 0;
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_total; ++port) {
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
    const Port* const port = automation->n_lanes == 1 ? obvious_control(binder->plugin) : NULL;
    if (!port) {
      report_error_at(where.file, where.line,
                      "no header says which controls the values are for; add one, or name them "
                      "with --columns");
      list_controls(binder->plugin, binder->rate);
    }
    return port && add_lane(binder, automation->lanes, port->symbol, where);
  }

  bool ok = true;
  for (size_t i = 0; ok && i < automation->n_lanes; ++i) {
    ok = add_lane(binder, &automation->lanes[i], automation->lanes[i].name, where);
  }
  return ok;
}

const Lane**
bind_lanes(Automation* automation,
           const char* columns,
           const Plugin* plugin,
           const Settings* settings,
           double rate)
{
  const Binder binder = {plugin, settings, rate, g_new0(const Lane*, plugin->n_total + 1)};
  if (automation->n_lanes && !add_lanes(&binder, automation, columns)) {
    g_free(binder.lanes);
    return NULL;
  }
  return binder.lanes;
}
