// SPDX-License-Identifier: ISC

#include "common/controls.h"

#include <math.h>

static const float max_time_ms = 60000.0F;

static const float defaults[N_CONTROLS] = {
  [CONTROL_TIME] = 50.0F,
  [CONTROL_ENABLED] = 1.0F,
  [CONTROL_FALL_TIME] = 50.0F,
};

static double
to_seconds(float time_ms, double rate)
{
  const double seconds = (double)(time_ms < max_time_ms ? time_ms : max_time_ms) / 1000.0;

  // A float in milliseconds can miss a whole number of frames by its rounding, which would end a
  // move one frame late. So a time within that rounding of whole frames counts as those frames.
  const double n_frames = seconds * rate;
  const double whole = floor(n_frames + 0.5);
  return fabs(n_frames - whole) <= n_frames * 0x1p-24 ? whole / rate : seconds;
}

bool
controls_accept_rate(double rate)
{
  return isfinite(rate) && rate >= 1.0;
}

void
controls_init(Controls* controls, double rate)
{
  controls->rate = rate;
  control_ports_init(controls->ports, N_CONTROLS, defaults);
  controls_update(controls);
}

void
controls_set_default(Controls* controls, Control control, float value)
{
  control_ports_init(&controls->ports[control], 1, &value);
  controls_update(controls);
}

void
controls_connect(Controls* controls, uint32_t port, const void* data)
{
  control_port_connect(&controls->ports[port], data);
}

void
controls_update(Controls* controls)
{
  const ControlPort* const ports = controls->ports;

  controls->enabled = control_port_is_on(&ports[CONTROL_ENABLED]);
  controls->settings = (DezipSettings){
    .mode = (DezipMode)control_port_choice(&ports[CONTROL_MODE], 0, DEZIP_TRACE),
    .scale = (DezipScale)control_port_choice(&ports[CONTROL_SCALE], 0, DEZIP_SCALE_CIRCULAR),
    .time = to_seconds(ports[CONTROL_TIME].value, controls->rate),
    .range = (double)ports[CONTROL_RANGE].value,
    .minimum = (double)ports[CONTROL_MINIMUM].value,
    .maximum = (double)ports[CONTROL_MAXIMUM].value,
    .fall_time = to_seconds(ports[CONTROL_FALL_TIME].value, controls->rate),
    .split = control_port_is_on(&ports[CONTROL_SPLIT]),
  };
}
