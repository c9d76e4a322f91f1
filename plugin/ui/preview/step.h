// SPDX-License-Identifier: ISC

// A step from rest, played through the core.

#ifndef DEZIP_UI_STEP_H
#define DEZIP_UI_STEP_H

#include "dezip.h"

enum {
  STEP_POINTS = 257,
};

typedef struct {
  double goal;
  double duration; ///< Seconds until the value stays too near the goal to be told from it
  double values[STEP_POINTS]; ///< At even times from 0 to `duration`
} Step;

Step
step_play(DezipSettings settings, double from, double to);

#endif
