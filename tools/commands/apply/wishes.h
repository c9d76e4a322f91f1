// SPDX-License-Identifier: ISC

// Weighs the command line's smoothing options against the lanes and the plan, so that none is lost.

#ifndef DEZIP_COMMANDS_APPLY_WISHES_H
#define DEZIP_COMMANDS_APPLY_WISHES_H

#include "render/apply/schedule.h"

#include <stdbool.h>

/// How a lane's smoothing was asked for, from the weakest to the strongest.
typedef enum {
  WISH_NONE,
  WISH_FOR_ALL, ///< An option for every lane says how, so it glides unless that does harm
  WISH_BY_NAME, ///< An option names it, so it glides whatever is measured
} Wish;

/// Reports an option that names no lane or does not fit its lane, and warns of one with no effect.
bool
wishes_check(const Schedule* schedule, SmoothingOptions* options);

/// The control must have a lane.
Wish
wish_for(const Schedule* schedule, const Port* port);

#endif
