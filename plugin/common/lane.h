// SPDX-License-Identifier: ISC

// One smoothed value with all its controls: what control, control-cv and cv have in common.

#ifndef DEZIP_COMMON_LANE_H
#define DEZIP_COMMON_LANE_H

#include "common/bypass.h"
#include "common/controls.h"
#include "common/floats.h"
#include "dezip.h"

#include <lv2/core/lv2.h>

typedef enum {
  LANE_RESET = N_CONTROLS,
  LANE_MOVING,
  LANE_IN,
  LANE_OUT,
} LanePort;

typedef struct {
  const float* reset; ///< Never NULL
  float* moving;      ///< Never NULL
  const float* in;
  float* out;
  float goal;       ///< The last finite input; NaN before the first
  float unwired[2]; ///< Stands in for an unconnected `reset` and `moving`
  bool is_enabled;  ///< What the smoother is set up for
  Glide glide;
  double last; ///< The last output, during a glide
  Controls controls;
  DezipSmoother smoother;
} Lane;

_Static_assert(sizeof(Lane) < 2048, "an instance takes under 2 KiB");

// The LV2 callbacks, but for `run`.

LV2_Handle
lane_instantiate(const LV2_Descriptor* descriptor,
                 double rate,
                 const char* bundle_path,
                 const LV2_Feature* const* features);

void
lane_connect_port(LV2_Handle instance, uint32_t port, void* data);

void
lane_activate(LV2_Handle instance);

// The parts of a `run`. A plugin reads all its inputs, then produces, then reports.

/// Hands changed controls to the smoother.
void
lane_configure(Lane* lane);

/// Jumps to the goal.
void
lane_reset(Lane* lane);

static inline void
lane_read_controls(Lane* lane)
{
  if (controls_poll(&lane->controls)) {
    lane_configure(lane);
  }
}

/// Whether the host asks for a jump.
static inline bool
lane_wants_reset(const Lane* lane)
{
  return *lane->reset > 0.0F && *lane->reset <= FLT_MAX;
}

/// Reads every input of a plugin whose `in` is a control.
static inline void
lane_read_all(Lane* lane)
{
  lane_read_controls(lane);

  const float* const goal = lane->in;
  if (goal && bits_of(goal) != bits_of(&lane->goal) && isfinite(*goal)) {
    lane->goal = *goal;
    dezip_set_goal(&lane->smoother, (double)*goal);
  }
  if (lane_wants_reset(lane)) {
    lane_reset(lane);
  }
}

/// Lets frames pass, and returns the output at their end.
float
lane_skip(Lane* lane, uint32_t n_frames);

/// Lays a running glide over frames that the smoother has just written.
void
lane_glide(Lane* lane, float* out, uint32_t n_frames);

static inline void
lane_report(Lane* lane)
{
  *lane->moving = lane->glide.n_left || dezip_is_moving(&lane->smoother) ? 1.0F : 0.0F;
}

#endif
