// SPDX-License-Identifier: ISC

// Turns lanes into cues for the engine, and plays an insert block by block.

#ifndef DEZIP_RENDER_APPLY_SEQUENCER_H
#define DEZIP_RENDER_APPLY_SEQUENCER_H

#include "render/apply/insert.h"
#include "render/apply/schedule.h"
#include "render/apply/timeline.h"
#include "render/cursor.h"

#include <glib.h>

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const Port* port;
  Lane lane;        ///< As it is played
  bool owns_points; ///< They were brought forward, or smoothed ahead
  uint64_t n_early; ///< Frames by which its clock is ahead, for moves that set off before time 0
  Cursor cursor;
  bool glides;
  uint32_t ramp_step; ///< Frames between the goals that a ramp is sent as, or 0 for one each block
  float goal;         ///< The last that was sent
} PlayedLane;

typedef struct {
  const Insert* insert;
  const Schedule* schedule;
  Timeline timeline; ///< The caller prepares it
  PlayedLane* lanes;
  size_t n_lanes;
  GArray* cues;
  int64_t frame; ///< Negative while the plugin settles
  bool has_run;
} Sequencer;

/// Gives the insert its plan, and each control with a lane its first value.
void
sequencer_init(Sequencer* sequencer, const Schedule* schedule, const Insert* insert);

/// Accepts all zeros.
void
sequencer_clear(Sequencer* sequencer);

/// Runs the plugin on at least `n_frames` of silence, up to time 0.
void
sequencer_settle(Sequencer* sequencer, uint64_t n_frames);

/// Processes the next block in place. `side_frames` is as for insert_run().
void
sequencer_run(Sequencer* sequencer, float* frames, const float* side_frames);

#endif
