// SPDX-License-Identifier: ISC

// A control in, a signal out.

#include "common/lane.h"
#include "plugins.h"

#include <stdlib.h>

static void
run(LV2_Handle instance, uint32_t n_frames)
{
  Lane* const lane = instance;
  lane_read_all(lane);

  if (!lane->out) {
    lane_skip(lane, n_frames);
  } else {
    dezip_render(&lane->smoother, lane->controls.rate, lane->out, n_frames);
    if (lane->glide.n_left) {
      lane_glide(lane, lane->out, n_frames);
    }
  }
  lane_report(lane);
}

const LV2_Descriptor control_cv_descriptor = {
  .URI = "urn:dezip:control-cv",
  .instantiate = lane_instantiate,
  .connect_port = lane_connect_port,
  .activate = lane_activate,
  .run = run,
  .cleanup = free,
};
