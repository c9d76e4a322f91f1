// SPDX-License-Identifier: ISC

// Finds the slice for a control. Here a slice of a whole block is one value for each block.

#ifndef DEZIP_MEASURE_JUDGE_SLICES_H
#define DEZIP_MEASURE_JUDGE_SLICES_H

#include "measure/judge/probe.h"

#include <stdint.h>

typedef struct {
  uint32_t slice;
  double after_db; ///< Infinite if the plugin has gone dry or silent, which is clean but no better
  double load;
} Outcome;

/// Returns the shortest slice, from `least` up, that the plugin is ever given.
uint32_t
slices_shortest(const Trial* trial, uint32_t least);

Outcome
slices_try(const Trial* trial, const Reading* reading, uint32_t slice);

/// Returns the outcome of the longest slice that is about as quiet as any.
Outcome
slices_search(const Trial* trial, const Reading* reading);

/// Gives the finding's plan a slice, and what that comes to within the live budget.
void
slices_adopt(const Trial* trial, Outcome outcome, double bare_load);

#endif
