// SPDX-License-Identifier: ISC

// Writes a song's file with other events in its tracks.

#ifndef DEZIP_FORMATS_MIDI_WRITE_H
#define DEZIP_FORMATS_MIDI_WRITE_H

#include "formats/midi/song.h"

#include <stdio.h>

/// A track's events in the file's form, which takes a quarter of the memory of SongEvents.
typedef struct {
  GByteArray* bytes;
  uint32_t tick; ///< Of the last event
} EncodedTrack;

/// Returns an empty track for each of the song's.
EncodedTrack*
encoded_tracks_new(const Song* song);

void
encoded_tracks_free(EncodedTrack* tracks, const Song* song);

/// Appends an event to its track, which must have none on a later tick. Skips an EVENT_CARRIED.
void
encoded_tracks_add(EncodedTrack* tracks, const Song* song, const SongEvent* event);

/// Writes a standard MIDI file. A track ends later than the song's only to hold its events.
void
song_write(const Song* song, const EncodedTrack* tracks, FILE* stream);

#endif
