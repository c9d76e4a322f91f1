// SPDX-License-Identifier: ISC

#include "engine/events.h"

#include <stddef.h>
#include <string.h>

enum {
  BODY_SIZE = sizeof(LV2_Atom_Sequence_Body),
};

bool
splitter_begin(Splitter* splitter, const LV2_Atom_Sequence* whole)
{
  splitter->rest = reader_over(whole, whole->atom.size);
  splitter->part->atom.type = whole->atom.type;
  splitter->part->body = whole->atom.size < BODY_SIZE ? (LV2_Atom_Sequence_Body){0} : whole->body;
  return whole->atom.size <= splitter->capacity - splitter->reserve;
}

SequenceWriter
splitter_open(Splitter* splitter)
{
  splitter->part->atom.size = BODY_SIZE;
  return (SequenceWriter){splitter->part, splitter->capacity - BODY_SIZE};
}

const LV2_Atom_Event*
splitter_next(Splitter* splitter, FrameSpan span, int64_t* frame)
{
  Reader ahead = splitter->rest;
  const LV2_Atom_Event* const event = reader_next(&ahead);
  if (!event || event->time.frames > span.last) {
    return NULL;
  }

  splitter->rest = ahead;
  *frame = event->time.frames > span.first ? event->time.frames - span.first : 0;
  return event;
}

LV2_Atom_Sequence*
splitter_take(Splitter* splitter, FrameSpan span)
{
  SequenceWriter writer = splitter_open(splitter);
  int64_t frame = 0;
  for (const LV2_Atom_Event* event = NULL; (event = splitter_next(splitter, span, &frame));) {
    writer_append(&writer, frame, event->body, event + 1);
  }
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
  const uint32_t n_used = joiner->n_earlier + joiner->n_latest;
  return !n_used || BODY_SIZE + n_used < joiner->offered.size / 2;
}

/// A buffer may be too small even for the header of an empty sequence.
static size_t
header_size(const Joiner* self)
{
  return self->offered.size ? sizeof(LV2_Atom_Sequence) : sizeof(LV2_Atom);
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
  memcpy(&self->covered, slice, header_size(self));
  memcpy(slice, &self->header, header_size(self));
  self->is_open = true;
  return slice;
}

LV2_Atom_Sequence*
joiner_open(Joiner* joiner, FrameSpan span)
{
  joiner->n_earlier += joiner->n_latest;
  joiner->n_latest = 0;
  joiner->span = span;
  memcpy(&joiner->header, joiner->whole, header_size(joiner));
  joiner->header.atom = (LV2_Atom){joiner->offered.size - joiner->n_earlier, joiner->offered.type};
  return cover(joiner);
}

LV2_Atom_Sequence*
joiner_reopen(Joiner* joiner)
{
  return memcmp(&joiner->whole->atom, &joiner->left, sizeof(LV2_Atom)) ? joiner->whole
                                                                       : cover(joiner);
}

static bool
is_untouched(const Joiner* self)
{
  const LV2_Atom* const atom = &slice_of(self)->atom;
  return atom->size == self->offered.size - self->n_earlier && atom->type == self->offered.type;
}

LV2_Atom_Sequence*
joiner_written(const Joiner* joiner)
{
  LV2_Atom_Sequence* const slice = slice_of(joiner);
  return is_untouched(joiner) || slice->atom.size > joiner->offered.size - joiner->n_earlier
           ? NULL
           : slice;
}

/// Gives the slice's new events their times in the block.
static void
stamp_events(Joiner* self, LV2_Atom_Sequence* slice)
{
  const uint32_t room = self->offered.size - self->n_earlier;
  const uint32_t size = slice->atom.size < room ? slice->atom.size : room;
  if (is_untouched(self) || size < BODY_SIZE + self->n_latest) {
    return;
  }

  const FrameSpan span = self->span;
  uint8_t* const events = (uint8_t*)(slice + 1);
  Reader reader = {events + self->n_latest, size - BODY_SIZE - self->n_latest};
  while (reader_next(&reader)) {
    LV2_Atom_Event* const event = (void*)(events + self->n_latest);
    const int64_t frame = event->time.frames > 0 ? event->time.frames : 0;
    event->time.frames = frame < span.last - span.first ? span.first + frame : span.last;
    self->n_latest += (uint32_t)event_space(&event->body);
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
  memcpy(&joiner->header, slice, header_size(joiner));
  if (joiner->n_earlier) {
    memcpy(slice, &joiner->covered, sizeof(*slice));
    joiner->whole->atom.size = BODY_SIZE + joiner->n_earlier + joiner->n_latest;
  }
  joiner->left = joiner->whole->atom;
  joiner->is_open = false;
}
