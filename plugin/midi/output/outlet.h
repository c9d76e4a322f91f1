// SPDX-License-Identifier: ISC

/* A plugin's MIDI output, when the host's buffer may be short. All is real-time safe.

   Events that must arrive get the room first, and wait for a later block if there is none: a late
   note-off beats a lost one. The steps of a glide get what is left. */

#ifndef DEZIP_MIDI_OUTPUT_OUTLET_H
#define DEZIP_MIDI_OUTPUT_OUTLET_H

#include "common/sequence.h"

#include <lv2/atom/atom.h>

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  SEND_IF_ROOM, ///< A step of a glide, which a later step can replace
  SEND_OR_QUEUE,
} Urgency;

typedef struct {
  AtomTypes types;
  SequenceWriter writer;
  bool is_connected;
  uint32_t frame;    ///< In this block, for the events that are sent next
  uint64_t reserved; ///< Bytes that SEND_IF_ROOM leaves free
  uint8_t* queue;    ///< Atoms that wait, each in the space that its event takes; may be NULL
  uint64_t queue_capacity, queue_size; ///< Bytes
} Outlet;

/** Starts a block, with the waiting events that fit on frame 0.

    It drops a long event that cannot fit even in the empty port, and would block all the rest. */
void
outlet_open(Outlet* outlet, LV2_Atom_Sequence* port);

/// Whether a short message can be sent with SEND_IF_ROOM. It may not overtake events that wait.
static inline bool
outlet_has_room(const Outlet* outlet)
{
  return !outlet->queue_size && outlet->writer.room >= outlet->reserved + MESSAGE_SPACE;
}

/// Writes an atom of any type, or queues it. Returns false if it is lost.
bool
outlet_pass(Outlet* outlet, LV2_Atom atom, const void* body);

/// Sends a MIDI message of up to three bytes. Returns false if it is not sent or queued.
static inline bool
outlet_send(Outlet* outlet, const uint8_t* message, uint32_t size, Urgency urgency)
{
  return (urgency == SEND_OR_QUEUE || outlet_has_room(outlet)) &&
         outlet_pass(outlet, (LV2_Atom){size, outlet->types.midi_event}, message);
}

#endif
