// SPDX-License-Identifier: ISC

// Moves a rack's controls along their lanes, and runs it in slices while any of them moves.

#ifndef DEZIP_RENDER_APPLY_PLAYER_H
#define DEZIP_RENDER_APPLY_PLAYER_H

#include "render/apply/rack.h"
#include "render/apply/score.h"
#include "render/track.h"

#include "model/slice.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  Track track;
  uint32_t port;
} SmoothedLane;

typedef struct {
  Cursor cursor;
  const Port* port;
} SteppedLane;

typedef struct {
  const Rack* rack;
  SmoothedLane* smoothed;
  size_t n_smoothed;
  SteppedLane* stepped;
  size_t n_stepped;
  SliceGrid grid;
  uint32_t slice;
  bool is_fixed; ///< The effect takes whole slices only
} Player;

/// `control` is dezip's plugin. Clear the player whether or not this succeeds.
bool
player_init(Player* player,
            const ApplyRequest* request,
            const Part* parts,
            const Rack* rack,
            const Plugin* control,
            RunLimits limits);

void
player_clear(Player* player);

/// Processes the next frames in place: no more than the rack's limit, or whole slices if fixed.
void
player_run(Player* player, float* frames, uint32_t n_frames);

#endif
