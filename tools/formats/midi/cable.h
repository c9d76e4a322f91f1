// SPDX-License-Identifier: ISC

/* Makes whole messages of a track's SysEx and escape events, as a receiver on a cable would.

   One such event may hold part of a message, or several. */

#ifndef DEZIP_FORMATS_MIDI_CABLE_H
#define DEZIP_FORMATS_MIDI_CABLE_H

#include "formats/midi/parser.h"

typedef struct {
  GByteArray* message;    ///< The bytes so far of one that is not whole
  uint8_t running_status; ///< Or 0
} Cable;

/// Returns the bytes in a message with this status, or 0 for SysEx and for an undefined one.
uint32_t
message_size(uint8_t status);

/** Adds the messages that an event's `data` completes to the parser, at `place`.

    `status` is the event's. Returns false if any bytes belong to no message, and are left out. */
bool
cable_read(Cable* cable,
           Parser* parser,
           SongEvent place,
           uint8_t status,
           const uint8_t* data,
           uint32_t size);

#endif
