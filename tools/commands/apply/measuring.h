// SPDX-License-Identifier: ISC

// Measures the controls that have lanes, in the states that those lanes put the plugin in.

#ifndef DEZIP_COMMANDS_APPLY_MEASURING_H
#define DEZIP_COMMANDS_APPLY_MEASURING_H

#include "measure/finding.h"
#include "render/apply/schedule.h"
#include "render/settings.h"

/** Adds to the schedule's plan, and sets `findings`, by index, to what each choice rests on.

    Returns NULL, or else leaves both alone and returns why nothing is known: "was silent". */
const char*
measure_lanes(Schedule* schedule, const Settings* settings, Finding* findings);

#endif
