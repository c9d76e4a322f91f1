// SPDX-License-Identifier: ISC

// A binary min-heap of the glides that are moving, by the frame of their next message.

#ifndef DEZIP_MIDI_OUTPUT_SCHEDULE_H
#define DEZIP_MIDI_OUTPUT_SCHEDULE_H

#include <stdint.h>

enum {
  SCHEDULE_MAX = 4096, ///< Indices are below this
};

typedef struct {
  uint64_t* keys; ///< frame × SCHEDULE_MAX + index, so that ties fall the same way every time
  uint32_t size;
} Schedule;

/// Returns the index in a slot. Slot 0 is the earliest, and the others are in no useful order.
static inline uint32_t
schedule_index(const Schedule* schedule, uint32_t slot)
{
  return (uint32_t)(schedule->keys[slot] % SCHEDULE_MAX);
}

/// Returns the earliest frame, or UINT64_MAX if there is none.
static inline uint64_t
schedule_next_frame(const Schedule* schedule)
{
  return schedule->size ? schedule->keys[0] / SCHEDULE_MAX : UINT64_MAX;
}

/// Adds an index that is not there yet. `keys` must have room.
void
schedule_add(Schedule* schedule, uint32_t index, uint64_t frame);

/// Moves the earliest entry to a later frame.
void
schedule_postpone(Schedule* schedule, uint64_t frame);

/// Removes the earliest entry.
void
schedule_remove(Schedule* schedule);

#endif
