// SPDX-License-Identifier: ISC

// How a song is to be smoothed, beside the shared controls.

#ifndef DEZIP_RENDER_MIDI_OPTIONS_H
#define DEZIP_RENDER_MIDI_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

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

#endif
