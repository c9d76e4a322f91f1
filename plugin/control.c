// SPDX-License-Identifier: ISC

// A control in, a control out: one value per block.

#include "common/lane.h"
#include "plugins.h"

#include <stdlib.h>

static void
run(LV2_Handle instance, uint32_t n_frames)
{
  Lane* const lane = instance;
  lane_read_all(lane);

  const float value = lane_skip(lane, n_frames);
  lane_report(lane);
  if (lane->out) {
    *lane->out = value;
  }
}

const LV2_Descriptor control_descriptor = {
  .URI = "urn:dezip:control",
  .instantiate = lane_instantiate,
  .connect_port = lane_connect_port,
  .activate = lane_activate,
  .run = run,
  .cleanup = free,
};
