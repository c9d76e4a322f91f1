// SPDX-License-Identifier: ISC

#include "commands/migrate/summary.h"

#include "support/report.h"

#include <jansson.h>

#include <math.h>

static void
print_control(const AutomatedControl* control)
{
  g_autoptr(GString) line = g_string_new(control->gains ? "" : "no gain");
  if (control->gains && isfinite(control->before_db) && isfinite(control->after_db)) {
    g_string_printf(line, "%.1f dB of noise becomes %.1f dB", control->before_db,
                    control->after_db);
  } else if (control->gains) {
    g_string_assign(line, "smoothed");
  }
  report_result("           %s: %s%s%s", uri_last_part(control->symbol), line->str,
                control->remark ? "; " : "", control->remark ? control->remark : "");
}

static void
print_outcome(const Outcome* outcome)
{
  const Processor* const processor = outcome->processor;
  const char* const track = processor->track;
  const char* const region = processor->region;
  report_result("%-8s %s%s%s%s%s - %s", outcome->is_changed ? "changed" : "skipped", track,
                *track && *region ? ", " : "", region, *track || *region ? ": " : "",
                *processor->name ? processor->name : processor->uri, outcome->remark);
  for (guint i = 0; i < outcome->controls->len; ++i) {
    print_control(&g_array_index(outcome->controls, AutomatedControl, i));
  }
}

void
summary_print(const Summary* summary)
{
  const Migration* const migration = &summary->migration;
  const bool is_dry_run = summary->options->twins.is_dry_run;
  for (guint i = 0; migration->wrapped && i < migration->wrapped->len; ++i) {
    report_result("%s %s", is_dry_run ? "Would wrap" : "Wrapped",
                  (char*)migration->wrapped->pdata[i]);
  }
  for (guint i = 0; migration->outcomes && i < migration->outcomes->len; ++i) {
    print_outcome(&g_array_index(migration->outcomes, Outcome, i));
  }
  for (guint i = 0; i < summary->parted->len; ++i) {
    report_result("%s %s its own copies of the plugin state and MIDI files that it shared",
                  is_dry_run ? "Would give" : "Gave", (char*)summary->parted->pdata[i]);
  }

  if (summary->is_written) {
    report_result("%s %s, with %zu plugin%s changed", is_dry_run ? "Would write" : "Wrote",
                  summary->output, migration->n_changed, migration->n_changed == 1 ? "" : "s");
  } else if (!migration->outcomes) {
    report_result("The mix in %s is kept; --force replaces it, and -o names another",
                  summary->output);
  } else {
    report_result("There is %s, so no snapshot was written",
                  summary->options->goes_back && !migration->outcomes->len ? "no twin"
                                                                           : "nothing to change");
  }
}

/// Returns null for NULL or "".
static json_t*
text(const char* string)
{
  g_autofree char* valid = g_utf8_make_valid(string ? string : "", -1);
  return *valid ? json_string(valid) : json_null();
}

static json_t*
texts(const GPtrArray* strings)
{
  json_t* const array = json_array();
  for (guint i = 0; strings && i < strings->len; ++i) {
    json_array_append_new(array, text(strings->pdata[i]));
  }
  return array;
}

static json_t*
decibels(double value)
{
  return isfinite(value) ? json_real(round(value * 10.0) / 10.0) : json_null();
}

static json_t*
outcome_object(const Outcome* outcome)
{
  json_t* const controls = json_array();
  for (guint i = 0; i < outcome->controls->len; ++i) {
    const AutomatedControl* const control = &g_array_index(outcome->controls, AutomatedControl, i);
    json_array_append_new(
      controls, json_pack("{so sf sf sb so so so}", "control", text(control->symbol), "lowest",
                          control->lane->lowest, "highest", control->lane->highest, "gains",
                          control->gains, "before_db", decibels(control->before_db), "after_db",
                          decibels(control->after_db), "reason", text(control->remark)));
  }

  const Processor* const processor = outcome->processor;
  return json_pack("{so so so so sb so so}", "track", text(processor->track), "region",
                   text(processor->region), "name", text(processor->name), "uri",
                   text(processor->uri), "changed", outcome->is_changed, "reason",
                   text(outcome->remark), "controls", controls);
}

void
summary_print_json(const Summary* summary)
{
  const Migration* const migration = &summary->migration;
  json_t* const plugins = json_array();
  for (guint i = 0; migration->outcomes && i < migration->outcomes->len; ++i) {
    json_array_append_new(plugins, outcome_object(&g_array_index(migration->outcomes, Outcome, i)));
  }

  json_t* const object =
    json_pack("{so so sb so so so}", "input", text(summary->input), "output",
              text(summary->is_written ? summary->output : NULL), "dry_run",
              summary->options->twins.is_dry_run, "wrapped", texts(migration->wrapped), "parted",
              texts(summary->parted), "plugins", plugins);
  json_dumpf(object, stdout, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(6));
  putchar('\n');
  json_decref(object);
}
