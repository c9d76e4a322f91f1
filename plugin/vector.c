// SPDX-License-Identifier: ISC

// Three controls in, three out, moving as one point.

#include "common/bypass.h"
#include "common/controls.h"
#include "dezip.h"
#include "plugins.h"

#include <stdlib.h>

enum {
  N_AXES = 3,
  VECTOR_IN = N_BASIC_CONTROLS,
  VECTOR_OUT = VECTOR_IN + N_AXES,
  N_VECTOR_PORTS = VECTOR_OUT + N_AXES,
};

typedef struct {
  ControlPort in[N_AXES]; ///< Each value is NaN before that axis has had a finite input
  float* out[N_AXES];
  double last[N_AXES]; ///< The last output
  bool has_goal;
  Bypass bypass;
  Controls controls;
  DezipVectorSmoother smoother;
} VectorPlugin;

_Static_assert(sizeof(VectorPlugin) < 2048, "an instance takes under 2 KiB");

/// Returns the goal of an axis, which is 0 until it has had one.
static double
goal_of(const ControlPort* port)
{
  return isnan(port->value) ? 0.0 : (double)port->value;
}

static void
activate(LV2_Handle instance)
{
  VectorPlugin* const self = instance;
  for (int axis = 0; axis < N_AXES; ++axis) {
    control_port_forget(&self->in[axis]);
  }
  self->has_goal = false;
  self->bypass = (Bypass){.is_enabled = self->controls.enabled};
  dezip_vector_init(&self->smoother, bypass_settings(&self->controls));
}

static LV2_Handle
instantiate(const LV2_Descriptor* descriptor,
            double rate,
            const char* bundle_path,
            const LV2_Feature* const* features)
{
  (void)descriptor;
  (void)bundle_path;
  (void)features;

  VectorPlugin* const self = controls_accept_rate(rate) ? calloc(1, sizeof(VectorPlugin)) : NULL;
  if (self) {
    controls_init(&self->controls, rate);
    control_ports_init(self->in, N_AXES, (float[N_AXES]){0.0F});
    activate(self);
  }
  return self;
}

static void
connect_port(LV2_Handle instance, uint32_t port, void* data)
{
  VectorPlugin* const self = instance;
  if (port < VECTOR_IN) {
    controls_connect(&self->controls, port, data);
  } else if (port < VECTOR_OUT) {
    control_port_connect(&self->in[port - VECTOR_IN], data);
  } else if (port < N_VECTOR_PORTS) {
    self->out[port - VECTOR_OUT] = data;
  }
}

static void
configure(VectorPlugin* self)
{
  dezip_vector_configure(&self->smoother, bypass_settings(&self->controls));

  if (bypass_switch(&self->bypass, &self->controls, self->has_goal)) {
    // The smoother takes over from the output. Once enabled, that needs no fade.
    dezip_vector_reset(&self->smoother, (DezipVec3){self->last[0], self->last[1], self->last[2]});
    self->bypass.n_left = self->controls.enabled ? 0.0 : self->bypass.n_left;
  }
}

static void
run(LV2_Handle instance, uint32_t n_frames)
{
  VectorPlugin* const self = instance;
  if (controls_poll(&self->controls)) {
    configure(self);
  }

  self->has_goal |= control_ports_poll(self->in, N_AXES);
  if (self->has_goal) {
    const DezipVec3 goal = {goal_of(&self->in[0]), goal_of(&self->in[1]), goal_of(&self->in[2])};
    dezip_vector_set_goal(&self->smoother, goal);
  }

  const DezipVec3 point = dezip_vector_advance(&self->smoother, n_frames / self->controls.rate);
  const double value[N_AXES] = {point.x, point.y, point.z};
  const double keep = bypass_advance(&self->bypass, n_frames);
  for (int axis = 0; axis < N_AXES; ++axis) {
    self->last[axis] = bypass_fade(self->last[axis], value[axis], keep);
    if (self->out[axis]) {
      *self->out[axis] = saturate(self->last[axis]);
    }
  }
}

const LV2_Descriptor vector_descriptor = {
  .URI = "urn:dezip:vector",
  .instantiate = instantiate,
  .connect_port = connect_port,
  .activate = activate,
  .run = run,
  .cleanup = free,
};
