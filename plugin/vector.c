// SPDX-License-Identifier: ISC

// Three controls in, three out, moving as one point.

#include "common/bypass.h"
#include "common/controls.h"
#include "common/floats.h"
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
  const float* in[N_AXES];
  float* out[N_AXES];
  double goal[N_AXES]; ///< The last finite value of each input
  double last[N_AXES]; ///< The last output
  bool has_started;
  bool is_enabled; ///< What the smoother is set up for
  Glide glide;
  Controls controls;
  DezipVectorSmoother smoother;
} Vector;

_Static_assert(sizeof(Vector) < 2048, "an instance takes under 2 KiB");

static DezipVec3
to_point(const double axes[N_AXES])
{
  return (DezipVec3){axes[0], axes[1], axes[2]};
}

/// Bypassed, the smoother takes no time.
static DezipSettings
vector_settings(const Vector* self)
{
  return self->is_enabled ? self->controls.settings : (DezipSettings){.time = 0.0};
}

static void
activate(LV2_Handle instance)
{
  Vector* const self = instance;
  memset(self->goal, 0, sizeof(self->goal));
  self->has_started = false;
  self->is_enabled = self->controls.enabled;
  self->glide.n_left = 0;
  dezip_vector_init(&self->smoother, vector_settings(self));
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

  Vector* const self = controls_accept_rate(rate) ? calloc(1, sizeof(Vector)) : NULL;
  if (self) {
    controls_init(&self->controls, rate);
    activate(self);
  }
  return self;
}

static void
connect_port(LV2_Handle instance, uint32_t port, void* data)
{
  Vector* const self = instance;
  if (port < VECTOR_IN) {
    controls_connect(&self->controls, port, data);
  } else if (port < VECTOR_OUT) {
    self->in[port - VECTOR_IN] = data;
  } else if (port < N_VECTOR_PORTS) {
    self->out[port - VECTOR_OUT] = data;
  }
}

static void
configure(Vector* self)
{
  const bool is_switched = self->is_enabled != self->controls.enabled && self->has_started;
  self->is_enabled = self->controls.enabled;
  dezip_vector_configure(&self->smoother, vector_settings(self));

  if (is_switched) {
    dezip_vector_reset(&self->smoother, to_point(self->last));
    self->glide = self->is_enabled ? (Glide){0, 0} : glide_start(self->controls.rate);
  }
}

static void
run(LV2_Handle instance, uint32_t n_frames)
{
  Vector* const self = instance;
  if (controls_poll(&self->controls)) {
    configure(self);
  }

  for (int axis = 0; axis < N_AXES; ++axis) {
    if (self->in[axis] && isfinite(*self->in[axis])) {
      self->goal[axis] = (double)*self->in[axis];
      self->has_started = true;
    }
  }
  if (self->has_started) {
    dezip_vector_set_goal(&self->smoother, to_point(self->goal));
  }

  const DezipVec3 point = dezip_vector_advance(&self->smoother, n_frames / self->controls.rate);
  const double value[N_AXES] = {point.x, point.y, point.z};
  const double keep = self->glide.n_left ? glide_advance(&self->glide, n_frames) : 0.0;
  for (int axis = 0; axis < N_AXES; ++axis) {
    self->last[axis] = glide_toward(self->last[axis], value[axis], keep);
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
