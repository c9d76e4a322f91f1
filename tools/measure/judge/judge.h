// SPDX-License-Identifier: ISC

// Makes the finding of a control, in a child. docs/check.md gives the reasons for the steps.

#ifndef DEZIP_MEASURE_JUDGE_JUDGE_H
#define DEZIP_MEASURE_JUDGE_JUDGE_H

#include "measure/judge/trial.h"

/// For a continuous control.
void
judge_knob(const Trial* trial);

/// For a toggle, an enumeration or an integer.
void
judge_switch(const Trial* trial);

#endif
