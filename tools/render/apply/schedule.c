// SPDX-License-Identifier: ISC

#include "render/apply/schedule.h"

#include <math.h>

float
lane_lowest(const Lane* lane)
{
  float lowest = INFINITY;
  for (size_t i = 0; i < lane->n_points; ++i) {
    lowest = fminf(lowest, lane->points[i].value);
  }
  return lowest;
}

float
lane_highest(const Lane* lane)
{
  float highest = -INFINITY;
  for (size_t i = 0; i < lane->n_points; ++i) {
    highest = fmaxf(highest, lane->points[i].value);
  }
  return highest;
}

bool
lane_moves(const Lane* lane)
{
  for (size_t i = 1; lane && i < lane->n_points; ++i) {
    if (lane->points[i].value != lane->points->value) {
      return true;
    }
  }
  return false;
}

static bool
is_angle(const Schedule* schedule, const Port* port)
{
  return schedule->plan.controls && schedule->plan.controls[port->index].flags & PLAN_ANGLE;
}

/// Returns what the command line says of a lane, on `scale` unless it names another.
static Smoothing
as_asked(const Schedule* schedule, const Port* port, DezipScale scale)
{
  const SmoothingOptions* const options = &schedule->request->options;
  Smoothing base = options->smoothing;
  base.scale = scale;
  return smoothing_for_lane(options, base, schedule->lanes[port->index]->name, port->symbol);
}

Smoothing
schedule_smoothing(const Schedule* schedule, const Port* port)
{
  Smoothing smoothing =
    as_asked(schedule, port, is_angle(schedule, port) ? DEZIP_SCALE_CIRCULAR : port_scale(port));

  // A trace is on the scale that it was measured on. Other curves keep to octaves where they can.
  if (port->flags & PORT_LOGARITHMIC && !smoothing_traits(&smoothing)->joins_goals &&
      lane_lowest(schedule->lanes[port->index]) > 0.0F) {
    smoothing = as_asked(schedule, port, DEZIP_SCALE_LOGARITHMIC);
  }

  // The control's limits keep the modes that overshoot inside them.
  const PortRange range = port_range(port, schedule->rate);
  if (isfinite(range.minimum) && isfinite(range.maximum)) {
    smoothing.minimum = (double)range.minimum;
    smoothing.maximum = (double)range.maximum;
  }
  smoothing.interpolate = smoothing.interpolate && port_is_continuous(port);
  return smoothing;
}

/// Whether an angle moves by over half a turn between two rows that are too far apart to be a wrap.
static bool
has_wide_sweep(const Lane* lane, const Port* port)
{
  static const double longest_wrap = 0.05; // Seconds; over the gap at 24 frames a second
  for (const Point* to = lane->points + 1; to < lane->points + lane->n_points; ++to) {
    if (fabsf(to->value - to[-1].value) > 0.5F * (port->maximum - port->minimum) &&
        to->time - to[-1].time > longest_wrap) {
      return true;
    }
  }
  return false;
}

DezipScale
schedule_ramp_scale(const Schedule* schedule, const Port* port)
{
  const bool wraps =
    is_angle(schedule, port) && !has_wide_sweep(schedule->lanes[port->index], port);
  const DezipScale own = port->flags & PORT_LOGARITHMIC ? DEZIP_SCALE_LOGARITHMIC
                         : wraps                        ? DEZIP_SCALE_CIRCULAR
                                                        : DEZIP_SCALE_LINEAR;
  return as_asked(schedule, port, own).scale;
}
