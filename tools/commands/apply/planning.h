// SPDX-License-Identifier: ISC

// Makes the plan and the blocks that the lanes are played by.

#ifndef DEZIP_COMMANDS_APPLY_PLANNING_H
#define DEZIP_COMMANDS_APPLY_PLANNING_H

#include "render/apply/schedule.h"
#include "render/settings.h"

/** Says which lanes it leaves alone, and why. Clear `schedule->plan` afterwards.

    All of `schedule` that comes before the plan is set already. */
void
plan_schedule(Schedule* schedule, const Settings* settings);

#endif
