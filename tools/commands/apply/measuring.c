// SPDX-License-Identifier: ISC

#include "commands/apply/measuring.h"

#include "measure/measure.h"

#include <glib.h>

enum {
  MAX_STATES = 3, ///< Each costs a whole measurement
};

/// A hang is the one thing that a clock decides. No busy machine stalls a block for so long.
static const double hang_seconds = 60.0;

static const char* const silent = "was silent";

/// Finds the first MAX_STATES different values of a lane, and returns how many there are.
static size_t
find_positions(const Lane* lane, float* positions)
{
  size_t count = 0;
  for (size_t p = 0; p < lane->n_points && count < MAX_STATES; ++p) {
    size_t i = 0;
    while (i < count && positions[i] != lane->points[p].value) {
      ++i;
    }
    positions[i] = lane->points[p].value;
    count += i == count;
  }
  return count;
}

/** Puts each switch in its lane's `n`th position, and returns whether any has that many.

    Each knob goes `share` of the way from its lane's lowest value to its highest. */
static bool
set_state(const Schedule* schedule, const LaneRange* ranges, size_t n, float share, float* values)
{
  bool is_new = !n;
  for (uint32_t i = 0; i < schedule->plugin->n_total; ++i) {
    const Port* const port = &schedule->plugin->ports[i];
    if (schedule->lanes[i] && port_is_switch(port)) {
      float positions[MAX_STATES] = {0.0F};
      const size_t count = find_positions(schedule->lanes[i], positions);
      values[i] = positions[n < count ? n : 0];
      is_new = is_new || n < count;
    } else if (schedule->lanes[i] && !(port->flags & PORT_TRIGGER)) {
      values[i] = (1.0F - share) * ranges[i].lowest + share * ranges[i].highest;
    }
  }
  return is_new;
}

static bool*
new_wanted(const Schedule* schedule)
{
  bool* const is_wanted = g_new0(bool, schedule->plugin->n_total + 1);
  for (uint32_t i = 0; i < schedule->plugin->n_total && !schedule->request->is_raw; ++i) {
    const Port* const port = &schedule->plugin->ports[i];
    is_wanted[i] =
      lane_moves(schedule->lanes[i]) && (port_is_smoothable(port) || port_is_switch(port));
  }
  return is_wanted;
}

static const char*
why_unknown(const Survey* survey)
{
  return survey->failure[0]   ? "failed"
         : survey->is_erratic ? "was not repeatable"
         : survey->is_silent  ? silent
                              : NULL;
}

/// Keeps the findings that a measurement has just put into the plan, or that say more than the
/// last.
static void
keep_findings(const Plan* plan, const Measurement* measurement, Finding* findings)
{
  for (uint32_t i = 0; i < plan->n_controls; ++i) {
    const Finding* const finding = &measurement->findings[i];
    if (measurement->is_wanted[i] && finding->plan.handling == plan->controls[i].handling &&
        (findings[i].plan.handling != finding->plan.handling ||
         findings[i].verdict != VERDICT_CLICKS)) {
      findings[i] = *finding;
    }
  }
}

static const char*
measure_states(Schedule* schedule,
               const Settings* settings,
               const LaneRange* ranges,
               float share,
               Finding* findings)
{
  const Plugin* const plugin = schedule->plugin;
  Settings states[MAX_STATES];
  Measurement measurements[MAX_STATES];
  size_t count = 0;
  for (size_t n = 0; n < MAX_STATES; ++n) {
    states[n] = *settings;
    states[n].values = g_memdup2(settings->values, plugin->n_total * sizeof(float));
    if (set_state(schedule, ranges, n, share, states[n].values)) {
      measurements[count++] = (Measurement){
        {.plugin = plugin, &states[n], .lanes = ranges}, new_wanted(schedule), .keeps_state = true};
    }
  }

  MeasureOptions options = measure_defaults();
  options.conditions.rate = schedule->rate;
  options.timeout = hang_seconds;
  options.is_full = true;
  measure_plugins(measurements, count, &options, NULL, NULL);

  const char* why = NULL;
  for (Measurement* each = measurements; each < measurements + count; ++each) {
    if (why_unknown(each->survey)) {
      why = why_unknown(each->survey);
    } else {
      plan_add_measurement(&schedule->plan, each);
      keep_findings(&schedule->plan, each, findings);
    }
    measurement_clear(each);
  }
  for (size_t n = 0; n < MAX_STATES; ++n) {
    g_free(states[n].values);
  }
  return schedule->plan.is_measured ? NULL : why;
}

const char*
measure_lanes(Schedule* schedule, const Settings* settings, Finding* findings)
{
  const Plugin* const plugin = schedule->plugin;
  LaneRange* const ranges = g_new0(LaneRange, plugin->n_total + 1);
  bool has_knobs = false;
  for (uint32_t i = 0; i < plugin->n_total; ++i) {
    if (schedule->lanes[i] && !(plugin->ports[i].flags & PORT_TRIGGER)) {
      ranges[i] = (LaneRange){lane_lowest(schedule->lanes[i]), lane_highest(schedule->lanes[i])};
      has_knobs |= ranges[i].lowest < ranges[i].highest && !port_is_switch(&plugin->ports[i]);
    }
  }

  // A fade hides the sound at one end, so mid-way comes first. A level that changes sign is 0
  // there.
  static const float shares[] = {0.5F, 1.0F, 0.0F};
  const char* why = silent;
  for (size_t i = 0; why == silent && i < (has_knobs ? G_N_ELEMENTS(shares) : 1); ++i) {
    why = measure_states(schedule, settings, ranges, shares[i], findings);
  }
  g_free(ranges);
  return why;
}
