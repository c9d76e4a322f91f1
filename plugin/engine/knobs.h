// SPDX-License-Identifier: ISC

// The controls that glide. All but knobs_init() and knobs_clear() is real-time safe.

#ifndef DEZIP_ENGINE_KNOBS_H
#define DEZIP_ENGINE_KNOBS_H

#include "common/bypass.h"
#include "common/control_port.h"
#include "dezip.h"
#include "engine/plan.h"

#include <stdbool.h>
#include <stdint.h>

enum {
  KNOB_MAX_AHEAD = 64, ///< Slices whose values are worked out at once
};

/** A set of grids of slices: bit k is the grid of 2^k frames, and the top bit the host's blocks.

    A knob takes a new value only on the grid of its own slice, even while another knob needs
    shorter ones. So the plugin works on it as often as when that was measured, and no more. */
typedef uint32_t GridSet;

#define GRID_OF_BLOCKS (UINT32_C(1) << 31U)
#define ALL_GRIDS UINT32_MAX

typedef struct {
  float value;                 ///< What the plugin reads
  float low, high;             ///< What `value` stays within during this move
  float ahead[KNOB_MAX_AHEAD]; ///< Its values in the slices to come
  bool is_moving;
  GridSet grids; ///< It takes a new value where a slice of any of these starts
  ControlPort* goal;
  ControlPlan plan;
  PortRange range;
  double span; ///< On its scale
  DezipScale scale;
  DezipSettings settings;
  uint64_t rest_frame; ///< When it came to rest: its smoother has not been told of the time since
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
  double rate;
  uint64_t frame;       ///< How far the smoothers are: the end of the last slice that was opened
  uint64_t whole_until; ///< Before this frame, a knob that passes through needs whole blocks
  uint32_t slice;       ///< The shortest that a moving knob needs
  uint32_t least_slice; ///< Frames that a moving knob needs every slice to have
  GridSet shared_grids; ///< Those that all moving knobs have
  uint32_t next, end;   ///< What is left to take of each moving knob's `ahead`
  uint32_t ahead_size;  ///< Frames in each of those slices
  uint32_t n_single;    ///< Slices still to be worked out one by one, as a move ends among them
  bool may_overshoot;   ///< A mode that can leave the limits has been chosen at some time
  bool is_live;         ///< Slices keep to the budget
  Bypass bypass;
} Knobs;

/// Makes room for `capacity` knobs. Fails only if memory runs out.
bool
knobs_init(Knobs* knobs, uint32_t capacity, double rate);

void
knobs_clear(Knobs* knobs);

/// Adds a knob, which takes no time until it is configured.
Knob*
knobs_add(Knobs* knobs, const Port* port, const ControlPlan* plan);

void
knobs_configure(Knobs* knobs, Knob* knob, DezipSettings settings);

/// Switched off, goals pass through, and moves that are under way end within 5 ms.
void
knobs_enable(Knobs* knobs, bool is_enabled);

void
knobs_set_live(Knobs* knobs, bool is_live);

/// Whether a new goal would start a glide.
bool
knobs_glide(const Knobs* knobs, const Knob* knob);

/// Puts every knob at rest where its port is now.
void
knobs_jump(Knobs* knobs);

/// Puts one knob at rest at a new goal.
void
knobs_jump_one(Knobs* knobs, Knob* knob, float goal);

/// Whether any knob is moving in DEZIP_TRACE.
bool
knobs_trace(const Knobs* knobs);

/// Puts every knob that is tracing on its goal.
void
knobs_land(Knobs* knobs);

/// A goal that is not finite, or is the last one again, changes nothing.
void
knobs_set_goal(Knobs* knobs, Knob* knob, float goal);

/// Takes new goals from the ports.
void
knobs_read_ports(Knobs* knobs);

/** Lets `n_frames` pass, and gives each moving knob on one of the `due` grids its value then.

    `n_left` is 0, or the frames up to the next goal, which the caller means to cut into slices of
    this same length. Their values are then worked out together, which is many times faster. */
void
knobs_advance(Knobs* knobs, uint32_t n_frames, uint32_t n_left, GridSet due);

/// Gives the moving knobs on the `due` grids the next of the values that were worked out ahead.
static inline void
knobs_take_ahead(Knobs* knobs, GridSet due)
{
  const uint32_t next = knobs->next++;
  Knob* const* const end = knobs->moving + knobs->n_moving;

  if (due == ALL_GRIDS || (due & knobs->shared_grids)) {
    for (Knob* const* knob = knobs->moving; knob < end; ++knob) {
      (*knob)->value = (*knob)->ahead[next];
    }
  } else {
    for (Knob* const* knob = knobs->moving; knob < end; ++knob) {
      (*knob)->value = (*knob)->grids & due ? (*knob)->ahead[next] : (*knob)->value;
    }
  }
}

#endif
