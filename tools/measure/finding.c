// SPDX-License-Identifier: ISC

#include "measure/finding.h"

#include <glib.h>

#include <math.h>
#include <stdarg.h>

static const double loud_db = -60.0;

const char*
verdict_name(Verdict verdict)
{
  static const char* const names[] = {"skipped", "zippers", "smooth", "unheard", "worse", "clicks"};
  return names[verdict];
}

void
finding_conclude(Finding* finding, Verdict verdict, Handling handling, const char* reason)
{
  finding->verdict = verdict;
  finding->plan.handling = handling;
  finding->plan.flags &= ~(unsigned)PLAN_GUESSED;
  finding->plan.flags |= verdict == VERDICT_UNHEARD ? PLAN_GUESSED : 0U;
  g_strlcpy(finding->reason, reason, sizeof(finding->reason));
}

Finding
finding_new(const Port* port, Verdict verdict, const char* reason)
{
  Finding finding = {.verdict = verdict, .probe.depth = (double)NAN, .value = NAN};
  finding.before_db = finding.after_db = finding.floor_db = (double)NAN;
  finding.worst_db = finding.load = (double)NAN;
  if (port_is_smoothable(port)) {
    finding.plan = (ControlPlan){HANDLING_NO_GAIN, PLAN_GUESSED, .slice = SLICE_NONE};
  }
  g_strlcpy(finding.reason, reason, sizeof(finding.reason));
  return finding;
}

bool
finding_stays_loud(const Finding* finding)
{
  const Handling handling = finding->plan.handling;
  const bool is_treated = handling == HANDLING_SMOOTHED || handling == HANDLING_DECLICKED;
  const double left_db = is_treated ? finding->after_db : finding->worst_db;
  return left_db > loud_db && (!is_treated || left_db > finding->floor_db + FINDING_MARGIN_DB);
}

char*
probe_describe(Probe probe, double rate)
{
  GString* const text = g_string_new("");
  if (probe.signal != SIGNAL_TONE) {
    g_string_append_printf(text, " on a %.0f Hz %s", rate / signal_mask(probe.signal, rate).period,
                           probe.signal == SIGNAL_TREMOLO ? "tremolo" : "tone");
  }
  if (probe.depth < FINDING_WIDE_DEPTH) {
    g_string_append(text, " in a narrow sweep");
  } else if (probe.depth > 0.0 && probe.centre != 0.5) {
    g_string_append(text, probe.centre < 0.5 ? " in its lower half" : " in its upper half");
  }
  return g_strchug(g_string_free(text, false));
}

G_GNUC_PRINTF(2, 3)
static void
add_remark(GString* text, const char* format, ...)
{
  va_list args;
  va_start(args, format);
  g_autofree char* remark = g_strdup_vprintf(format, args);
  va_end(args);
  g_string_append_printf(text, "%s%s", text->len && *remark ? "; " : "", remark);
}

char*
finding_remarks(const Finding* finding, double rate)
{
  GString* const text = g_string_new(finding->reason);
  g_autofree char* probe = probe_describe(finding->probe, rate);
  g_autofree char* worst = probe_describe(finding->worst_probe, rate);
  add_remark(text, "%s", probe);
  if (*finding->state) {
    add_remark(text, "with %s", finding->state);
  }
  if (finding->worst_db > finding->before_db + 2.0 * FINDING_MARGIN_DB) {
    add_remark(text, "%.1f dB %s", finding->worst_db, worst);
  }
  if (finding->depends_on_block) {
    add_remark(text, "its own smoothing depends on the block's length");
  }
  if (finding->plan.handling == HANDLING_SMOOTHED && finding->plan.live_slice) {
    add_remark(text, "live, slices of %u", finding->plan.live_slice);
  }
  return g_string_free(text, false);
}
