// SPDX-License-Identifier: ISC

/* A control's changes under look-ahead, each held until its move has to start.

   The audio is late by the latency, which is what the slowest move needs to get half way. A faster
   move needs less lead than that, and waits for the rest. All is real-time safe. */

#ifndef DEZIP_PLUGIN_GAIN_CUES_H
#define DEZIP_PLUGIN_GAIN_CUES_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint32_t start; ///< The frame of the input at which the move starts, modulo 2³²
  float value;
} Cue;

typedef struct {
  Cue* ring;
  uint32_t size; ///< One more than the greatest latency: a change may come on every frame
  uint32_t first;
  uint32_t n_cues;

  // Of the newest change, whether it waits or not
  float value;
  int direction; ///< 1 up, −1 down, or 0 if there has been none
  int64_t arrival;
  int64_t start;
  uint32_t lead;
} CueQueue;

/// Drops all that waits, and takes `value` as the control's.
static inline void
cues_reset(CueQueue* queue, float value)
{
  queue->n_cues = 0;
  queue->value = value;
  queue->direction = 0;
}

/// Adds a change at frame `now`, whose move needs `lead` frames to get half way.
void
cues_add(CueQueue* queue, int64_t now, float value, uint32_t lead);

/// Takes the changes that start by the input's frame `heard`. If there are any, gives the last.
bool
cues_take(CueQueue* queue, int64_t heard, float* value);

/// Returns the frames from `heard` until the next change starts, up to `limit`.
uint32_t
cues_wait(const CueQueue* queue, int64_t heard, uint32_t limit);

#endif
