// SPDX-License-Identifier: ISC

// Finds whether a control does anything, and a state in which it does.

#ifndef DEZIP_MEASURE_JUDGE_WAKE_H
#define DEZIP_MEASURE_JUDGE_WAKE_H

#include "measure/judge/trial.h"

#include <stdbool.h>

/// A control that changes the sound's power by a smaller share is unheard.
#define LEAST_HEARD 1e-6

/// Returns how much a step of the control changes a short take, as a share of its power.
double
hear_step(const Trial* trial);

/// Whether an instrument's note depends on the value that the control had as it began.
bool
hear_at_note_on(const Trial* trial);

/** Tries settings of the other controls, and returns whether one makes this control heard.

    If so, the trial's state has as few of them as will do, and the finding names them. */
bool
wake(const Trial* trial);

#endif
