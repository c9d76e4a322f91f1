// SPDX-License-Identifier: ISC

#include "commands/check/check.h"

#include "support/report.h"

#include <glib.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

char*
plugin_display_name(const Plugin* plugin)
{
  LilvNode* const node = lilv_plugin_get_name(plugin->lilv);
  char* const name = report_plain(node ? lilv_node_as_string(node) : plugin->uri);
  lilv_node_free(node);
  return name;
}

static void
print_figure(double figure_db)
{
  if (isfinite(figure_db)) {
    printf(" %7.1f", figure_db);
  } else {
    printf(" %7s", "-");
  }
}

static void
print_row(const Port* port, int width, const Finding* finding, double rate)
{
  g_autofree char* symbol = report_plain(port->symbol);
  printf("  %-*s %-8s", width, symbol, verdict_name(finding->verdict));
  print_figure(finding->before_db);
  print_figure(finding->after_db);
  print_figure(finding->floor_db);

  if (isnan(finding->load) || finding->plan.handling != HANDLING_SMOOTHED) {
    printf(" %6s %6s", "-", "-");
  } else if (finding->plan.slice == SLICE_NONE) {
    printf(" %6s %5.1f%%", "block", finding->load * 100.0);
  } else {
    printf(" %6u %5.1f%%", finding->plan.slice, finding->load * 100.0);
  }

  g_autofree char* remarks = finding_remarks(finding, rate);
  printf("%s%s\n", *remarks ? "  " : "", remarks);
}

static void
print_rows(const Measurement* measurement)
{
  const Plugin* const plugin = measurement->subject.plugin;
  int width = (int)strlen("control");
  unsigned counts[N_VERDICTS] = {0};
  unsigned n_rows = 0;
  unsigned n_loud = 0;
  for (uint32_t i = 0; i < plugin->n_total; ++i) {
    if (measurement->is_wanted[i]) {
      width = MAX(width, (int)strlen(plugin->ports[i].symbol));
      ++counts[measurement->findings[i].verdict];
      n_loud += finding_stays_loud(&measurement->findings[i]);
      ++n_rows;
    }
  }
  if (!n_rows) {
    puts("  It has no controls.");
    return;
  }

  printf("\n  %-*s verdict   before   after   floor  slice   load\n", width, "control");
  for (uint32_t i = 0; i < plugin->n_total; ++i) {
    if (measurement->is_wanted[i]) {
      print_row(&plugin->ports[i], width, &measurement->findings[i],
                measurement->subject.conditions.rate);
    }
  }

  printf(
    "\n  %u of %u controls zipper and %u click; %u smooth, %u unheard, %u worse, %u skipped.\n",
    counts[VERDICT_ZIPPERS], n_rows, counts[VERDICT_CLICKS], counts[VERDICT_SMOOTH],
    counts[VERDICT_UNHEARD], counts[VERDICT_WORSE], counts[VERDICT_SKIPPED]);
  if (n_loud) {
    printf("  %u would stay loud in a twin.\n", n_loud);
  }
  if (measurement->n_unsampled) {
    printf("  %u were not sampled; --full measures them all.\n", measurement->n_unsampled);
  }
}

void
print_table(const Measurement* measurement)
{
  const Plugin* const plugin = measurement->subject.plugin;
  const Survey* const survey = measurement->survey;
  g_autofree char* name = plugin_display_name(plugin);
  g_autofree char* uri = report_plain(plugin->uri);
  printf("%s <%s>\n", name, uri);

  if (*survey->failure) {
    g_autofree char* failure = report_plain(survey->failure);
    printf("  Not measured: it %s.\n", failure);
  } else {
    g_autofree char* runs = survey_describe(survey);
    printf("  %s At rest it takes %.2f%% of a core.\n", runs, survey->load * 100.0);
    print_rows(measurement);
  }
  putchar('\n');
}

void
print_legend(Conditions conditions)
{
  printf("Figures are noise in dB under a 1 kHz tone, or an instrument's note, while a knob\n"
         "sweeps the middle half of its range twice a second, or as a switch flips.\n"
         "Before: a step every %u frames at %g Hz. After: as a twin plays it, with a step\n"
         "every slice of frames. Load: the share of a core in live play. Floor: held still.\n",
         conditions.block, conditions.rate);
}
