// SPDX-License-Identifier: ISC

#include "commands/check/gains.h"

#include <glib.h>

#include <math.h>
#include <stdio.h>

enum {
  MAX_NAMED = 8, ///< Of the controls on one line
};

static void
print_figures(const Finding* finding)
{
  if (isfinite(finding->after_db)) {
    printf("%.1f dB of noise becomes %.1f dB%s, ", finding->before_db, finding->after_db,
           finding->depth < FINDING_WIDE_DEPTH ? " in a narrow sweep" : "");
  }
}

static void
print_control(const char* symbol, const Finding* finding, bool is_forced)
{
  printf("  %s: ", symbol);
  if (finding->handling != HANDLING_SMOOTHED) {
    printf("%s %s", is_forced ? "smoothed as asked, though" : "left alone, since", finding->reason);
    printf(isfinite(finding->after_db) ? " (%.1f dB becomes %.1f dB)\n" : "\n", finding->before_db,
           finding->after_db);
    return;
  }

  print_figures(finding);
  if (finding->slice == SLICE_NONE) {
    fputs("with one value for each block", stdout);
  } else {
    printf("in slices of %u, at %.1f%% of a core", finding->slice, finding->load * 100.0);
  }
  printf("%s%s\n", *finding->reason ? "; " : "", finding->reason);
}

/// Names the smoothed controls with this verdict on one line.
static void
print_group(const Measurement* measurement, Verdict verdict, const char* words)
{
  const Plugin* const plugin = measurement->subject.plugin;
  unsigned count = 0;
  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    const Finding* const finding = &measurement->findings[i];
    if (measurement->is_wanted[i] && finding->verdict == verdict &&
        finding->handling == HANDLING_SMOOTHED && ++count <= MAX_NAMED) {
      printf("%s%s", count == 1 ? "  " : ", ", plugin->ports[i].symbol);
    }
  }
  if (count > MAX_NAMED) {
    printf(" and %u more", count - MAX_NAMED);
  }
  if (count) {
    printf(": %s\n", words);
  }
}

void
print_gains(const Measurement* measurement, const TwinRecord* record)
{
  const Plugin* const plugin = measurement->subject.plugin;
  if (!run_rule_allows_any(record->rule)) {
    g_autofree char* runs = survey_describe_runs(measurement->survey);
    printf("  %s\n", runs);
  }

  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    const Finding* const finding = &measurement->findings[i];
    if (finding->verdict == VERDICT_ZIPPERS || finding->handling != HANDLING_SMOOTHED) {
      print_control(plugin->ports[i].symbol, finding, record->ports[i].is_forced);
    }
  }
  print_group(measurement, VERDICT_SMOOTH, "smooth already, so gliding with no slices");
  print_group(measurement, VERDICT_UNHEARD, "no zipper heard at the defaults, but smoothed");
  print_group(measurement, VERDICT_SKIPPED,
              measurement->n_unsampled ? "smoothed unmeasured; --full takes the time to measure"
                                       : "not measured, so gliding with no slices");
}
