// SPDX-License-Identifier: ISC

// A control in, a control out: one value per block.

#include "common/scalar.h"
#include "plugins.h"

#include <stdlib.h>

static void
run(LV2_Handle instance, uint32_t n_frames)
{
  Scalar* const self = instance;
  scalar_read_all(self);

  const float value = scalar_skip(self, n_frames);
  scalar_report(self);
  if (self->out) {
    *self->out = value;
  }
}

const LV2_Descriptor control_descriptor = {
  .URI = "urn:dezip:control",
  .instantiate = scalar_instantiate,
  .connect_port = scalar_connect_port,
  .activate = scalar_activate,
  .run = run,
  .cleanup = free,
};
