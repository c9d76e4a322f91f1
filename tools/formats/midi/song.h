// SPDX-License-Identifier: ISC

// A standard MIDI file in memory: the events of all its tracks in order, and its tempo map.

#ifndef DEZIP_FORMATS_MIDI_SONG_H
#define DEZIP_FORMATS_MIDI_SONG_H

#include <glib.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
  double seconds; ///< From the start, through every change of tempo
  uint32_t tick;
  uint16_t track; ///< From 0
  uint16_t port;  ///< The output that its track has named, each of which has its own 16 channels
  const uint8_t* bytes; ///< The whole message as a receiver gets it, with its status byte
  uint32_t size;        ///< 0 for what no receiver gets, such as a meta event
  uint32_t stored_size;
  const uint8_t* stored; ///< What follows its delta time in a file
} SongEvent;

/// A stretch of a song with one tempo and one metre. It lasts until the next.
typedef struct {
  double seconds; ///< Of its start, as are the next three
  uint32_t tick;
  double quarters; ///< Quarter notes gone by
  double bars;     ///< Bars gone by; a change of metre starts a new bar
  double quarters_per_minute;
  int beats_per_bar; ///< 6 in 6/8
  int beat_unit;     ///< 8 in 6/8
} SongTempo;

typedef struct {
  uint32_t begin, end; ///< Where its events lie in the file
  uint32_t end_tick;
  uint16_t port;  ///< The last that it names
  GString* sysex; ///< Only while it is read: the parts so far of a SysEx that is not whole
} SongTrack;

typedef struct {
  SongEvent* events; ///< All but the tracks' ends, by time, then by track, then as in the track
  size_t n_events;
  SongTempo* tempos; ///< By time; the first starts at 0
  size_t n_tempos;
  SongTrack* tracks;
  size_t n_tracks;
  double seconds; ///< To the end of the longest track
  int ticks_per_quarter;
  GByteArray* file;
  GStringChunk* messages; ///< Holds the events' bytes
} Song;

/// Whether a file has the name of a MIDI file, or is a regular file that starts as one.
bool
song_is_midi(const char* path);

/// Reads a file, or standard input for "-". After a fault, which it reports, nothing needs
/// clearing.
bool
song_load(Song* song, const char* path);

void
song_clear(Song* song);

/// Returns the stretch that holds a time.
const SongTempo*
song_tempo_at(const Song* song, double seconds);

/// Returns the ticks that have gone by at a time, with their fraction.
double
song_ticks_at(const Song* song, double seconds);

double
song_seconds_at(const Song* song, uint32_t tick);

/** Writes the song's file with other events in its tracks. It sorts the array of SongEvent.

    Events on one tick of a track keep their order. A track ends later only to hold its events. */
void
song_write(const Song* song, GArray* events, FILE* stream);

#endif
