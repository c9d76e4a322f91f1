// SPDX-License-Identifier: ISC

#include "commands/apply/planning.h"

#include "commands/apply/measuring.h"
#include "commands/apply/wishes.h"
#include "model/record.h"
#include "support/memory.h"
#include "support/report.h"

#include <glib.h>
#include <lv2/buf-size/buf-size.h>

#include <unistd.h>

/// Returns the bufsz:maxBlockLength that the plugin declares, or `absent`.
static uint32_t
longest_run(const Plugin* plugin, uint32_t absent)
{
  LilvNode* const predicate = lilv_new_uri(plugin->world, LV2_BUF_SIZE__maxBlockLength);
  LilvNode* const value =
    lilv_world_get(plugin->world, lilv_plugin_get_uri(plugin->lilv), predicate, NULL);
  const int length = lilv_node_is_int(value) ? lilv_node_as_int(value) : 0;
  lilv_node_free(value);
  lilv_node_free(predicate);
  return length > 0 ? (uint32_t)length : absent;
}

static uint32_t
round_up_to_power_of_two(uint32_t n)
{
  return n > 1 ? 1U << g_bit_storage(n - 1) : 1;
}

/// Whether a control has a lane to glide along, unless the measurement says otherwise.
static bool
may_glide(const Schedule* schedule, const Port* port)
{
  return !schedule->request->is_raw && port_is_smoothable(port) &&
         lane_moves(schedule->lanes[port->index]);
}

static void
choose_block(Schedule* schedule, uint32_t block)
{
  // A plugin that wants whole blocks is likely to work in powers of two, and was measured in those.
  const RunRule rule = schedule->plan.rule;
  if (rule.is_whole) {
    block = plugin_run_rule(schedule->plugin).is_whole ? round_up_to_power_of_two(block)
                                                       : APPLY_DEFAULT_BLOCK;
    block = MIN(block, longest_run(schedule->plugin, block));
  }

  const uint32_t shortest = run_rule_round(rule, 1);
  schedule->block = (uint32_t)round_up(block, shortest);
  schedule->grain = rule.is_whole ? schedule->block : shortest;
}

/// What is done as the user expects is told only to a terminal.
static void
tell_glide(const Schedule* schedule, const Port* port)
{
  const uint32_t asked = schedule->request->slice;
  const uint32_t slice = asked ? asked : schedule->plan.controls[port->index].slice;
  if (isatty(STDERR_FILENO)) {
    report_note("%s: smoothed in slices of %u", port->symbol,
                slice == SLICE_NONE ? schedule->block : (uint32_t)round_up(slice, schedule->grain));
  }
}

/// Lets a knob glide that the measurement passes through, if the user asks strongly enough.
static void
plan_knob(Schedule* schedule, const Port* port, const Finding* finding, bool is_known)
{
  ControlPlan* const plan = &schedule->plan.controls[port->index];
  const Wish wish = wish_for(schedule, port);
  const char* const reason = *finding->reason ? finding->reason : "it is smooth already";
  if (plan->handling == HANDLING_NO_GAIN && wish != WISH_NONE) {
    const bool has_own_slice = !is_known || plan->flags & PLAN_LIMITS_RUNS;
    plan->handling = HANDLING_SMOOTHED;
    plan->slice = has_own_slice ? plan->slice : MAX(SLICE_DEFAULT_SIZE, plan->least_slice);
  } else if (wish == WISH_BY_NAME) {
    plan->handling = HANDLING_SMOOTHED;
  }

  if (plan->handling == HANDLING_SMOOTHED) {
    plan->flags &= schedule->request->slice ? ~(unsigned)PLAN_LIMITS_RUNS : ~0U;
    plan->slice = plan->slice == SLICE_NONE && schedule->block > APPLY_DEFAULT_BLOCK
                    ? APPLY_DEFAULT_BLOCK
                    : plan->slice;
    tell_glide(schedule, port);
  } else if (wish != WISH_NONE) {
    const Smoothing smoothing = schedule_smoothing(schedule, port);
    report_warning("%s is left alone, since %s; --mode %s=%s smooths it all the same", port->symbol,
                   reason, port->symbol, smoothing_traits(&smoothing)->name);
  } else if (is_known) {
    report_note("%s: left alone, since %s", port->symbol, reason);
  }
}

static void
tell_switch(const Schedule* schedule, const Port* port, const Finding* finding)
{
  if (schedule->plan.controls[port->index].handling == HANDLING_DECLICKED) {
    if (isatty(STDERR_FILENO)) {
      report_note("%s: its clicks are faded over", port->symbol);
    }
  } else if (finding->verdict == VERDICT_CLICKS || finding->is_fault) {
    report_note("%s: left alone, since %s", port->symbol, finding->reason);
  }
}

/** Nothing is known of short runs, so the plugin gets none that a DAW would not give it.

    That is a cut at each step, and one value of a ramp for each block. */
static void
plan_unknown(Schedule* schedule, const char* why, bool has_glides)
{
  for (uint32_t i = 0; i < schedule->plan.n_controls; ++i) {
    ControlPlan* const plan = &schedule->plan.controls[i];
    plan->handling = plan->handling == HANDLING_SMOOTHED ? HANDLING_NO_GAIN : plan->handling;
    plan->slice = SLICE_NONE;
  }
  if (has_glides && !schedule->request->slice && !schedule->plan.rule.is_whole) {
    report_warning("%s %s when it was measured, so its controls move only once in each block; "
                   "--slice %d smooths them all the same",
                   schedule->plugin->uri, why, SLICE_DEFAULT_SIZE);
  }
}

/// Measures from `settings` first, unless they are NULL.
static void
plan_controls(Schedule* schedule, const Settings* settings, uint32_t block, bool has_glides)
{
  const ApplyRequest* const request = schedule->request;
  const Plugin* const plugin = schedule->plugin;
  const Plan* const plan = &schedule->plan;
  const uint32_t slice = request->slice ? request->slice : SLICE_DEFAULT_SIZE;
  Finding* const findings = g_new0(Finding, plugin->n_total + 1);
  const char* const why_unknown = settings ? measure_lanes(schedule, settings, findings) : NULL;
  if (why_unknown) {
    plan_unknown(schedule, why_unknown, has_glides);
  }

  choose_block(schedule, block);
  if (has_glides && schedule->grain > slice && (request->slice || plan->rule.is_whole)) {
    report_warning("%s does not tolerate short runs, so its controls move every %u frames",
                   plugin->uri, schedule->grain);
  } else if (plan->rule.is_whole && schedule->block != block) {
    report_note("%s needs runs of one length, so it gets blocks of %u", plugin->uri,
                schedule->block);
  }
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_total; ++port) {
    if (may_glide(schedule, port)) {
      plan_knob(schedule, port, &findings[port->index], !why_unknown);
    } else if (port_is_switch(port)) {
      tell_switch(schedule, port, &findings[port->index]);
    }
  }
  g_free(findings);
}

void
plan_schedule(Schedule* schedule, const Settings* settings)
{
  const ApplyRequest* const request = schedule->request;
  const Plugin* const plugin = schedule->plugin;
  Plan* const plan = &schedule->plan;
  if (!plan_init(plan, plugin)) {
    memory_fail();
  }

  bool cuts_runs = false;
  bool has_glides = false;
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_total; ++port) {
    const Lane* const lane = schedule->lanes[port->index];
    cuts_runs = cuts_runs || lane_moves(lane) || (lane && port->flags & PORT_TRIGGER);
    has_glides = has_glides || may_glide(schedule, port);
    if (!may_glide(schedule, port)) {
      plan->controls[port->index] = (ControlPlan){HANDLING_NONE};
    }
  }

  // A plugin that requires one length can only glide if that is short throughout.
  const uint32_t block = MIN(request->block, longest_run(plugin, request->block));
  const uint32_t slice = request->slice ? request->slice : SLICE_DEFAULT_SIZE;
  if (plugin_requires(plugin, LV2_BUF_SIZE__fixedBlockLength) ||
      plugin_requires(plugin, LV2_BUF_SIZE__powerOf2BlockLength)) {
    const uint32_t least = cuts_runs && !request->is_raw ? slice : block;
    schedule->block = schedule->grain = round_up_to_power_of_two(MAX(least, plan->rule.shortest));
    return;
  }

  const bool measures = (cuts_runs || block % APPLY_DEFAULT_BLOCK) && !request->skips_measuring;
  plan_controls(schedule, measures ? settings : NULL, block, has_glides);
}
