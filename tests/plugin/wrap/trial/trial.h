// SPDX-License-Identifier: ISC

// What wrap-trial can do with an installed plugin. Each prints its findings.

#ifndef DEZIP_TESTS_TRIAL_H
#define DEZIP_TESTS_TRIAL_H

#include "model/plugin.h"

#include <stdbool.h>

enum {
  EXIT_NO_KNOB = 3, ///< The plugin has no control that could creep
};

typedef struct {
  bool moves;         ///< The continuous controls jump about their ranges
  bool jumps;         ///< A twin's smoothing takes no time
  bool creeps;        ///< A twin slices, yet no control changes
  bool chooses_slice; ///< A twin gets slices of 8 frames, whatever was measured
  bool chops;         ///< The host itself cuts the blocks on a grid of 8 frames
  bool soils_stack;   ///< A local variable that is read before it is written holds NaN
} Manner;

/// Prints what a host reads of the description, one fact to a line, in no order.
void
trial_describe(const Plugin* plugin);

/** Plays noise and notes in uneven blocks, and prints "output HASH ENERGY".

    The hash is of every output, and the energy that of the signals. */
bool
trial_play(const Plugin* plugin, Manner manner);

/// Prints the zipper figure for a sweep of one control, and the least and greatest peak of a cycle.
bool
trial_zipper(const Plugin* plugin, const char* symbol, double low, double high);

#endif
