// SPDX-License-Identifier: ISC

#include "midi/output/outlet.h"

#include <stddef.h>
#include <string.h>

void
outlet_open(Outlet* outlet, LV2_Atom_Sequence* port)
{
  outlet->writer = writer_open(port, &outlet->types);
  outlet->is_connected = port;
  outlet->frame = 0;
  outlet->reserved = 0;
  const uint64_t capacity = outlet->writer.room;

  uint64_t done = 0;
  while (done < outlet->queue_size) {
    const LV2_Atom* const atom = (const LV2_Atom*)(outlet->queue + done);
    const uint64_t space = event_space(atom);
    const bool can_never_fit = space > capacity && space > MESSAGE_SPACE;
    if (!can_never_fit && !writer_append(&outlet->writer, 0, *atom, atom + 1)) {
      break;
    }
    done += space;
  }

  if (done) {
    outlet->queue_size -= done;
    memmove(outlet->queue, outlet->queue + done, (size_t)outlet->queue_size);
  }
}

bool
outlet_pass(Outlet* outlet, LV2_Atom atom, const void* body)
{
  if (!outlet->queue_size && writer_append(&outlet->writer, outlet->frame, atom, body)) {
    return true;
  }

  const uint64_t space = event_space(&atom);
  if (!outlet->is_connected || space > outlet->queue_capacity - outlet->queue_size) {
    return false;
  }

  uint8_t* const end = outlet->queue + outlet->queue_size;
  memcpy(end, &atom, sizeof(atom));
  memcpy(end + sizeof(atom), body, atom.size);
  outlet->queue_size += space;
  return true;
}
