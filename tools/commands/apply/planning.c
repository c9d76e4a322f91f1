// SPDX-License-Identifier: ISC

#include "commands/apply/planning.h"

#include "measure/measure.h"
#include "model/record.h"
#include "support/memory.h"
#include "support/report.h"

#include <glib.h>
#include <lv2/buf-size/buf-size.h>

#include <math.h>
#include <unistd.h>

static LaneRange
range_of(const Lane* lane)
{
  LaneRange range = {INFINITY, -INFINITY};
  for (size_t i = 0; i < lane->n_points; ++i) {
    range.lowest = fminf(range.lowest, lane->points[i].value);
    range.highest = fmaxf(range.highest, lane->points[i].value);
  }
  return range;
}

static bool
moves(const Lane* lane)
{
  return lane && range_of(lane).lowest < range_of(lane).highest;
}

/// What is smoothed as the user expects is told only to a terminal.
static void
tell_choice(const Port* port, const Finding* finding, const Smoothing* smoothing, uint32_t slice)
{
  const Handling handling = finding->plan.handling;
  const bool glides = handling == HANDLING_SMOOTHED ||
                      (handling == HANDLING_NO_GAIN && !smoothing_traits(smoothing)->joins_goals);
  const bool is_usual = glides || handling == HANDLING_DECLICKED ||
                        finding->verdict == VERDICT_SMOOTH ||
                        (port_is_switch(port) && finding->verdict == VERDICT_SKIPPED);
  if (is_usual && !isatty(STDERR_FILENO)) {
    return;
  }

  slice = slice ? slice : finding->plan.slice;
  if (handling == HANDLING_DECLICKED) {
    report_note("%s: its clicks are faded over", port->symbol);
  } else if (!glides) {
    report_note("%s: left alone, since %s", port->symbol,
                *finding->reason ? finding->reason : "it is smooth already");
  } else if (slice == SLICE_NONE) {
    report_note("%s: smoothed, with one value for each block", port->symbol);
  } else {
    report_note("%s: smoothed in slices of %u", port->symbol, slice);
  }
}

/// Each lane's knob is put mid-way, since at either end of a fade it may hide the plugin's sound.
static void
measure(Schedule* schedule, const ApplyRequest* request, const Plugin* plugin, Settings state)
{
  g_autofree float* values = state.values =
    g_memdup2(state.values, plugin->n_total * sizeof(float));
  g_autofree LaneRange* ranges = g_new0(LaneRange, plugin->n_total + 1);
  Measurement measurement = {{.plugin = plugin, .settings = &state, .lanes = ranges},
                             g_new0(bool, plugin->n_total + 1),
                             .keeps_state = true};
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_total; ++port) {
    const Lane* const lane = schedule->lanes[port->index];
    if (!lane || port->flags & PORT_TRIGGER) {
      continue;
    }

    const LaneRange range = ranges[port->index] = range_of(lane);
    values[port->index] =
      port_is_continuous(port) ? 0.5F * range.lowest + 0.5F * range.highest : lane->points->value;
    measurement.is_wanted[port->index] =
      moves(lane) && !request->is_raw && (port_is_smoothable(port) || port_is_switch(port));
    measurement.keeps_state = measurement.keeps_state && !(moves(lane) && port_is_switch(port));
  }

  MeasureOptions options = measure_defaults();
  options.conditions.rate = schedule->rate;
  options.is_full = true;
  measure_plugins(&measurement, 1, &options, NULL, NULL);
  plan_add_measurement(&schedule->plan, &measurement);
  for (uint32_t i = 0; i < plugin->n_total; ++i) {
    if (measurement.is_wanted[i]) {
      const Smoothing smoothing = schedule_smoothing(schedule, request, &plugin->ports[i]);
      tell_choice(&plugin->ports[i], &measurement.findings[i], &smoothing, request->slice);
    }
  }
  measurement_clear(&measurement);
}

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

void
plan_schedule(Schedule* schedule,
              const ApplyRequest* request,
              const Plugin* plugin,
              const Settings* settings)
{
  Plan* const plan = &schedule->plan;
  if (!plan_init(plan, plugin)) {
    memory_fail();
  }

  bool cuts_runs = false;
  for (uint32_t i = 0; i < plugin->n_total; ++i) {
    const Lane* const lane = schedule->lanes[i];
    cuts_runs = cuts_runs || moves(lane) || (lane && plugin->ports[i].flags & PORT_TRIGGER);
    plan->controls[i] = moves(lane) && !request->is_raw ? plan->controls[i] : (ControlPlan){0};
  }

  // A plugin that requires one length can only glide if that is short throughout.
  uint32_t block = MIN(request->block, longest_run(plugin, request->block));
  if (plugin_requires(plugin, LV2_BUF_SIZE__fixedBlockLength) ||
      plugin_requires(plugin, LV2_BUF_SIZE__powerOf2BlockLength)) {
    const uint32_t slice = request->slice ? request->slice : SLICE_DEFAULT_SIZE;
    const uint32_t least = MAX(cuts_runs && !request->is_raw ? slice : block, plan->rule.shortest);
    schedule->block = schedule->grain = least > 1 ? 1U << g_bit_storage(least - 1) : 1;
    return;
  }

  if ((cuts_runs || block % APPLY_DEFAULT_BLOCK) && !request->skips_measuring) {
    measure(schedule, request, plugin, *settings);
  }

  const RunRule rule = plan_rule(plan);
  const uint32_t shortest = run_rule_round(rule, 1);
  schedule->block = (uint32_t)round_up(block, shortest);
  schedule->grain = rule.is_whole ? schedule->block : shortest;
  if (cuts_runs && request->slice && !request->is_raw && schedule->grain > request->slice) {
    report_warning("%s does not tolerate short runs, so its controls move every %u frames",
                   plugin->uri, schedule->grain);
  }
}
