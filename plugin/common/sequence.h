// SPDX-License-Identifier: ISC

// Reads and writes atom sequences within their bounds, which LV2's own helpers do not check.

#ifndef DEZIP_COMMON_SEQUENCE_H
#define DEZIP_COMMON_SEQUENCE_H

#include <lv2/atom/atom.h>
#include <lv2/core/lv2.h>
#include <lv2/urid/urid.h>

#include <stdbool.h>
#include <stdint.h>

/// Bytes that a MIDI channel message takes in a sequence.
#define MESSAGE_SPACE (sizeof(LV2_Atom_Event) + 8U)

typedef struct {
  LV2_URID sequence;
  LV2_URID midi_event;
} AtomTypes;

typedef struct {
  const uint8_t* next;
  uint64_t n_left; ///< Bytes
} Reader;

typedef struct {
  LV2_Atom_Sequence* sequence;
  uint64_t room; ///< Bytes
} SequenceWriter;

/// Maps the types. Without urid:map, tells the host's log and returns false. Not real-time safe.
bool
atom_types_map(AtomTypes* types, const char* plugin_uri, const LV2_Feature* const* features);

/// Returns the bytes that an event with this body takes in a sequence, padding included.
static inline uint64_t
event_space(const LV2_Atom* body)
{
  return sizeof(LV2_Atom_Event) + ((uint64_t)body->size + 7U) / 8U * 8U;
}

/// Starts to read the events in the first `size` bytes of the body of a sequence.
Reader
reader_over(const LV2_Atom_Sequence* sequence, uint32_t size);

/// Starts to read a port. NULL, or anything but a sequence, reads as empty.
Reader
reader_open(const LV2_Atom_Sequence* port, const AtomTypes* types);

/// Returns the next event, or NULL at the end and at an event that claims to reach past the end.
const LV2_Atom_Event*
reader_next(Reader* reader);

/// Starts an empty sequence in a port, whose size the host has set to its capacity. NULL is full.
SequenceWriter
writer_open(LV2_Atom_Sequence* port, const AtomTypes* types);

/// Appends an event of `body.size` bytes of `data`, or returns false if it does not fit.
bool
writer_append(SequenceWriter* writer, int64_t frame, LV2_Atom body, const void* data);

#endif
