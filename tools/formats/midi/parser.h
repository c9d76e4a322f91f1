// SPDX-License-Identifier: ISC

// The state that the readers of chunks, tracks and messages share while they parse one file.

#ifndef DEZIP_FORMATS_MIDI_PARSER_H
#define DEZIP_FORMATS_MIDI_PARSER_H

#include "formats/midi/song.h"
#include "support/report.h"

enum {
  STATUS_SYSEX = 0xF0,
  STATUS_ESCAPE = 0xF7, ///< In a file, any bytes or the next part of a SysEx; on a cable, its end
  STATUS_META = 0xFF,
  META_DEVICE_NAME = 0x09,
  META_PORT = 0x21,
  META_END_OF_TRACK = 0x2F,
  META_TEMPO = 0x51,
  META_METRE = 0x58,
};

typedef struct {
  const char* name; ///< For messages
  const uint8_t* file;
  uint32_t size;
  uint32_t at;  ///< The offset of the next byte to read
  size_t track; ///< The one being read, from 1; 0 between tracks
  size_t n_warnings;
  GArray* events;      ///< SongEvents, track after track
  GByteArray* pool;    ///< The song's
  GHashTable* devices; ///< From "PORT NAME" to the device's number
} Parser;

/// Reports damage that has been mended at an offset. After a few, it only counts them.
PRINTF_LIKE(3)
void
parser_warn(Parser* parser, uint32_t offset, const char* format, ...);

/// Says how many warnings were only counted.
void
parser_end_warnings(const Parser* parser);

/// Reports a fault at an offset in the present track, and returns false.
bool
parser_fail(const Parser* parser, uint32_t offset, const char* fault);

/// Adds an event with the tick, track and device of `place`.
void
parser_add(Parser* parser, SongEvent place, EventKind kind, const uint8_t* bytes, uint32_t size);

#endif
