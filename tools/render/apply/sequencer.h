// SPDX-License-Identifier: ISC

// Turns lanes into cues for the engine, and plays an insert block by block.

#ifndef DEZIP_RENDER_APPLY_SEQUENCER_H
#define DEZIP_RENDER_APPLY_SEQUENCER_H

#include "engine/plan.h"
#include "render/apply/insert.h"
#include "render/apply/request.h"
#include "render/apply/timeline.h"
#include "render/cursor.h"

#include <glib.h>

#include <stdbool.h>
#include <stdint.h>

/// What is played, and how.
typedef struct {
  double rate;
  const Automation* automation;
  const Lane** lanes; ///< By index; NULL for a control that has none
  Plan plan;
  uint32_t block; ///< Frames
  uint32_t grain; ///< The block is a multiple of this, and a shorter one must be too
} Schedule;

typedef struct {
  const Port* port;
  Lane lane;        ///< As it is played
  bool owns_points; ///< They were brought forward, or smoothed ahead
  uint64_t n_early; ///< Frames by which its clock is ahead, for moves that set off before time 0
  Cursor cursor;
  uint32_t
    ramp_step; ///< Frames between the goals that a ramp is sent as, or 0 if it does not glide
  float goal;  ///< The last that was sent
} PlayedLane;

typedef struct {
  const Insert* insert;
  const Schedule* schedule;
  uint32_t slice;    ///< The user's, or 0
  Timeline timeline; ///< The caller prepares it
  PlayedLane* lanes;
  size_t n_lanes;
  GArray* cues;
  int64_t frame; ///< Negative while the plugin settles
} Sequencer;

static inline uint64_t
round_up(uint64_t n, uint32_t multiple)
{
  return (n + multiple - 1) / multiple * multiple;
}

/// Returns how the lane of a control is to be smoothed, if it glides.
Smoothing
schedule_smoothing(const Schedule* schedule, const ApplyRequest* request, const Port* port);

/// Gives the insert its plan, and each control with a lane its first value.
void
sequencer_init(Sequencer* sequencer,
               const ApplyRequest* request,
               const Schedule* schedule,
               const Insert* insert);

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
