// SPDX-License-Identifier: ISC

// Asks whether a plugin plays the same music when a control is smoothed. No zipper figure tells.

#ifndef DEZIP_MEASURE_JUDGE_HARM_H
#define DEZIP_MEASURE_JUDGE_HARM_H

#include "measure/judge/trial.h"

#include <stdbool.h>
#include <stdint.h>

/** Returns the least slice from this one up in which a tiny move is no more audible than a bare
   one.

    Returns 0 if not even whole blocks will do. A plugin may start afresh on each new value, which
    it would then do in every slice. */
uint32_t
harm_find_harmless_slice(const Trial* trial, uint32_t slice);

/// Returns what smoothing in this slice does to steps and ramps, or NULL if it does no harm.
const char*
harm_find(const Trial* trial, uint32_t slice);

/// Whether the plugin's answer to a step depends on the length of its runs.
bool
harm_depends_on_runs(const Trial* trial, Signal signal);

/// Whether the plugin takes a message for this parameter from the start of the run.
bool
harm_ignores_times(const Trial* trial);

#endif
