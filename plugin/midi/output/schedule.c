// SPDX-License-Identifier: ISC

#include "midi/output/schedule.h"

static void
replace_root(Schedule* schedule, uint64_t key)
{
  uint64_t* const keys = schedule->keys;

  uint32_t slot = 0;
  for (uint32_t child = 1; child < schedule->size; child = 2 * slot + 1) {
    child += child + 1 < schedule->size && keys[child + 1] < keys[child];
    if (key < keys[child]) {
      break;
    }
    keys[slot] = keys[child];
    slot = child;
  }
  keys[slot] = key;
}

void
schedule_add(Schedule* schedule, uint32_t index, uint64_t frame)
{
  uint64_t* const keys = schedule->keys;
  const uint64_t key = frame * SCHEDULE_MAX + index;

  uint32_t slot = schedule->size++;
  for (; slot && key < keys[(slot - 1) / 2]; slot = (slot - 1) / 2) {
    keys[slot] = keys[(slot - 1) / 2];
  }
  keys[slot] = key;
}

void
schedule_postpone(Schedule* schedule, uint64_t frame)
{
  replace_root(schedule, frame * SCHEDULE_MAX + schedule_index(schedule, 0));
}

void
schedule_remove(Schedule* schedule)
{
  --schedule->size;
  replace_root(schedule, schedule->keys[schedule->size]);
}
