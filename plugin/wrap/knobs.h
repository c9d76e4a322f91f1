// SPDX-License-Identifier: ISC

/* The smoothed controls, and the ports that say how to smooth them.

   All but knobs_init() and knobs_clear() is real-time safe. */

#ifndef DEZIP_WRAP_KNOBS_H
#define DEZIP_WRAP_KNOBS_H

#include "common/controls.h"
#include "dezip.h"
#include "model/record.h"
#include "wrap/layout.h"

#include <stdbool.h>
#include <stdint.h>

/// A control of the original that the twin smooths.
typedef struct {
  float value; ///< What the original reads
  const ControlPort* goal;
  bool is_moving;
  float low, high; ///< What `value` stays within during this move
  double span;     ///< Between its limits, on its scale; 0 without limits
  PortLayout port;
  DezipSmoother smoother;
} Knob;

/// Starts as all zeros, and must not move.
typedef struct {
  ControlPort* goals; ///< Read in every block, so kept apart from the smoothers, in few cache lines
  uint32_t n_knobs;
  uint32_t n_moving;
  Knob* knobs;
  Knob** moving;
  Controls controls;
  ControlPort slice_port;
  uint32_t slice_size;
} Knobs;

/// Makes a knob for each port with that role, in order. Fails only if memory runs out.
bool
knobs_init(Knobs* knobs, const Layout* layout, double rate);

void
knobs_clear(Knobs* knobs);

/// With NULL, the last value stands.
void
knobs_connect(Knobs* knobs, uint32_t knob, const void* data);

/// With NULL, the last value stands.
void
knobs_connect_extra(Knobs* knobs, ExtraPort port, const void* data);

/// Puts every knob at rest where its port is now.
void
knobs_jump(Knobs* knobs);

/// Takes new settings and goals from the ports, and returns whether any knob is moving.
bool
knobs_poll(Knobs* knobs);

/// Sets each moving knob to its value `n_frames` later.
void
knobs_advance(Knobs* knobs, uint32_t n_frames);

#endif
