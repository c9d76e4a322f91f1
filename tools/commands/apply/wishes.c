// SPDX-License-Identifier: ISC

#include "commands/apply/wishes.h"

#include "support/report.h"

#include <glib.h>

#include <math.h>
#include <string.h>

/// Whether a setting is about smoothing alone. The scale and --interpolate shape raw ramps too.
static bool
shapes_glides(const Setting* setting)
{
  const bool is_default_mode =
    !setting->lane && !strcmp(setting->symbol, "mode") && setting->value == DEZIP_TRACE;
  const bool is_implied =
    !strcmp(setting->symbol, "split") && strcmp(setting->option, "split") != 0;
  return !setting->is_from_preset && !is_default_mode && !is_implied &&
         !is_one_of(setting->symbol, "scale interpolate");
}

static bool
is_for(const Schedule* schedule, const Setting* setting, const Port* port)
{
  const Lane* const lane = schedule->lanes[port->index];
  return lane && setting_applies(setting, lane->name, port->symbol);
}

Wish
wish_for(const Schedule* schedule, const Port* port)
{
  const SmoothingOptions* const options = &schedule->request->options;
  Wish wish = schedule->request->slice ? WISH_FOR_ALL : WISH_NONE;
  for (size_t i = 0; wish != WISH_BY_NAME && i < options->n_settings; ++i) {
    const Setting* const setting = &options->settings[i];
    if (shapes_glides(setting) && is_for(schedule, setting, port)) {
      wish = setting->lane ? WISH_BY_NAME : WISH_FOR_ALL;
    }
  }
  return wish;
}

/// Returns the last setting of this symbol for a control's lane, or NULL.
static const Setting*
find_setting(const Schedule* schedule, const Port* port, const char* symbol)
{
  const SmoothingOptions* const options = &schedule->request->options;
  const Setting* found = NULL;
  for (const Setting* each = options->settings; each < options->settings + options->n_settings;
       ++each) {
    found = !strcmp(each->symbol, symbol) && is_for(schedule, each, port) ? each : found;
  }
  return found;
}

/// Warns if an option about smoothing reaches no control that can glide.
static void
check_reach(const Schedule* schedule, const Setting* setting)
{
  const Plugin* const plugin = schedule->plugin;
  const Port* unsmoothed = NULL;
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_total; ++port) {
    if (is_for(schedule, setting, port) && port_is_smoothable(port) && !schedule->request->is_raw) {
      return;
    }
    unsmoothed = is_for(schedule, setting, port) ? port : unsmoothed;
  }

  if (!unsmoothed || schedule->request->is_raw) {
    report_warning("--%s does nothing %s", setting->option,
                   unsmoothed ? "with --raw" : "without --automation");
  } else {
    report_warning("--%s does nothing to %s, since it is %s", setting->option, unsmoothed->symbol,
                   port_why_unsmoothed(unsmoothed));
  }
}

/// Whether a change of value comes more than `low` and at most `high` seconds after the one before.
static bool
has_gap(const Lane* lane, double low, double high)
{
  double last = -(double)INFINITY;
  for (const Point* point = lane->points + 1; point < lane->points + lane->n_points; ++point) {
    if (point->value != point[-1].value) {
      if (point->time - last > low && point->time - last <= high) {
        return true;
      }
      last = point->time;
    }
  }
  return false;
}

/// In the default mode a time is no length of a move, which whoever names no mode may not expect.
static void
check_time(const Schedule* schedule, const Port* port, const char* symbol, const Smoothing* used)
{
  const Setting* const setting = find_setting(schedule, port, symbol);
  if (!setting || !(setting->value > 0.0) || find_setting(schedule, port, "mode")) {
    return;
  }

  const double usual_ms = smoothing_defaults().smoothing.time_ms;
  if (used->interpolate ||
      !has_gap(schedule->lanes[port->index], fmin(setting->value, usual_ms) / 1000.0,
               fmax(setting->value, usual_ms) / 1000.0)) {
    report_warning("--%s does nothing to %s, since trace takes %g ms over any step; for moves of "
                   "that length, add --mode smoothstep",
                   setting->option, port->symbol, smoothing_traits(used)->own_step_ms);
  }
}

/// Among several lanes, a circular scale for all is seldom meant for one that is no angle.
static void
check_scale(const Schedule* schedule, const Port* port, const Smoothing* used)
{
  const Lane* const lane = schedule->lanes[port->index];
  const Setting* const setting = find_setting(schedule, port, "scale");
  smoothing_warn_of_wrapping(used, lane, schedule->automation->file);
  if (used->scale != DEZIP_SCALE_CIRCULAR || !smoothing_has_limits(used) || !setting ||
      setting->lane || schedule->automation->n_lanes == 1 || port_spans_a_turn(port)) {
    return;
  }

  for (const Point* to = lane->points + 1; to < lane->points + lane->n_points; ++to) {
    if (fabs((double)to->value - (double)to[-1].value) > 0.5 * (used->maximum - used->minimum)) {
      report_warning("%s:%u: the circular scale takes %s round through its limits; give that "
                     "scale to one lane with --scale LANE=circular",
                     schedule->automation->file, to->line, port->symbol);
      return;
    }
  }
}

static bool
check_lane(const Schedule* schedule, const Port* port)
{
  const Lane* const lane = schedule->lanes[port->index];
  const Smoothing smoothing = schedule_smoothing(schedule, port);
  if (!smoothing_check(&smoothing, lane->name)) {
    return false;
  }

  if (port_is_continuous(port)) {
    check_scale(schedule, port, &smoothing);
  }
  if (lane_moves(lane) && port_is_smoothable(port) && !schedule->request->is_raw) {
    check_time(schedule, port, "time", &smoothing);
    check_time(schedule, port, "fall_time", &smoothing);
  }
  return true;
}

bool
wishes_check(const Schedule* schedule, SmoothingOptions* options)
{
  const Plugin* const plugin = schedule->plugin;
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (uint32_t i = 0; i < plugin->n_total; ++i) {
    const Lane* const lane = schedule->lanes[i];
    if (lane && strcmp(lane->name, plugin->ports[i].symbol) != 0) {
      g_ptr_array_add(names, lane->name);
    }
    if (lane) {
      g_ptr_array_add(names, (char*)plugin->ports[i].symbol);
    }
  }
  g_ptr_array_add(names, NULL);

  bool ok = smoothing_check_names(options, (const char* const*)names->pdata);
  for (uint32_t i = 0; ok && i < plugin->n_total; ++i) {
    ok = !schedule->lanes[i] || check_lane(schedule, &plugin->ports[i]);
  }
  for (size_t i = 0; ok && i < options->n_settings; ++i) {
    if (shapes_glides(&options->settings[i])) {
      check_reach(schedule, &options->settings[i]);
    }
  }
  if (ok && schedule->request->slice) {
    check_reach(schedule, &(Setting){.option = "slice"});
  }
  return ok;
}
