// SPDX-License-Identifier: ISC

#include "commands/wrap/gains.h"

#include "support/report.h"

#include <glib.h>

#include <math.h>

enum {
  MAX_NAMED = 8, ///< Of the controls on one line
};

/// What is said of many controls on one line.
typedef enum {
  GROUP_SMOOTH,
  GROUP_UNHEARD,
  GROUP_INFERRED,
  GROUP_UNMEASURED,
  GROUP_NONE,
} Group;

static const char* const group_words[GROUP_NONE] = {
  [GROUP_SMOOTH] = "smooth already, so left alone",
  [GROUP_UNHEARD] = "no zipper heard, but smoothed",
  [GROUP_INFERRED] = "not sampled, but treated like others of their kind; --full measures them",
  [GROUP_UNMEASURED] = "not heard or not measured, so left alone",
};

static bool
is_treated(const ControlPlan* plan)
{
  return plan->handling == HANDLING_SMOOTHED || plan->handling == HANDLING_DECLICKED;
}

/// Returns the finding that the plan of a control goes by, if that is one of this job's.
static const Finding*
deciding_finding(const TwinJob* job, uint32_t index)
{
  const Finding* best = &job->usual.findings[index];
  for (size_t i = 0; i < job->n_states; ++i) {
    const Finding* const other = &job->states[i].findings[index];
    if (!(other->plan.flags & PLAN_GUESSED) && other->verdict != VERDICT_SKIPPED &&
        other->plan.handling == job->plan.controls[index].handling) {
      best = other;
    }
  }
  return best;
}

static bool
has_own_line(const Finding* finding, const ControlPlan* plan)
{
  const bool is_harmed =
    plan->handling == HANDLING_WORSE || plan->handling == HANDLING_SETS_LATENCY;
  return finding->verdict == VERDICT_ZIPPERS || finding->verdict == VERDICT_CLICKS ||
         finding->verdict == VERDICT_WORSE || finding->is_fault || is_harmed ||
         finding->plan.handling == HANDLING_SETS_LATENCY ||
         (finding->verdict == VERDICT_SMOOTH && is_treated(plan));
}

static Group
group_of(const Port* port, const Finding* finding, const ControlPlan* plan)
{
  if (has_own_line(finding, plan) || !(port_is_smoothable(port) || is_treated(plan))) {
    return GROUP_NONE;
  }
  if (!is_treated(plan)) {
    return finding->verdict == VERDICT_SMOOTH ? GROUP_SMOOTH : GROUP_UNMEASURED;
  }
  return finding->verdict == VERDICT_UNHEARD ? GROUP_UNHEARD : GROUP_INFERRED;
}

static void
print_control(const Port* port, const Finding* finding, const ControlPlan* plan)
{
  g_autofree char* remarks = finding_remarks(finding, ZIPPER_RATE);
  g_autofree char* figures =
    isfinite(finding->before_db) ? g_strdup_printf(" (%.1f dB)", finding->before_db) : g_strdup("");
  if (!is_treated(&finding->plan) && is_treated(plan) && !(plan->flags & PLAN_FORCED)) {
    report_result("  %s: treated as was found best in another state", port->symbol);
  } else if (!is_treated(&finding->plan)) {
    report_result("  %s: %s %s%s", port->symbol,
                  is_treated(plan) ? "smoothed as asked, though" : "left alone, since",
                  *finding->reason ? remarks : "it is smooth already", figures);
  } else if (!is_treated(plan)) {
    report_result("  %s: left alone, since it is harmed in another state%s", port->symbol, figures);
  } else {
    g_autofree char* way = plan->handling == HANDLING_DECLICKED ? g_strdup("by a fade")
                           : plan->slice == SLICE_NONE
                             ? g_strdup("with one value for each block")
                             : g_strdup_printf("in slices of %u", plan->slice);
    report_result("  %s: %.1f dB of %s becomes %.1f dB, %s%s%s", port->symbol, finding->before_db,
                  port_is_switch(port) ? "click" : "noise", finding->after_db, way,
                  *remarks ? "; " : "", remarks);
  }
}

static void
print_group(const TwinJob* job, Group group)
{
  g_autoptr(GString) names = g_string_new("");
  unsigned count = 0;
  for (uint32_t i = 0; i < job->plan.n_controls; ++i) {
    const Port* const port = &job->plugin->ports[i];
    if (job->usual.is_wanted[i] &&
        group_of(port, deciding_finding(job, i), &job->plan.controls[i]) == group &&
        ++count <= MAX_NAMED) {
      g_string_append_printf(names, "%s%s", count == 1 ? "" : ", ", port->symbol);
    }
  }
  if (count > MAX_NAMED) {
    g_string_append_printf(names, " and %u more", count - MAX_NAMED);
  }
  if (count) {
    report_result("  %s: %s", names->str, group_words[group]);
  }
}

void
print_gains(const TwinJob* job)
{
  Survey survey = *job->usual.survey;
  survey.rule = job->plan.rule;
  survey.is_silent = survey.is_silent && job->plan.was_silent;
  if (!run_rule_allows_any(plan_rule(&job->plan)) || survey.is_random) {
    g_autofree char* runs = survey_describe(&survey);
    report_result("  %s", runs);
  }

  unsigned n_loud = 0;
  for (uint32_t i = 0; i < job->plan.n_controls; ++i) {
    const Finding* const finding = deciding_finding(job, i);
    if (job->usual.is_wanted[i] && has_own_line(finding, &job->plan.controls[i])) {
      print_control(&job->plugin->ports[i], finding, &job->plan.controls[i]);
      n_loud += finding_stays_loud(finding);
    }
  }
  for (int group = 0; group < GROUP_NONE; ++group) {
    print_group(job, (Group)group);
  }
  if (n_loud) {
    report_result("  %u control%s loud.", n_loud, n_loud == 1 ? " stays" : "s stay");
  }
}
