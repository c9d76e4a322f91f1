// SPDX-License-Identifier: ISC

// Takes in which controls move, as a host or a twin would set them.

#ifndef DEZIP_MEASURE_SWEEP_H
#define DEZIP_MEASURE_SWEEP_H

#include "measure/take.h"
#include "model/slice.h"

#include <stddef.h>
#include <stdint.h>

enum {
  SWEEP_N_SHORT_BLOCKS = 24, ///< The least that gives a load
};

typedef enum {
  SWEEP_SINE, ///< The zipper figure's, on the tone, about `centre`
  SWEEP_STEP, ///< One step on noise, from each control's value in the subject's state
} SweepShape;

/// Positions run from 0 at a control's minimum to 1 at its maximum.
typedef struct {
  const MeasureSubject* subject;
  RunRule rule;
  const Port* const* ports; ///< All of these move together
  size_t n_ports;
  SweepShape shape;
  uint32_t n_blocks;
  double centre;  ///< A position
  double depth;   ///< The share of the range that is covered
  uint32_t slice; ///< Frames for each value of a twin's smoother, or 0 for the host's own steps
} Sweep;

/// Returns the value at a position, which is even in octaves if the port's range allows.
float
sweep_value(const Port* port, double position);

void
sweep_play(const Sweep* sweep, Sound* sound);

/** Halves the slice from a block down to `sweep->slice`, and returns the last within `max_load`.

    It is quick, and errs towards a short slice. `sound` is overwritten. The shape must be a sine.
 */
uint32_t
sweep_estimate_slice(const Sweep* sweep, double max_load, Sound* sound);

#endif
