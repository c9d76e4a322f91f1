// SPDX-License-Identifier: ISC

// Reads the events of one track.

#ifndef DEZIP_FORMATS_MIDI_TRACK_H
#define DEZIP_FORMATS_MIDI_TRACK_H

#include "formats/midi/parser.h"

typedef enum {
  TRACK_ENDED,   ///< At its End of Track
  TRACK_RAN_OUT, ///< At the limit, after a whole event
  TRACK_CUT,     ///< At an event that runs past the limit
  TRACK_REFUSED, ///< At a fault, which has been reported
} TrackEnd;

/// Reads from the parser's offset up to `limit` at most, and leaves it after the last whole event.
TrackEnd
track_read(Parser* parser, uint32_t limit, uint32_t* end_tick);

#endif
