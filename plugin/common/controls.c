// SPDX-License-Identifier: ISC

#include "common/controls.h"

#include <math.h>

static const float max_time_ms = 60000.0F;

static const float defaults[N_CONTROLS] = {
  [CONTROL_TIME] = 50.0F,
  [CONTROL_ENABLED] = 1.0F,
  [CONTROL_FALL_TIME] = 50.0F,
};

/// Returns the nearest of the choices 0 to `last`.
static int
to_choice(float value, int last)
{
  return value <= 0.0F ? 0 : value >= (float)last ? last : (int)(value + 0.5F);
}

static double
to_seconds(float time_ms, double rate)
{
  const double seconds = (double)(time_ms < max_time_ms ? time_ms : max_time_ms) / 1000.0;

  // A float cannot hold 7 frames in milliseconds, yet such a ramp must end on its 7th frame.
  const double n_frames = seconds * rate;
  const double whole = floor(n_frames + 0.5);
  return fabs(n_frames - whole) <= n_frames * 0x1p-24 ? whole / rate : seconds;
}

static void
apply(Controls* controls, Control control, float value)
{
  DezipSettings* const settings = &controls->settings;

  switch (control) {
  case CONTROL_MODE:
    settings->mode = (DezipMode)to_choice(value, DEZIP_BOUNCE);
    break;
  case CONTROL_TIME:
    settings->time = to_seconds(value, controls->rate);
    break;
  case CONTROL_RANGE:
    settings->range = (double)value;
    break;
  case CONTROL_ENABLED:
    controls->enabled = value > 0.0F;
    break;
  case CONTROL_SPLIT:
    settings->split = value > 0.0F;
    break;
  case CONTROL_FALL_TIME:
    settings->fall_time = to_seconds(value, controls->rate);
    break;
  case CONTROL_MINIMUM:
    settings->minimum = (double)value;
    break;
  case CONTROL_MAXIMUM:
    settings->maximum = (double)value;
    break;
  case CONTROL_SCALE:
    settings->scale = (DezipScale)to_choice(value, DEZIP_SCALE_CIRCULAR);
    break;
  }
}

bool
controls_accept_rate(double rate)
{
  return isfinite(rate) && rate >= 1.0;
}

void
controls_init(Controls* controls, double rate)
{
  *controls = (Controls){.rate = rate};
  for (int i = 0; i < N_CONTROLS; ++i) {
    controls->ports[i] = &controls->seen[i];
    controls->seen[i] = defaults[i];
    apply(controls, (Control)i, defaults[i]);
  }
}

void
controls_connect(Controls* controls, uint32_t port, const void* data)
{
  controls->ports[port] = data ? (const float*)data : &controls->seen[port];
}

void
controls_update(Controls* controls)
{
  for (int i = 0; i < N_CONTROLS; ++i) {
    const float value = *controls->ports[i];
    if (isfinite(value) && value != controls->seen[i]) {
      apply(controls, (Control)i, value);
    }
    controls->seen[i] = value;
  }
}
