// SPDX-License-Identifier: ISC

#include "common/lane.h"

#include <stdlib.h>

/// Bypassed, the smoother takes no time and has no limits, so it still holds back bad numbers.
static DezipSettings
lane_settings(const Lane* lane)
{
  return lane->is_enabled ? lane->controls.settings : (DezipSettings){.time = 0.0};
}

static double
lane_value(const Lane* lane)
{
  return lane->glide.n_left ? lane->last : dezip_value(&lane->smoother);
}

LV2_Handle
lane_instantiate(const LV2_Descriptor* descriptor,
                 double rate,
                 const char* bundle_path,
                 const LV2_Feature* const* features)
{
  (void)descriptor;
  (void)bundle_path;
  (void)features;

  Lane* const lane = controls_accept_rate(rate) ? calloc(1, sizeof(Lane)) : NULL;
  if (lane) {
    controls_init(&lane->controls, rate);
    lane_connect_port(lane, LANE_RESET, NULL);
    lane_connect_port(lane, LANE_MOVING, NULL);
    lane_activate(lane);
  }
  return lane;
}

void
lane_connect_port(LV2_Handle instance, uint32_t port, void* data)
{
  Lane* const lane = instance;

  switch (port) {
  case LANE_RESET:
    lane->reset = data ? data : &lane->unwired[0];
    break;
  case LANE_MOVING:
    lane->moving = data ? data : &lane->unwired[1];
    break;
  case LANE_IN:
    lane->in = data;
    break;
  case LANE_OUT:
    lane->out = data;
    break;
  default:
    if (port < N_CONTROLS) {
      controls_connect(&lane->controls, port, data);
    }
  }
}

void
lane_activate(LV2_Handle instance)
{
  Lane* const lane = instance;
  lane->goal = NAN;
  lane->glide.n_left = 0;
  lane->is_enabled = lane->controls.enabled;
  dezip_init(&lane->smoother, lane_settings(lane));
}

void
lane_configure(Lane* lane)
{
  DezipSmoother* const smoother = &lane->smoother;
  const double value = lane_value(lane);
  const bool is_switched = lane->is_enabled != lane->controls.enabled && !isnan(lane->goal);

  lane->is_enabled = lane->controls.enabled;
  dezip_configure(smoother, lane_settings(lane));
  if (!is_switched) {
    return;
  }

  // The smoother takes over from the output, and a glide covers any jump that is left.
  dezip_reset(smoother, value);
  dezip_set_goal(smoother, (double)lane->goal);
  const bool jumps = !lane->is_enabled || (float)dezip_value(smoother) != (float)value;
  lane->glide = jumps ? glide_start(lane->controls.rate) : (Glide){0, 0};
  lane->last = value;
}

void
lane_reset(Lane* lane)
{
  lane->glide.n_left = 0;
  dezip_reset(&lane->smoother, (double)lane->goal);
}

float
lane_skip(Lane* lane, uint32_t n_frames)
{
  double value = dezip_skip(&lane->smoother, lane->controls.rate, n_frames);
  if (lane->glide.n_left) {
    value = glide_toward(lane->last, value, glide_advance(&lane->glide, n_frames));
    lane->last = value;
  }
  return saturate(value);
}

void
lane_glide(Lane* lane, float* out, uint32_t n_frames)
{
  for (uint32_t i = 0; i < n_frames && lane->glide.n_left; ++i) {
    lane->last = glide_toward(lane->last, (double)out[i], glide_advance(&lane->glide, 1));
    out[i] = saturate(lane->last);
  }
}
