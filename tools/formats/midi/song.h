// SPDX-License-Identifier: ISC

// A standard MIDI file in memory: the events of all its tracks in order, and its tempo map.

#ifndef DEZIP_FORMATS_MIDI_SONG_H
#define DEZIP_FORMATS_MIDI_SONG_H

#include <glib.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
  EVENT_CHANNEL, ///< A channel message, which the file stores as a receiver gets it
  EVENT_CARRIED, ///< A whole message that the next EVENT_STORED completes; it is not written
  EVENT_STORED,  ///< A meta event, SysEx or escape in the file's form, which no receiver gets
  EVENT_PART,    ///< The same, but it leaves a message unfinished
} EventKind;

/// It takes 16 bytes, since a file may have millions. song_bytes() gives its content.
typedef struct {
  uint32_t tick;
  uint16_t track;  ///< From 0
  uint16_t device; ///< Numbers the port and device name that its track has chosen, from 0
  uint32_t size : 30;
  uint32_t kind : 2; ///< An EventKind
  union {
    uint8_t bytes[4]; ///< If they fit
    uint32_t offset;  ///< Otherwise, in the song's `pool`
  };
} SongEvent;

/// A stretch of a song with one tempo and one metre. It lasts until the next.
typedef struct {
  double seconds; ///< Of its start, as are the next three
  uint32_t tick;
  double beats; ///< Beats gone by, each of the metre that it fell in
  double bars;  ///< Bars gone by; a change of metre starts a new bar
  double quarters_per_minute;
  int beats_per_bar; ///< 6 in 6/8
  int beat_unit;     ///< 8 in 6/8
} SongTempo;

typedef struct {
  uint32_t end_tick;
  uint32_t n_before; ///< Bytes of the song's `frame` that come before this track
} SongTrack;

typedef struct {
  SongEvent* events; ///< All but the tracks' ends, by time, then by track, then as in the track
  size_t n_events;
  SongTempo* tempos; ///< By time; the first starts at 0
  size_t n_tempos;
  SongTrack* tracks;
  size_t n_tracks;
  uint32_t end_tick; ///< Of the longest track
  double seconds;    ///< To `end_tick`
  int ticks_per_quarter;
  GByteArray* pool;     ///< The bytes of long events
  GByteArray* frame;    ///< The file without its tracks: the header, other chunks and padding
  bool has_riff_extras; ///< It came in a RIFF file with other chunks, which are not kept
} Song;

/// Whether a file has the name of a MIDI file, or is a regular file that starts as one.
bool
song_is_midi(const char* path);

/** Reads a file, or standard input for "-", and warns of the damage that it mends.

    After a fault, which it reports, nothing needs clearing. */
bool
song_load(Song* song, const char* path);

void
song_clear(Song* song);

static inline const uint8_t*
song_bytes(const Song* song, const SongEvent* event)
{
  return event->size <= sizeof(event->bytes) ? event->bytes : song->pool->data + event->offset;
}

/// Whether an event is a whole message for a receiver, with its status byte.
static inline bool
event_is_message(const SongEvent* event)
{
  return event->kind == EVENT_CHANNEL || event->kind == EVENT_CARRIED;
}

/// Returns the stretch that holds a time.
const SongTempo*
song_tempo_at(const Song* song, double seconds);

/// Returns the ticks that have gone by at a time, with their fraction.
double
song_ticks_at(const Song* song, double seconds);

double
song_seconds_at(const Song* song, uint32_t tick);

#endif
