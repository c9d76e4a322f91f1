// SPDX-License-Identifier: ISC

/* Plays a song through urn:dezip:midi, and puts what comes out on the song's tracks and ticks.

   A *device* is what one instance of the plugin stands before: the tracks that name one port, or
   with `separate_tracks` one track. */

#ifndef DEZIP_RENDER_MIDI_SMOOTHED_SONG_H
#define DEZIP_RENDER_MIDI_SMOOTHED_SONG_H

#include "formats/midi/song.h"
#include "render/smoothing.h"

#define MIDI_URI "urn:dezip:midi"

enum {
  N_EXCLUDED_RANGES = 4,
};

/// The plugin's own controls, and how to take the tracks.
typedef struct {
  double interval_ms;
  uint32_t channel, controller;
  bool controllers, bend, pressure, key_pressure, mpe, fine, lsb_first;
  uint32_t excluded[N_EXCLUDED_RANGES][2];
  bool separate_tracks;
} MidiOptions;

typedef struct {
  const Song* song;
  const MidiOptions* options;
  GArray* events;         ///< SongEvents, in order within each device
  GStringChunk* messages; ///< Holds the bytes of those that the plugin made
  GHashTable* smoothed;   ///< The value_id() of everything that had a message replaced
  int* devices;           ///< By track, or −1 for a track that is not played
} SmoothedSong;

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

/** Returns a number for the value in a device that an event sets, or 0 if it sets none.

    It is device << 16 | status << 8 | the key or controller, which for a pair is its MSB. */
uint32_t
value_id(const SmoothedSong* result, const SongEvent* event);

#endif
