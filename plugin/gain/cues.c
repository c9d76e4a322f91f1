// SPDX-License-Identifier: ISC

#include "gain/cues.h"

static int64_t
least(int64_t a, int64_t b)
{
  return a < b ? a : b;
}

void
cues_add(CueQueue* queue, int64_t now, float value, uint32_t lead)
{
  const int direction = value > queue->value ? 1 : -1;
  int64_t start = now - lead;

  // A slow move back would have to start before the fast one that it answers, and would wipe out
  // a short dip. So the earlier keeps the time that the host gave it, or that it takes if less.
  if (queue->direction) {
    const int64_t kept = least(now - queue->arrival, 2 * (int64_t)queue->lead);
    const int64_t earliest = queue->start + (direction == queue->direction ? 0 : kept);
    start = start > earliest ? start : earliest;
  }

  queue->ring[(queue->first + queue->n_cues++) % queue->size] = (Cue){(uint32_t)start, value};
  queue->value = value;
  queue->direction = direction;
  queue->arrival = now;
  queue->start = start;
  queue->lead = lead;
}

static int32_t
frames_to_first(const CueQueue* queue, int64_t heard)
{
  return queue->n_cues ? (int32_t)(queue->ring[queue->first].start - (uint32_t)heard) : INT32_MAX;
}

bool
cues_take(CueQueue* queue, int64_t heard, float* value)
{
  const uint32_t n_before = queue->n_cues;
  while (frames_to_first(queue, heard) <= 0) {
    *value = queue->ring[queue->first].value;
    queue->first = (queue->first + 1) % queue->size;
    --queue->n_cues;
  }
  return queue->n_cues < n_before;
}

uint32_t
cues_wait(const CueQueue* queue, int64_t heard, uint32_t limit)
{
  return (uint32_t)least(frames_to_first(queue, heard), limit);
}
