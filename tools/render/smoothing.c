// SPDX-License-Identifier: ISC

#include "render/smoothing.h"

#include "support/report.h"

#include <glib.h>

#include <math.h>

const ModeTraits mode_traits[N_MODES] = {
  [DEZIP_SMOOTHSTEP] = {.name = "smoothstep"},
  [DEZIP_EXPONENTIAL] = {.name = "exponential", .end_share = 0.01},
  [DEZIP_LINEAR] = {.name = "linear"},
  [DEZIP_SLEW] = {.name = "slew", .own_range = 1.0},
  [DEZIP_ACCELERATE] = {.name = "accelerate"},
  [DEZIP_DECELERATE] = {.name = "decelerate"},
  [DEZIP_GRAVITY] = {.name = "gravity"},
  [DEZIP_BOW] = {.name = "bow", .overshoots = true},
  [DEZIP_ELASTIC] = {.name = "elastic", .overshoots = true},
  [DEZIP_BOUNCE] = {.name = "bounce"},
  [DEZIP_TRACE] = {.name = "trace", .own_step_ms = 12.0, .joins_goals = true},
};

DezipSettings
smoothing_settings(const Smoothing* smoothing)
{
  return (DezipSettings){.mode = smoothing->mode,
                         .scale = smoothing->scale,
                         .time = smoothing->enabled ? smoothing->time_ms / 1000.0 : 0.0,
                         .range = smoothing->range,
                         .minimum = smoothing->minimum,
                         .maximum = smoothing->maximum,
                         .fall_time = smoothing->fall_time_ms / 1000.0,
                         .split = smoothing->split && smoothing->enabled};
}

void
smoothing_configure(const Smoothing* smoothing, Instance* instance)
{
  const struct {
    const char* symbol;
    double value;
  } controls[] = {
    {"mode", smoothing->mode},       {"time", smoothing->time_ms},
    {"range", smoothing->range},     {"enabled", smoothing->enabled},
    {"split", smoothing->split},     {"fall_time", smoothing->fall_time_ms},
    {"minimum", smoothing->minimum}, {"maximum", smoothing->maximum},
    {"scale", smoothing->scale},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(controls); ++i) {
    float* const control = instance_control(instance, controls[i].symbol);
    if (control) {
      *control = (float)controls[i].value;
    }
  }
}

double
smoothing_distance(const Smoothing* smoothing, double from, double to)
{
  const double span = smoothing->maximum - smoothing->minimum;
  const double distance = dezip_position_from_value(smoothing->scale, to) -
                          dezip_position_from_value(smoothing->scale, from);
  return smoothing->scale == DEZIP_SCALE_CIRCULAR ? remainder(distance, span > 0.0 ? span : 360.0)
                                                  : distance;
}

/// Returns what --no-lag cannot be combined with, or NULL. A limit on speed is itself a lag.
static const char*
find_lag(const Smoothing* smoothing)
{
  return !smoothing->no_lag || !smoothing->enabled      ? NULL
         : smoothing->range > 0.0                       ? "a range; give --range 0"
         : smoothing_traits(smoothing)->own_range > 0.0 ? "slew; linear has its shape"
         : smoothing->split                             ? "a fall time"
         : smoothing->alignment == ALIGN_END            ? "--align end"
                                                        : NULL;
}

bool
smoothing_check(const Smoothing* smoothing, const char* lane)
{
  g_autofree char* where = lane ? g_strdup_printf("for '%.80s', ", lane) : g_strdup("");
  if ((smoothing->minimum != 0.0 || smoothing->maximum != 0.0) &&
      (float)smoothing->minimum >= (float)smoothing->maximum) {
    return report_error("%s--minimum (%g) must be less than --maximum (%g)", where,
                        smoothing->minimum, smoothing->maximum);
  }
  return !find_lag(smoothing) ||
         report_error("%s--no-lag does not go with %s", where, find_lag(smoothing));
}

void
smoothing_warn_of_wrapping(const Smoothing* smoothing, const Lane* lane, const char* file)
{
  const float low = smoothing_has_limits(smoothing) ? (float)smoothing->minimum : -180.0F;
  const float high = smoothing_has_limits(smoothing) ? (float)smoothing->maximum : 180.0F;
  for (size_t i = 0; smoothing->scale == DEZIP_SCALE_CIRCULAR && i < lane->n_points; ++i) {
    const Point* const point = &lane->points[i];
    if (point->value < low || point->value > high) {
      report_warning(
        "%s:%u: the circular scale wraps %g in '%.80s' to between %g and %g; give that "
        "scale to one lane with --scale LANE=circular, or give it other limits",
        file, point->line, (double)point->value, lane->name, (double)low, (double)high);
      return;
    }
  }
}
