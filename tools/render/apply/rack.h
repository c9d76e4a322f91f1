// SPDX-License-Identifier: ISC

// As many instances of an effect as a file's channels need, wired to interleaved audio.

#ifndef DEZIP_RENDER_APPLY_RACK_H
#define DEZIP_RENDER_APPLY_RACK_H

#include "host/instance.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Joins one instance's audio port to a channel of the file.
typedef struct {
  float* samples;
  uint32_t channel;
} Wire;

typedef struct {
  Instance** instances;
  size_t n_instances;
  uint32_t n_channels;
  Wire* inputs;
  size_t n_inputs;
  Wire* outputs;
  size_t n_outputs;
  bool is_folded;       ///< Each pair of outputs is averaged into one channel
  const float* latency; ///< The first instance's port, or NULL
} Rack;

/// Reports why the effect does not fit, if so. Clear the rack in either case.
bool
rack_init(Rack* rack, const Plugin* effect, uint32_t n_channels, RunLimits limits);

void
rack_clear(Rack* rack);

/// Sets a control of every instance.
void
rack_set(const Rack* rack, uint32_t port, float value);

/// Runs every instance, in place.
void
rack_run(const Rack* rack, float* frames, uint32_t n_frames);

/// Returns the latency that the effect reported in its last run, in frames.
uint32_t
rack_latency(const Rack* rack);

#endif
