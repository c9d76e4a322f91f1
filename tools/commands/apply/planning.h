// SPDX-License-Identifier: ISC

// Measures the controls that have lanes, and makes the plan and the blocks to play them by.

#ifndef DEZIP_COMMANDS_APPLY_PLANNING_H
#define DEZIP_COMMANDS_APPLY_PLANNING_H

#include "render/apply/request.h"
#include "render/apply/sequencer.h"
#include "render/settings.h"

/** Says which lanes it leaves alone, and why. Clear `schedule->plan` afterwards.

    `schedule` has its rate and its lanes already. */
void
plan_schedule(Schedule* schedule,
              const ApplyRequest* request,
              const Plugin* plugin,
              const Settings* settings);

#endif
