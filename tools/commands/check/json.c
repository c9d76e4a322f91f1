// SPDX-License-Identifier: ISC

#include "commands/check/check.h"

#include <glib.h>
#include <jansson.h>

#include <math.h>
#include <stdio.h>

/// Returns null for "".
static json_t*
text(const char* string)
{
  g_autofree char* valid = g_utf8_make_valid(string, -1);
  return *valid ? json_string(valid) : json_null();
}

/// Rounds to a whole number of 1 / `scale`, and returns null for what was not measured.
static json_t*
number(double value, double scale)
{
  return isfinite(value) ? json_real(round(value * scale) / scale) : json_null();
}

static json_t*
control_object(const Port* port, const Finding* finding)
{
  json_t* const object = json_object();
  json_object_set_new(object, "symbol", text(port->symbol));
  json_object_set_new(object, "name", text(port->name));
  json_object_set_new(object, "verdict", text(verdict_name(finding->verdict)));
  json_object_set_new(object, "reason", text(finding->reason));
  json_object_set_new(object, "before_db", number(finding->before_db, 10.0));
  json_object_set_new(object, "after_db", number(finding->after_db, 10.0));
  json_object_set_new(object, "floor_db", number(finding->floor_db, 10.0));
  json_object_set_new(object, "depth", number(finding->depth, 100.0));
  json_object_set_new(object, "slice",
                      isnan(finding->load) ? json_null() : json_integer(finding->slice));
  json_object_set_new(object, "load", number(finding->load, 1e5));
  return object;
}

void
print_json(const Measurement* measurement)
{
  const Plugin* const plugin = measurement->subject.plugin;
  const Survey* const survey = measurement->survey;
  json_t* const controls = json_array();
  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    if (measurement->is_wanted[i]) {
      json_array_append_new(controls, control_object(&plugin->ports[i], &measurement->findings[i]));
    }
  }

  g_autofree char* name = plugin_display_name(plugin);
  const RunRule rule = survey->rule;
  json_t* const object = json_object();
  json_object_set_new(object, "uri", text(plugin->uri));
  json_object_set_new(object, "name", text(name));
  json_object_set_new(object, "error", text(survey->failure));
  json_object_set_new(object, "shortest_run",
                      rule.is_whole ? json_null() : json_integer(MAX(rule.shortest, 1)));
  json_object_set_new(object, "run_multiple",
                      rule.is_whole ? json_null() : json_integer(MAX(rule.multiple, 1)));
  json_object_set_new(object, "load", *survey->failure ? json_null() : number(survey->load, 1e5));
  json_object_set_new(object, "unsampled", json_integer(measurement->n_unsampled));
  json_object_set_new(object, "controls", controls);

  json_dumpf(object, stdout, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(6));
  putchar('\n');
  json_decref(object);
}
