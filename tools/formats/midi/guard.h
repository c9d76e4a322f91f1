// SPDX-License-Identifier: ISC

// Checks a standard MIDI file, and makes a copy that libsmf reads correctly.

#ifndef DEZIP_FORMATS_MIDI_GUARD_H
#define DEZIP_FORMATS_MIDI_GUARD_H

#include "formats/midi/song.h"

enum {
  STATUS_SYSEX = 0xF0,
  STATUS_ESCAPE = 0xF7, ///< Any bytes, or the next part of a SysEx
  STATUS_META = 0xFF,
  META_END_OF_TRACK = 0x2F,
};

/// The meta event that takes the place of every event but a channel message.
typedef struct {
  uint8_t header[4];
  uint32_t begin, data, end; ///< Offsets in the file: the event, what follows its length, its end
} StandIn;

/// Sets the song's tracks from its `file` and returns the copy, or reports a fault and returns
/// NULL.
GByteArray*
guard_song(Song* song, const char* name);

/// Appends a number of up to 28 bits in the form that delta times have.
void
append_quantity(GByteArray* bytes, uint32_t value);

/// Ends the track that has its events from offset `begin` on, and sets its chunk's length.
void
end_track(GByteArray* bytes, uint32_t begin, uint32_t delta);

#endif
