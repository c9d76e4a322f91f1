// SPDX-License-Identifier: ISC

#include "render/match.h"

#include "render/conversion.h"
#include "support/report.h"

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
    !strcmp(name, port_key(port)),
  };

  int best = sizeof(fits) / sizeof(fits[0]);
  while (best != NO_MATCH && !fits[best - 1]) {
    --best;
  }
  return port_is_control_input(port) ? best : NO_MATCH;
}

/// Returns the control that fits a name best, or NULL, and sets `rival` to one that fits as well.
static const Port*
find_best(const Plugin* plugin, const char* name, const Port** rival)
{
  const Port* best = NULL;
  int best_rank = NO_MATCH;
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_total; ++port) {
    const int port_rank = rank(port, name);
    if (port_rank > best_rank) {
      best = port;
      best_rank = port_rank;
      *rival = NULL;
    } else if (best && port_rank == best_rank) {
      *rival = port;
    }
  }
  return best;
}

const Port*
match_quietly(const Plugin* plugin, const char* name)
{
  const Port* rival = NULL;
  return find_best(plugin, name, &rival);
}

void
list_controls(const Plugin* plugin, double rate)
{
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_total; ++port) {
    if (port_is_control_input(port)) {
      const PortRange range = port_range(port, rate);
      const char* const unit = conversion_unit_label(port);
      report_note("%-16s %-24s %g to %g%s%s", port->symbol, port->name, (double)range.minimum,
                  (double)range.maximum, *unit ? " " : "", unit);
    }
  }
}

const Port*
match_control(const Plugin* plugin, const char* name, Location where, double rate)
{
  const Port* rival = NULL;
  const Port* const best = find_best(plugin, name, &rival);
  bool has_controls = false;
  for (uint32_t i = 0; i < plugin->n_total; ++i) {
    has_controls = has_controls || port_is_control_input(&plugin->ports[i]);
  }

  if (best && rival) {
    report_error_at(where.file, where.line, "'%s' could be %s or %s; use the symbol", name,
                    port_key(best), port_key(rival));
  } else if (!best) {
    report_error_at(where.file, where.line, "'%.80s' is not a control of %s, which has %s", name,
                    plugin->uri, has_controls ? "these:" : "none");
    list_controls(plugin, rate);
  }
  return rival ? NULL : best;
}
