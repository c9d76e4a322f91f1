// SPDX-License-Identifier: ISC

// A signal in, a signal out.

#include "common/scalar.h"
#include "plugins.h"

#include <stdlib.h>

enum {
  CHUNK_LENGTH = 64,
};

static void
follow(Scalar* self, const float* in, float* out, uint32_t n_frames)
{
  if (in) {
    // Bypass and reset need the last good input, and the output may be about to overwrite it.
    uint32_t n_good = n_frames;
    while (n_good && !isfinite(in[n_good - 1])) {
      --n_good;
    }
    self->goal.value = n_good ? in[n_good - 1] : self->goal.value;
    dezip_follow(&self->smoother, self->controls.rate, in, out, n_frames);
  } else {
    dezip_render(&self->smoother, self->controls.rate, out, n_frames);
  }
  scalar_fade(self, out, n_frames);
}

static void
run(LV2_Handle instance, uint32_t n_frames)
{
  Scalar* const self = instance;
  const float* const in = self->in;

  scalar_read_controls(self);
  if (scalar_wants_reset(self)) {
    self->goal.value = in && n_frames && isfinite(in[0]) ? in[0] : self->goal.value;
    scalar_reset(self);
  }

  if (self->out) {
    follow(self, in, self->out, n_frames);
  } else {
    float discarded[CHUNK_LENGTH];
    for (uint32_t done = 0, n = 0; done < n_frames; done += n) {
      n = n_frames - done < CHUNK_LENGTH ? n_frames - done : CHUNK_LENGTH;
      follow(self, in ? in + done : NULL, discarded, n);
    }
  }
  scalar_report(self);
}

const LV2_Descriptor cv_descriptor = {
  .URI = "urn:dezip:cv",
  .instantiate = scalar_instantiate,
  .connect_port = scalar_connect_port,
  .activate = scalar_activate,
  .run = run,
  .cleanup = free,
};
