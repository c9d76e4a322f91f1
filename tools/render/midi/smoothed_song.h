// SPDX-License-Identifier: ISC

// Plays a song through urn:dezip:midi, and puts what comes out on the song's tracks and ticks.

#ifndef DEZIP_RENDER_MIDI_SMOOTHED_SONG_H
#define DEZIP_RENDER_MIDI_SMOOTHED_SONG_H

#include "formats/midi/song.h"
#include "formats/midi/write.h"
#include "render/midi/options.h"
#include "render/midi/routing.h"
#include "render/smoothing.h"

typedef struct {
  const Song* song;
  const Plugin* plugin;
  Smoothing smoothing;
  const MidiOptions* options;
  double rate;
  Route* routes;        ///< By track
  EncodedTrack* events; ///< By track
  GHashTable* smoothed; ///< The value_id() of everything that had a message replaced
  GHashTable* pairs;    ///< The value_id() of each controller that the song shows to have 14 bits
} SmoothedSong;

typedef void (*EventSink)(void* state, const SongEvent* event);

/// Reports any fault. Clear it afterwards in either case.
bool
smoothed_song_init(SmoothedSong* result,
                   const Song* song,
                   const Plugin* plugin,
                   const Smoothing* smoothing,
                   const MidiOptions* options,
                   double rate);

void
smoothed_song_clear(SmoothedSong* result);

/// Plays the song again, and gives `sink` the result's events group by group. Reports any fault.
bool
smoothed_song_replay(const SmoothedSong* result, EventSink sink, void* state);

/** Returns a number for the value that an event sets, or 0 if it sets none.

    It is group << 16 | status << 8 | the key or controller, which for a pair is its MSB. */
uint32_t
value_id(const SmoothedSong* result, const SongEvent* event);

/// Whether a value_id() is that of a 14-bit pair of controllers.
bool
value_is_pair(const SmoothedSong* result, uint32_t id);

#endif
