// SPDX-License-Identifier: ISC

// Finds the header and the tracks of a file, also where its counts and lengths are wrong.

#ifndef DEZIP_FORMATS_MIDI_CHUNKS_H
#define DEZIP_FORMATS_MIDI_CHUNKS_H

#include "formats/midi/parser.h"

enum {
  SIGNATURE_SIZE = 12, ///< Bytes that tell a MIDI file from others
};

/// Whether bytes are the start of a standard MIDI file, bare or in a RIFF file.
bool
chunks_start_as_midi(const uint8_t start[SIGNATURE_SIZE]);

/// Gives the parser all events, and the song its tracks, frame and division. Reports any fault.
bool
chunks_read(Parser* parser, Song* song);

#endif
