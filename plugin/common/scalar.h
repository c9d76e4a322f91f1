// SPDX-License-Identifier: ISC

// One smoothed value with all its controls: what control, control-cv, cv and midi-cv have in
// common.

#ifndef DEZIP_COMMON_SCALAR_H
#define DEZIP_COMMON_SCALAR_H

#include "common/bypass.h"
#include "common/controls.h"
#include "dezip.h"

#include <lv2/core/lv2.h>

typedef enum {
  SCALAR_RESET = N_CONTROLS,
  SCALAR_MOVING,
  SCALAR_IN,
  SCALAR_OUT,
} ScalarPort;

typedef struct {
  const float* reset; ///< Never NULL
  float* moving;      ///< Never NULL
  const float* in;
  float* out;
  ControlPort goal; ///< `in` as a control; its value is NaN before the first finite input
  float unwired[2]; ///< Stands in for an unconnected `reset` and `moving`
  Bypass bypass;
  double last; ///< The last output, during a fade
  Controls controls;
  DezipSmoother smoother;
} Scalar;

_Static_assert(sizeof(Scalar) < 2048, "an instance takes under 2 KiB");

/// Sets up a scalar that is all zeros, with no port connected. It must not move afterwards.
void
scalar_init(Scalar* self, double rate);

// The LV2 callbacks, but for `run`.

LV2_Handle
scalar_instantiate(const LV2_Descriptor* descriptor,
                   double rate,
                   const char* bundle_path,
                   const LV2_Feature* const* features);

void
scalar_connect_port(LV2_Handle instance, uint32_t port, void* data);

void
scalar_activate(LV2_Handle instance);

// The parts of a `run`. A plugin reads all its inputs, then produces, then reports.

/// Hands changed controls to the smoother.
void
scalar_configure(Scalar* self);

/// Jumps to the goal.
void
scalar_reset(Scalar* self);

static inline void
scalar_read_controls(Scalar* self)
{
  if (controls_poll(&self->controls)) {
    scalar_configure(self);
  }
}

/// Whether the host asks for a jump.
static inline bool
scalar_wants_reset(const Scalar* self)
{
  return *self->reset > 0.0F && *self->reset <= FLT_MAX;
}

/// Reads every input of a plugin whose `in` is a control.
static inline void
scalar_read_all(Scalar* self)
{
  scalar_read_controls(self);

  if (control_ports_poll(&self->goal, 1)) {
    dezip_set_goal(&self->smoother, (double)self->goal.value);
  }
  if (scalar_wants_reset(self)) {
    scalar_reset(self);
  }
}

/// Lets frames pass, and returns the output at their end.
float
scalar_skip(Scalar* self, uint32_t n_frames);

/// Lays the fade of a bypass, if there is one, over frames that the smoother has just written.
void
scalar_fade(Scalar* self, float* out, uint32_t n_frames);

/// Writes the next frames, or with NULL lets them pass.
static inline void
scalar_render(Scalar* self, float* out, uint32_t n_frames)
{
  if (!out) {
    scalar_skip(self, n_frames);
    return;
  }
  dezip_render(&self->smoother, self->controls.rate, out, n_frames);
  if (bypass_is_fading(&self->bypass)) {
    scalar_fade(self, out, n_frames);
  }
}

static inline void
scalar_report(Scalar* self)
{
  *self->moving = bypass_is_fading(&self->bypass) || dezip_is_moving(&self->smoother) ? 1.0F : 0.0F;
}

#endif
