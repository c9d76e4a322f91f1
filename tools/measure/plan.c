// SPDX-License-Identifier: ISC

#include "measure/measure.h"

#include <glib.h>

/// Harm counts for most, and then a gain. That a control needed nothing in one state says least.
static int
weight_of(const ControlPlan* plan)
{
  static const int weights[N_HANDLINGS] = {
    [HANDLING_NONE] = -1,     [HANDLING_NO_GAIN] = 1, [HANDLING_SMOOTHED] = 2,
    [HANDLING_DECLICKED] = 2, [HANDLING_WORSE] = 3,   [HANDLING_SETS_LATENCY] = 4,
  };
  const bool is_guess = plan->flags & PLAN_GUESSED && weights[plan->handling] < 3;
  return is_guess && plan->handling != HANDLING_NONE ? 0 : weights[plan->handling];
}

static ControlPlan
merge(ControlPlan old, ControlPlan found, bool old_is_measured)
{
  const int old_weight = old_is_measured ? weight_of(&old) : -2;
  if (old_weight <= 0 && weight_of(&found) > old_weight) {
    return found;
  }

  ControlPlan plan = weight_of(&found) > old_weight ? found : old;
  plan.flags |= (old.flags | found.flags) & (PLAN_FOLLOWS_RUNS | PLAN_LIMITS_RUNS);
  plan.flags &= plan.flags & PLAN_LIMITS_RUNS ? ~(unsigned)PLAN_FOLLOWS_RUNS : ~0U;
  plan.least_slice = MAX(old.least_slice, found.least_slice);
  if (weight_of(&found) == old_weight && found.handling == HANDLING_SMOOTHED) {
    // A slice of one value for each block is the longest, though it is 0.
    const bool is_limited = plan.flags & PLAN_LIMITS_RUNS;
    const bool is_shorter = found.slice - 1U < old.slice - 1U;
    plan.slice = is_shorter != is_limited ? found.slice : old.slice;
    plan.live_slice = MAX(old.live_slice, found.live_slice);
    plan.cost = MAX(old.cost, found.cost);
  }
  plan.slice = plan.slice == SLICE_NONE ? SLICE_NONE : MAX(plan.slice, plan.least_slice);
  return plan;
}

void
plan_add_measurement(Plan* plan, const Measurement* measurement)
{
  const Survey* const survey = measurement->survey;
  const bool is_unknown = survey->failure[0] || survey->is_silent || survey->is_erratic;
  plan->was_silent = is_unknown && (plan->was_silent || !plan->is_measured);
  plan->rule = run_rule_merge(plan->rule, survey->rule);

  for (uint32_t i = 0; i < plan->n_controls; ++i) {
    ControlPlan* const control = &plan->controls[i];
    const Finding* const finding = &measurement->findings[i];
    const unsigned forced = control->flags & PLAN_FORCED;
    if (measurement->is_wanted[i] && control->handling != HANDLING_EXCLUDED) {
      *control = merge(*control, finding->plan, plan->is_measured);
      control->flags |= forced;
      control->handling = forced && port_is_smoothable(&measurement->subject.plugin->ports[i])
                            ? HANDLING_SMOOTHED
                            : control->handling;
      plan->ignores_times |= finding->ignores_times;
    }
  }
  plan->is_measured = true;
}
