// SPDX-License-Identifier: ISC

#include "common/scalar.h"

#include <stdlib.h>

void
scalar_init(Scalar* self, double rate)
{
  controls_init(&self->controls, rate);
  scalar_connect_port(self, SCALAR_RESET, NULL);
  scalar_connect_port(self, SCALAR_MOVING, NULL);
  scalar_connect_port(self, SCALAR_IN, NULL);
  scalar_activate(self);
}

LV2_Handle
scalar_instantiate(const LV2_Descriptor* descriptor,
                   double rate,
                   const char* bundle_path,
                   const LV2_Feature* const* features)
{
  (void)descriptor;
  (void)bundle_path;
  (void)features;

  Scalar* const self = controls_accept_rate(rate) ? calloc(1, sizeof(Scalar)) : NULL;
  if (self) {
    scalar_init(self, rate);
  }
  return self;
}

void
scalar_connect_port(LV2_Handle instance, uint32_t port, void* data)
{
  Scalar* const self = instance;

  switch (port) {
  case SCALAR_RESET:
    self->reset = data ? data : &self->unwired[0];
    break;
  case SCALAR_MOVING:
    self->moving = data ? data : &self->unwired[1];
    break;
  case SCALAR_IN:
    self->in = data;
    control_port_connect(&self->goal, data);
    break;
  case SCALAR_OUT:
    self->out = data;
    break;
  default:
    if (port < N_CONTROLS) {
      controls_connect(&self->controls, port, data);
    }
  }
}

void
scalar_activate(LV2_Handle instance)
{
  Scalar* const self = instance;
  control_port_forget(&self->goal);
  self->bypass = (Bypass){.is_enabled = self->controls.enabled};
  dezip_init(&self->smoother, bypass_settings(&self->controls));
}

void
scalar_configure(Scalar* self)
{
  DezipSmoother* const smoother = &self->smoother;
  const double value = bypass_is_fading(&self->bypass) ? self->last : dezip_value(smoother);

  dezip_configure(smoother, bypass_settings(&self->controls));
  if (bypass_switch(&self->bypass, &self->controls, !isnan(self->goal.value))) {
    // The smoother takes over from the output. Once enabled, that needs no fade, unless the
    // smoother has jumped: into its limits, or because its time is 0.
    dezip_reset(smoother, value);
    dezip_set_goal(smoother, (double)self->goal.value);
    self->last = value;
    if (self->controls.enabled && (float)dezip_value(smoother) == (float)value) {
      self->bypass.n_left = 0.0;
    }
  }
}

void
scalar_reset(Scalar* self)
{
  self->bypass.n_left = 0.0;
  dezip_reset(&self->smoother, (double)self->goal.value);
}

float
scalar_skip(Scalar* self, uint32_t n_frames)
{
  double value = dezip_skip(&self->smoother, self->controls.rate, n_frames);
  if (bypass_is_fading(&self->bypass)) {
    value = bypass_fade(self->last, value, bypass_advance(&self->bypass, n_frames));
    self->last = value;
  }
  return saturate(value);
}

void
scalar_fade(Scalar* self, float* out, uint32_t n_frames)
{
  for (uint32_t i = 0; i < n_frames && bypass_is_fading(&self->bypass); ++i) {
    self->last = bypass_fade(self->last, (double)out[i], bypass_advance(&self->bypass, 1));
    out[i] = saturate(self->last);
  }
}
