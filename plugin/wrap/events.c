// SPDX-License-Identifier: ISC

#include "wrap/events.h"

#include <lv2/atom/util.h>

#include <stddef.h>
#include <string.h>

enum {
  BODY_SIZE = sizeof(LV2_Atom_Sequence_Body),
  EVENT_SIZE = sizeof(LV2_Atom_Event),
};

/// Returns the size of the event at `offset` in `size` bytes, or 0 if there is no whole one.
static uint32_t
event_size(const void* bytes, uint32_t offset, uint32_t size)
{
  if (offset > size || size - offset < EVENT_SIZE) {
    return 0;
  }

  const LV2_Atom_Event* const event = (const void*)((const char*)bytes + offset);
  return event->body.size <= size - offset - EVENT_SIZE ? EVENT_SIZE + event->body.size : 0;
}

bool
splitter_begin(Splitter* splitter, const LV2_Atom_Sequence* whole)
{
  splitter->whole = whole;
  splitter->size = whole->atom.size;
  splitter->offset = BODY_SIZE;
  splitter->part->atom.type = whole->atom.type;
  splitter->part->body = whole->atom.size < BODY_SIZE ? (LV2_Atom_Sequence_Body){0} : whole->body;
  return whole->atom.size <= splitter->capacity;
}

LV2_Atom_Sequence*
splitter_take(Splitter* splitter, FrameSpan span)
{
  const char* const from = (const char*)splitter->whole + sizeof(LV2_Atom);
  char* const to = (char*)splitter->part + sizeof(LV2_Atom);
  uint32_t n_bytes = BODY_SIZE;

  for (uint32_t size = 0; (size = event_size(from, splitter->offset, splitter->size));) {
    const LV2_Atom_Event* const event = (const void*)(from + splitter->offset);
    if (event->time.frames > span.last) {
      break;
    }

    LV2_Atom_Event* const copy = memcpy(to + n_bytes, event, size);
    copy->time.frames = copy->time.frames > span.first ? copy->time.frames - span.first : 0;
    n_bytes += lv2_atom_pad_size(size);
    splitter->offset += lv2_atom_pad_size(size);
  }

  splitter->part->atom.size = n_bytes;
  return splitter->part;
}

void
joiner_begin(Joiner* joiner, LV2_Atom_Sequence* whole)
{
  *joiner = (Joiner){.whole = whole, .offered = whole->atom};

  // Events are padded to 8 bytes, so an odd end of the buffer cannot hold a slice's header.
  joiner->offered.size &= ~7U;
}

bool
joiner_has_room(const Joiner* joiner)
{
  return BODY_SIZE + joiner->n_earlier + joiner->n_latest < joiner->offered.size / 2;
}

static LV2_Atom_Sequence*
slice_of(const Joiner* self)
{
  return (void*)((char*)self->whole + self->n_earlier);
}

static LV2_Atom_Sequence*
cover(Joiner* self)
{
  LV2_Atom_Sequence* const slice = slice_of(self);
  memcpy(&self->covered, slice, sizeof(*slice));
  memcpy(slice, &self->header, sizeof(*slice));
  self->is_open = true;
  return slice;
}

LV2_Atom_Sequence*
joiner_open(Joiner* joiner, FrameSpan span)
{
  joiner->n_earlier += joiner->n_latest;
  joiner->n_latest = 0;
  joiner->span = span;
  joiner->header.atom = (LV2_Atom){joiner->offered.size - joiner->n_earlier, joiner->offered.type};
  joiner->header.body = joiner->whole->body;
  return cover(joiner);
}

LV2_Atom_Sequence*
joiner_reopen(Joiner* joiner)
{
  return memcmp(&joiner->whole->atom, &joiner->left, sizeof(LV2_Atom)) ? joiner->whole
                                                                       : cover(joiner);
}

/// Gives the slice's new events their times in the block.
static void
stamp_events(Joiner* self, LV2_Atom_Sequence* slice)
{
  const uint32_t room = self->offered.size - self->n_earlier;
  const bool is_untouched = slice->atom.size == room && slice->atom.type == self->offered.type;
  if (is_untouched || slice->atom.size < BODY_SIZE) {
    return;
  }

  const FrameSpan span = self->span;
  char* const events = (char*)(slice + 1);
  const uint32_t n_bytes = (slice->atom.size < room ? slice->atom.size : room) - BODY_SIZE;
  for (uint32_t size = 0; (size = event_size(events, self->n_latest, n_bytes));) {
    LV2_Atom_Event* const event = (void*)(events + self->n_latest);
    const int64_t frame = event->time.frames > 0 ? event->time.frames : 0;
    event->time.frames = frame < span.last - span.first ? span.first + frame : span.last;
    self->n_latest += lv2_atom_pad_size(size);
  }
}

void
joiner_close(Joiner* joiner)
{
  if (!joiner->is_open) {
    return;
  }

  LV2_Atom_Sequence* const slice = slice_of(joiner);
  stamp_events(joiner, slice);
  memcpy(&joiner->header, slice, sizeof(*slice));
  if (joiner->n_earlier) {
    memcpy(slice, &joiner->covered, sizeof(*slice));
    joiner->whole->atom.size = BODY_SIZE + joiner->n_earlier + joiner->n_latest;
  }
  joiner->left = joiner->whole->atom;
  joiner->is_open = false;
}
