// SPDX-License-Identifier: ISC

/* A take: a test signal through a fresh instance of a plugin, played by the engine.

   The plugin's code runs in this process, so a take belongs in a child. */

#ifndef DEZIP_MEASURE_TAKE_TAKE_H
#define DEZIP_MEASURE_TAKE_TAKE_H

#include "engine/plan.h"
#include "measure/take/move.h"
#include "measure/take/signal.h"
#include "measure/take/sound.h"
#include "measure/take/subject.h"

#include <stdint.h>

typedef enum {
  PATTERN_EVEN,      ///< Every run has the one length
  PATTERN_MULTIPLES, ///< Runs are assorted multiples of it
  PATTERN_ANY,       ///< Runs have assorted lengths from it upwards
  PATTERN_SHIFTED,   ///< Even, but a block's first run is 1 longer; each later pattern adds 1 more
} Pattern;

/// Runs that the blocks are cut into, whether or not anything moves.
typedef struct {
  uint32_t length; ///< Frames, or 0 for whole blocks
  Pattern pattern;
  uint32_t start; ///< The blocks before this frame are whole
} Cuts;

/// What is left at zero is as in a host that gives the plugin its values as they are.
typedef struct {
  const Subject* subject;
  const float* changes; ///< To the subject's state, by index; NaN where there is none
  Signal signal;
  uint32_t n_frames;
  uint32_t block; ///< 0 for the subject's own
  Move move;
  uint32_t stamp;   ///< If not 0, a parameter's messages have this time in their block
  ControlPlan plan; ///< For the control that moves
  RunRule rule;
  Cuts cuts;
  volatile float* witness; ///< Is given each value before the plugin is, in case that crashes
} Take;

/// Returns the sound, to be freed. Exits if the plugin does not start.
Sound*
take_play(const Take* take);

#endif
