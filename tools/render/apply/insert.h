// SPDX-License-Identifier: ISC

// As many instances of an effect as a file's channels need, wired to interleaved audio.

#ifndef DEZIP_RENDER_APPLY_INSERT_H
#define DEZIP_RENDER_APPLY_INSERT_H

#include "host/instance.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Joins one instance's audio port to a channel of the file.
typedef struct {
  float* samples;
  uint32_t channel;
} Pin;

typedef struct {
  Instance** instances;
  size_t n_instances;
  uint32_t n_channels;
  Pin* inputs;
  size_t n_inputs;
  Pin* outputs;
  size_t n_outputs;
  bool is_folded;       ///< Each pair of outputs is averaged into one channel
  const float* latency; ///< The first instance's port, or NULL
} Insert;

/// Reports why the effect does not fit, if so. Clear the insert in either case.
bool
insert_init(Insert* insert, const Plugin* effect, uint32_t n_channels, RunLimits limits);

void
insert_clear(Insert* insert);

/// Sets a control of every instance.
void
insert_set(const Insert* insert, uint32_t port, float value);

/// Runs every instance, in place.
void
insert_run(const Insert* insert, float* frames, uint32_t n_frames);

/// Returns the latency that the effect reported in its last run, in frames.
uint32_t
insert_latency(const Insert* insert);

#endif
