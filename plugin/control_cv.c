// SPDX-License-Identifier: ISC

// A control in, a signal out.

#include "common/scalar.h"
#include "plugins.h"

#include <stdlib.h>

static void
run(LV2_Handle instance, uint32_t n_frames)
{
  Scalar* const self = instance;
  scalar_read_all(self);
  scalar_render(self, self->out, n_frames);
  scalar_report(self);
}

const LV2_Descriptor control_cv_descriptor = {
  .URI = "urn:dezip:control-cv",
  .instantiate = scalar_instantiate,
  .connect_port = scalar_connect_port,
  .activate = scalar_activate,
  .run = run,
  .cleanup = free,
};
