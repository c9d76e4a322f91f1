// SPDX-License-Identifier: ISC

// Moves an insert's controls along their lanes, and runs it in slices while any of them moves.

#ifndef DEZIP_RENDER_APPLY_SEQUENCER_H
#define DEZIP_RENDER_APPLY_SEQUENCER_H

#include "model/slice.h"
#include "render/apply/insert.h"
#include "render/apply/request.h"
#include "render/apply/runs.h"
#include "render/apply/timeline.h"
#include "render/track.h"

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
  RunLengths lengths;
  Timeline timeline; ///< The caller prepares it
  SmoothedLane* smoothed;
  size_t n_smoothed;
  SteppedLane* stepped;
  size_t n_stepped;
  SliceGrid grid;
} Sequencer;

/** Gives each control with a lane its first value. `control` is dezip's plugin.

    Clear the sequencer whether or not this succeeds. */
bool
sequencer_init(Sequencer* sequencer,
               const ApplyRequest* request,
               const Lane* const* lanes,
               const Insert* insert,
               const Plugin* control,
               RunLengths lengths);

void
sequencer_clear(Sequencer* sequencer);

/// Runs the plugin on at least `n_frames` of silence, with all held as it is at the start.
void
sequencer_settle(const Sequencer* sequencer, uint64_t n_frames);

/// Processes the next block in place. `side_frames` is as for insert_run().
void
sequencer_run(Sequencer* sequencer, float* frames, const float* side_frames);

#endif
