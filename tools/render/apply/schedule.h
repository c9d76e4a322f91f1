// SPDX-License-Identifier: ISC

// What dezip apply plays: each control's lane, how that is smoothed, and the plan and the blocks.

#ifndef DEZIP_RENDER_APPLY_SCHEDULE_H
#define DEZIP_RENDER_APPLY_SCHEDULE_H

#include "engine/plan.h"
#include "render/apply/request.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const ApplyRequest* request;
  const Plugin* plugin;
  double rate;
  const Automation* automation;
  const Lane** lanes; ///< By index; NULL for a control that has none
  Plan plan;
  uint32_t block; ///< Frames
  uint32_t grain; ///< The block is a multiple of this, and a shorter one must be too
} Schedule;

static inline uint64_t
round_up(uint64_t n, uint32_t multiple)
{
  return (n + multiple - 1) / multiple * multiple;
}

/// Whether there is a lane, and it has more than one value.
bool
lane_moves(const Lane* lane);

float
lane_lowest(const Lane* lane);

float
lane_highest(const Lane* lane);

/// Returns how the lane of a control is to be smoothed, if it glides.
Smoothing
schedule_smoothing(const Schedule* schedule, const Port* port);

/// Returns the scale on which the ramps between that lane's rows are straight.
DezipScale
schedule_ramp_scale(const Schedule* schedule, const Port* port);

#endif
