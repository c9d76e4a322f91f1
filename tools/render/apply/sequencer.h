// SPDX-License-Identifier: ISC

// Moves an insert's controls along their lanes, and runs it in slices while any of them moves.

#ifndef DEZIP_RENDER_APPLY_SEQUENCER_H
#define DEZIP_RENDER_APPLY_SEQUENCER_H

#include "render/apply/binding.h"
#include "render/apply/insert.h"
#include "render/apply/request.h"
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
  const Insert* insert;
  SmoothedLane* smoothed;
  size_t n_smoothed;
  SteppedLane* stepped;
  size_t n_stepped;
  SliceGrid grid;
  uint32_t slice;
  bool is_fixed; ///< The effect takes whole slices only
} Sequencer;

/// `control` is dezip's plugin. Clear the sequencer whether or not this succeeds.
bool
sequencer_init(Sequencer* sequencer,
               const ApplyRequest* request,
               const Lane* const* lanes,
               const Insert* insert,
               const Plugin* control,
               RunLimits limits);

void
sequencer_clear(Sequencer* sequencer);

/// Processes the next frames in place: no more than the insert's limit, or whole slices if fixed.
void
sequencer_run(Sequencer* sequencer, float* frames, uint32_t n_frames);

#endif
