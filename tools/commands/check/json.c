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
count_if(bool is_known, uint32_t count)
{
  return is_known ? json_integer(count) : json_null();
}

static json_t*
control_object(const Subject* subject, const Port* port, const Finding* finding)
{
  const double rate = subject->conditions.rate;
  const ControlPlan* const plan = &finding->plan;
  const Probe probe = finding->probe;
  const bool is_timed = !isnan(finding->load);
  const double tone_hz = isnan(finding->before_db) || !plugin_takes_audio(subject->plugin)
                           ? (double)NAN
                           : rate / signal_mask(probe.signal, rate).period;
  const bool is_treated =
    plan->handling == HANDLING_SMOOTHED || plan->handling == HANDLING_DECLICKED;

  json_t* const object = json_object();
  json_object_set_new(object, "symbol", text(port->symbol));
  json_object_set_new(object, "name", text(port->name));
  json_object_set_new(object, "verdict", text(verdict_name(finding->verdict)));
  json_object_set_new(object, "reason", text(finding->reason));
  json_object_set_new(object, "state", text(finding->state));
  json_object_set_new(object, "passes_through", json_boolean(!is_treated));
  json_object_set_new(object, "before_db", number(finding->before_db, 10.0));
  json_object_set_new(object, "after_db", number(finding->after_db, 10.0));
  json_object_set_new(object, "floor_db", number(finding->floor_db, 10.0));
  json_object_set_new(object, "worst_db", number(finding->worst_db, 10.0));
  json_object_set_new(object, "tone_hz", number(tone_hz, 1.0));
  json_object_set_new(object, "centre",
                      number(isnan(probe.depth) ? probe.depth : probe.centre, 100.0));
  json_object_set_new(object, "depth", number(probe.depth, 1e7));
  json_object_set_new(object, "slice", count_if(is_timed, plan->slice));
  json_object_set_new(object, "live_slice",
                      count_if(is_timed, plan->live_slice ? plan->live_slice : plan->slice));
  json_object_set_new(object, "load", number(finding->load, 1e5));
  json_object_set_new(object, "depends_on_block", json_boolean(finding->depends_on_block));
  return object;
}

void
print_json(const Measurement* measurement, const GPtrArray* failures)
{
  const Plugin* const plugin = measurement->subject.plugin;
  const Survey* const survey = measurement->survey;
  json_t* const controls = json_array();
  for (uint32_t i = 0; i < plugin->n_total; ++i) {
    if (measurement->is_wanted[i]) {
      json_array_append_new(controls, control_object(&measurement->subject, &plugin->ports[i],
                                                     &measurement->findings[i]));
    }
  }
  json_t* const reasons = json_array();
  for (size_t i = 0; i < failures->len; ++i) {
    json_array_append_new(reasons, text(failures->pdata[i]));
  }

  g_autofree char* name = plugin_display_name(plugin);
  const RunRule rule = survey_rule(survey);
  json_t* const object = json_object();
  json_object_set_new(object, "uri", text(plugin->uri));
  json_object_set_new(object, "name", text(name));
  json_object_set_new(object, "result", json_string(failures->len ? "fail" : "pass"));
  json_object_set_new(object, "failures", reasons);
  json_object_set_new(object, "error", text(survey->failure));
  json_object_set_new(object, "printed", text(measurement->printed ? measurement->printed : ""));
  json_object_set_new(object, "repeatable", json_boolean(!survey->is_random));
  json_object_set_new(object, "shortest_run", count_if(!rule.is_whole, MAX(rule.shortest, 1)));
  json_object_set_new(object, "run_multiple", count_if(!rule.is_whole, MAX(rule.multiple, 1)));
  json_object_set_new(object, "load", *survey->failure ? json_null() : number(survey->load, 1e5));
  json_object_set_new(object, "unsampled", json_integer(measurement->n_unsampled));
  json_object_set_new(object, "controls", controls);

  json_dumpf(object, stdout, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(6));
  putchar('\n');
  json_decref(object);
}
