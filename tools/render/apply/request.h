// SPDX-License-Identifier: ISC

// What the command line asks of dezip apply.

#ifndef DEZIP_RENDER_APPLY_REQUEST_H
#define DEZIP_RENDER_APPLY_REQUEST_H

#include "formats/audio/audio_options.h"
#include "render/smoothing.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  APPLY_DEFAULT_BLOCK = 1024,
  APPLY_DEFAULT_RATE = 48000,
};

/// Each string is NULL if it was not given.
typedef struct {
  const char* input;
  const char* output;
  const char* automation;
  const char* columns;
  const char* plugin;
  const char* bundle;
  const char* preset;
  const char* midi;
  const char* side_chain;
  const char** settings; ///< Each is "name=value"
  size_t n_settings;
  SmoothingOptions options;
  AudioOptions audio;
  double bpm; ///< 0 if it was not given, as are the next two
  uint32_t rate;
  uint32_t slice;
  uint32_t block;
  double settle_ms;
  double tail_ms;
  bool has_tail;
  bool is_raw;
  bool skips_measuring;
} ApplyRequest;

#endif
