// SPDX-License-Identifier: ISC

#include "render/apply/runs.h"

#include "measure/measure.h"
#include "model/slice.h"
#include "render/apply/binding.h"
#include "support/report.h"

#include <glib.h>
#include <lv2/buf-size/buf-size.h>

#include <math.h>

/// A lane's control is put mid-way, since at either end of a fade it may hide the plugin's sound.
static RunRule
measure(const Plugin* plugin, const Settings* settings, const Lane* const* lanes)
{
  Settings state = *settings;
  state.values = g_memdup2(settings->values, plugin->n_ports * sizeof(float));
  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    float lowest = INFINITY;
    float highest = -INFINITY;
    for (size_t p = 0; lanes[i] && p < lanes[i]->n_points; ++p) {
      lowest = fminf(lowest, lanes[i]->points[p].value);
      highest = fmaxf(highest, lanes[i]->points[p].value);
    }
    if (lanes[i] && (lowest == highest || port_is_continuous(&plugin->ports[i]))) {
      state.values[i] = 0.5F * lowest + 0.5F * highest;
    }
  }

  const RunRule rule = measure_run_rule(&(MeasureSubject){.plugin = plugin, .settings = &state});
  g_free(state.values);
  return rule;
}

static bool
cuts_runs(const Plugin* plugin, const Lane* const* lanes)
{
  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    if (lanes[i] && (lanes[i]->n_points > 1 || lanes[i]->points[0].time > 0.0)) {
      return true;
    }
  }
  return false;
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

RunLengths
choose_run_lengths(const ApplyRequest* request,
                   const Plugin* plugin,
                   const Settings* settings,
                   const Lane* const* lanes)
{
  const bool is_cut = cuts_runs(plugin, lanes);
  const bool is_sliced = is_cut && !request->is_raw;
  const uint32_t slice = request->slice ? request->slice : SLICE_DEFAULT_SIZE;
  const uint32_t block = MIN(request->block, longest_run(plugin, request->block));
  RunRule rule = plugin_run_rule(plugin);

  // A plugin that requires one length gets a short one throughout, so that it can still glide.
  if (plugin_requires(plugin, LV2_BUF_SIZE__fixedBlockLength) ||
      plugin_requires(plugin, LV2_BUF_SIZE__powerOf2BlockLength)) {
    const uint32_t least = MAX(is_sliced ? slice : block, rule.shortest);
    const uint32_t length = least > 1 ? 1U << g_bit_storage(least - 1) : 1;
    return (RunLengths){length, length, length, true};
  }

  if ((is_cut || block % APPLY_DEFAULT_BLOCK) && !request->skips_measuring &&
      !g_str_has_prefix(plugin->uri, GAIN_URI)) {
    rule = measure(plugin, settings, lanes);
  }

  const uint32_t shortest = run_rule_round(rule, 1);
  const uint32_t grain = rule.is_whole ? (uint32_t)round_up(block, shortest) : shortest;
  const RunLengths lengths = {grain, (uint32_t)round_up(slice, grain),
                              (uint32_t)round_up(block, grain), false};
  if (is_sliced && lengths.slice > slice && (request->slice || rule.is_whole)) {
    report_warning("%s does not bear short runs, so its controls move every %u frames", plugin->uri,
                   lengths.slice);
  }
  return lengths;
}
