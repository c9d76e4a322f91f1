// SPDX-License-Identifier: ISC

// What the engine is asked to play in one call.

#ifndef DEZIP_ENGINE_BLOCK_H
#define DEZIP_ENGINE_BLOCK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CUE_CUT UINT32_MAX ///< As a cue's control: it only starts a new run

/** A control has a new goal from a frame of the block on, or from the next that may be cut.

    The engine writes a port's goal to the host's float. A trigger is on for one run. */
typedef struct {
  uint32_t frame;
  uint32_t control; ///< An index, or CUE_CUT
  float goal;
} Cue;

/// All zeros but for `n_frames` plays by the plan, however long that takes.
typedef struct {
  uint32_t n_frames;
  const Cue* cues; ///< In order of frame
  size_t n_cues;
  uint32_t slice;       ///< Frames for all controls, or 0 for each one's own
  uint32_t least_slice; ///< Lengthens the plan's slices
  bool is_live;         ///< The plan's budget applies
  bool may_be_edited;   ///< The plugin's own GUI may have set parameters since the last block

  /// Asked as the count of runs doubles, if not NULL. If it is, the rest of the block runs whole.
  bool (*is_late)(void* handle, uint32_t n_done);
  void* handle;
} Block;

#endif
