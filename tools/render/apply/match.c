// SPDX-License-Identifier: ISC

#include "render/apply/match.h"

#include "support/report.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum {
  NO_MATCH = 0,
};

/// Returns how well a name fits a port: the higher, the better.
static int
rank(const Port* port, const char* name)
{
  const Heading heading = heading_parse(name);
  const Heading own = heading_parse(port->name);

  // "Gain (dB)" is the control "Gain", but "Gain (left)" is not.
  const char* const stem = heading.unit ? heading.stem : name;
  const bool fits[] = {
    own.unit && !strcasecmp(stem, own.stem), !strcasecmp(stem, port->name),
    !strcasecmp(stem, port->symbol),         !strcasecmp(name, port->name),
    !strcasecmp(name, port->symbol),         !strcmp(name, port->symbol),
  };

  int best = sizeof(fits) / sizeof(fits[0]);
  while (best != NO_MATCH && !fits[best - 1]) {
    --best;
  }
  return port_is_control_input(port) ? best : NO_MATCH;
}

/// Returns the unit that the port declares, or else that its name gives, or NULL.
static const Unit*
port_unit(const Port* port)
{
  if (*port->unit) {
    return unit_find(port->unit);
  }
  return port->flags & PORT_TOGGLED ? NULL : heading_parse(port->name).unit;
}

void
list_controls(const Plugin* plugin, double rate)
{
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    if (port_is_control_input(port)) {
      const PortRange range = port_range(port, rate);
      const Unit* const unit = port_unit(port);
      report_note("%-16s %-24s %g to %g%s%s", port->symbol, port->name, (double)range.minimum,
                  (double)range.maximum, unit ? " " : "", unit ? unit->symbol : "");
    }
  }
}

const Port*
match_control(const Plugin* plugin, const char* name, Location where, double rate)
{
  const Port* best = NULL;
  const Port* rival = NULL;
  int best_rank = NO_MATCH;
  bool has_controls = false;
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    const int port_rank = rank(port, name);
    has_controls = has_controls || port_is_control_input(port);
    if (port_rank > best_rank) {
      best = port;
      best_rank = port_rank;
      rival = NULL;
    } else if (best && port_rank == best_rank) {
      rival = port;
    }
  }

  if (best && rival) {
    report_error_at(where.file, where.line, "'%s' could be %s or %s; use the symbol", name,
                    best->symbol, rival->symbol);
  } else if (!best) {
    report_error_at(where.file, where.line, "'%.80s' is not a control of %s, which has %s", name,
                    plugin->uri, has_controls ? "these:" : "none");
    list_controls(plugin, rate);
  }
  return rival ? NULL : best;
}

bool
conversion_find(Conversion* conversion, const Unit* unit, const Port* port, Location where)
{
  *conversion = (Conversion){unit, port_unit(port)};
  const Unit* const own = conversion->to;
  if (!unit || (own && own->quantity == unit->quantity) ||
      (!strcmp(port->unit, "coef") && is_one_of(unit->symbol, "dB %"))) {
    return true;
  }
  if (own || *port->unit) {
    return report_error_at(where.file, where.line, "%s takes %s, not %s", port->symbol,
                           own ? own->symbol : port->unit, unit->symbol);
  }

  conversion->from = NULL;
  return unit_goes_without_saying(unit) ||
         report_error_at(where.file, where.line,
                         "the plugin does not say that %s is in %s; give plain numbers",
                         port->symbol, unit->symbol);
}

double
conversion_apply(Conversion conversion, double value)
{
  if (!conversion.from) {
    return value;
  }
  if (conversion.to) {
    return unit_convert(value, conversion.from, conversion.to);
  }
  return conversion.from->quantity == QUANTITY_DECIBELS ? pow(10.0, value / 20.0) : value / 100.0;
}
