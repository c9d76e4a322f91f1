// SPDX-License-Identifier: ISC

// What wrap-trial can do with an installed plugin. Each prints its findings.

#ifndef DEZIP_TESTS_TRIAL_H
#define DEZIP_TESTS_TRIAL_H

#include "host/plugin.h"

#include <stdbool.h>

/// Prints what a host reads of the description, one fact to a line, in no order.
void
trial_describe(const Plugin* plugin);

/** Plays noise and notes in uneven blocks, and prints a hash of every output.

    With `moves`, the continuous controls jump about their ranges meanwhile. */
bool
trial_play(const Plugin* plugin, bool moves);

/// Prints the zipper figure for a sweep of one control, and the least and greatest peak of a cycle.
bool
trial_zipper(const Plugin* plugin, const char* symbol, double low, double high);

#endif
