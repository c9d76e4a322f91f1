// SPDX-License-Identifier: ISC

#include "midi/backlog.h"

#include <stddef.h>
#include <string.h>

void
backlog_flush(Backlog* backlog, Writer* writer)
{
  const uint64_t capacity = writer->room;

  uint64_t done = 0;
  while (done < backlog->size) {
    const LV2_Atom* const body = (const LV2_Atom*)(backlog->events + done);
    const uint64_t space = event_space(body);
    const bool hopeless = space > capacity && space > MESSAGE_SPACE;
    if (!hopeless && !writer_append(writer, 0, *body, body + 1)) {
      break;
    }
    done += space;
  }

  if (done) {
    backlog->size -= done;
    memmove(backlog->events, backlog->events + done, (size_t)backlog->size);
  }
}

bool
backlog_pass(Backlog* backlog, Writer* writer, uint32_t frame, const LV2_Atom* body)
{
  if (!backlog->size && writer_append(writer, frame, *body, body + 1)) {
    return true;
  }

  const uint64_t space = event_space(body);
  if (space > sizeof(backlog->events) - backlog->size) {
    return false;
  }

  memcpy(backlog->events + backlog->size, body, sizeof(*body) + body->size);
  backlog->size += space;
  return true;
}
