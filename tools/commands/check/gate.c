// SPDX-License-Identifier: ISC

// Decides whether a plugin passes dezip check.

#include "commands/check/check.h"

#include <math.h>

/// Returns why a control fails, to be freed, or NULL.
static char*
judge_control(const Measurement* measurement, const Port* port, Gate gate)
{
  const Finding* const finding = &measurement->findings[port->index];
  g_autofree char* state =
    *finding->state ? g_strconcat(", with ", finding->state, NULL) : g_strdup("");
  const char* const uri = measurement->subject.plugin->uri;
  if (finding->is_fault) {
    return g_strdup_printf("'%s' of %s: %s%s", port->symbol, uri, finding->reason, state);
  }
  if (!(finding->worst_db > gate.limit_db) || (port_is_switch(port) && !gate.counts_switches)) {
    return NULL;
  }

  g_autofree char* probe =
    probe_describe(finding->worst_probe, measurement->subject.conditions.rate);
  return g_strdup_printf("'%s' of %s %s at %.1f dB%s%s%s, which is above %g dB", port->symbol, uri,
                         port_is_switch(port) ? "clicks" : "makes noise", finding->worst_db,
                         *probe ? " " : "", probe, state, gate.limit_db);
}

GPtrArray*
find_failures(const Measurement* measurement, Gate gate)
{
  const Plugin* const plugin = measurement->subject.plugin;
  GPtrArray* const failures = g_ptr_array_new_with_free_func(g_free);
  if (*measurement->survey->failure) {
    g_ptr_array_add(failures, g_strdup_printf("%s %s", plugin->uri, measurement->survey->failure));
  }

  bool has_measured = false;
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_total; ++port) {
    const Finding* const finding = &measurement->findings[port->index];
    char* const failure = judge_control(measurement, port, gate);
    if (failure) {
      g_ptr_array_add(failures, failure);
    }
    has_measured |= finding->verdict != VERDICT_UNHEARD && finding->verdict != VERDICT_SKIPPED &&
                    (gate.counts_switches || !port_is_switch(port));
  }

  if (!isnan(gate.limit_db) && !has_measured && !failures->len) {
    g_ptr_array_add(failures,
                    g_strdup_printf("%s has no control that could be measured", plugin->uri));
  }
  return failures;
}
