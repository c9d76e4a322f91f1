// SPDX-License-Identifier: ISC

// A signal in, a signal out.

#include "common/lane.h"
#include "plugins.h"

#include <stdlib.h>

enum {
  CHUNK_LENGTH = 64,
};

static void
follow(Lane* lane, const float* in, float* out, uint32_t n_frames)
{
  if (in) {
    // Bypass and reset need the last good input, and the output may be about to overwrite it.
    uint32_t n_good = n_frames;
    while (n_good && !isfinite(in[n_good - 1])) {
      --n_good;
    }
    lane->goal = n_good ? in[n_good - 1] : lane->goal;
    dezip_follow(&lane->smoother, lane->controls.rate, in, out, n_frames);
  } else {
    dezip_render(&lane->smoother, lane->controls.rate, out, n_frames);
  }
  lane_glide(lane, out, n_frames);
}

static void
run(LV2_Handle instance, uint32_t n_frames)
{
  Lane* const lane = instance;
  const float* const in = lane->in;

  lane_read_controls(lane);
  if (lane_wants_reset(lane)) {
    lane->goal = in && n_frames && isfinite(in[0]) ? in[0] : lane->goal;
    lane_reset(lane);
  }

  if (lane->out) {
    follow(lane, in, lane->out, n_frames);
  } else {
    float unheard[CHUNK_LENGTH];
    for (uint32_t done = 0, n = 0; done < n_frames; done += n) {
      n = n_frames - done < CHUNK_LENGTH ? n_frames - done : CHUNK_LENGTH;
      follow(lane, in ? in + done : NULL, unheard, n);
    }
  }
  lane_report(lane);
}

const LV2_Descriptor cv_descriptor = {
  .URI = "urn:dezip:cv",
  .instantiate = lane_instantiate,
  .connect_port = lane_connect_port,
  .activate = lane_activate,
  .run = run,
  .cleanup = free,
};
