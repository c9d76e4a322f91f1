// SPDX-License-Identifier: ISC

/* The smoothed controls, and the extra ports that say how to smooth them.

   All but knobs_init() and knobs_clear() is real-time safe. */

#ifndef DEZIP_WRAP_KNOBS_H
#define DEZIP_WRAP_KNOBS_H

#include "common/bypass.h"
#include "common/controls.h"
#include "dezip.h"
#include "model/record.h"

#include <stdbool.h>
#include <stdint.h>

enum {
  KNOB_MAX_AHEAD = 64, ///< Slices whose values are worked out at once
};

/** Which grids have come to a new cell: bit k for cells of 2^k frames, and the top one for blocks.

    A knob takes a new value only on the grid of its own slice, even while another knob needs
    shorter ones. So the original works on it as often as when that was measured, and no more. */
typedef uint32_t GridSet;

#define GRID_OF_BLOCKS (UINT32_C(1) << 31U)
#define ALL_GRIDS UINT32_MAX

/// A control of the original that the twin smooths.
typedef struct {
  float value;                 ///< What the original reads
  float low, high;             ///< What `value` stays within during this move
  float ahead[KNOB_MAX_AHEAD]; ///< Its values in the slices to come
  bool is_moving;
  uint32_t slice; ///< As measured
  GridSet grids;  ///< A new cell of any of these is one of its own
  const ControlPort* goal;
  PortRange range;
  double span;
  DezipScale scale;
  DezipSmoother smoother;
  DezipSmoother before; ///< The smoother as it was before it filled `ahead`
} Knob;

/// Starts as all zeros, and must not move.
typedef struct {
  ControlPort* goals; ///< Read in every block, so kept apart from the smoothers, in few cache lines
  uint32_t n_knobs;
  uint32_t n_moving;
  Knob* knobs;
  Knob** moving;
  uint32_t measured_slice; ///< The shortest that a moving knob needs
  GridSet shared_grids;    ///< Those that all moving knobs have
  uint32_t next, end;      ///< What is left to take of each moving knob's `ahead`
  uint32_t ahead_size;     ///< Frames in each of those slices
  uint32_t n_single;       ///< Slices still to be worked out one by one, as a move ends among them
  bool may_overshoot;      ///< A mode that can leave the limits has been chosen at some time
  Controls controls;
  Bypass bypass;
} Knobs;

/// Makes a knob for each smoothed port, in order. Fails only if memory runs out.
bool
knobs_init(Knobs* knobs, const Plugin* original, const TwinRecord* record, double rate);

void
knobs_clear(Knobs* knobs);

/// Puts every knob at rest where its port is now.
void
knobs_jump(Knobs* knobs);

/// Takes new settings and goals from the ports, and returns whether any knob is moving.
bool
knobs_poll(Knobs* knobs);

/** Lets `n_frames` pass, and gives each moving knob on one of the `due` grids its value then.

    `n_left` is 0, or the frames left of a block that the caller means to cut into slices of this
    same length. Their values are then worked out together, which is many times faster. */
void
knobs_advance(Knobs* knobs, uint32_t n_frames, uint32_t n_left, GridSet due);

#endif
