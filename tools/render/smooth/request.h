// SPDX-License-Identifier: ISC

// What the command line asks of dezip smooth.

#ifndef DEZIP_RENDER_SMOOTH_REQUEST_H
#define DEZIP_RENDER_SMOOTH_REQUEST_H

#include "render/midi/smoothed_song.h"
#include "render/smoothing.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  FORMAT_CSV,
  FORMAT_SVG,
  FORMAT_WAV,
  FORMAT_MIDI,
} Format;

typedef struct {
  const char* input;
  const char* output;
  Format format;
  SmoothingOptions options;
  size_t n_resets;
  uint32_t rate;
  uint32_t block;
  bool shows_moving;
  bool is_midi; ///< Whether the input is
  MidiOptions midi;
  const char* midi_option; ///< The name of one that was given, or NULL
} SmoothRequest;

#endif
