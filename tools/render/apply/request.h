// SPDX-License-Identifier: ISC

// What the command line asks of dezip apply.

#ifndef DEZIP_RENDER_APPLY_REQUEST_H
#define DEZIP_RENDER_APPLY_REQUEST_H

#include "render/smoothing.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Each string is NULL if it was not given.
typedef struct {
  const char* input;
  const char* output;
  const char* automation;
  const char* plugin;
  const char* preset;
  const char* columns;
  const char** settings; ///< Each is "name=value"
  size_t n_settings;
  SmoothingOptions options;
  double tail_ms;
  uint32_t block;
  uint32_t slice;
  bool is_raw;
} ApplyRequest;

#endif
