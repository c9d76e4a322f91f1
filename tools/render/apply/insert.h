// SPDX-License-Identifier: ISC

// As many instances of a plugin as a file's channels need, connected to interleaved audio.

#ifndef DEZIP_RENDER_APPLY_INSERT_H
#define DEZIP_RENDER_APPLY_INSERT_H

#include "host/instance.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Joins one instance's audio port to a channel of a file.
typedef struct {
  float* samples;
  uint32_t channel;
  uint32_t n_mixed; ///< For a side chain: it hears the mean of this many channels from `channel`
} Pin;

typedef struct {
  uint32_t n_main;
  uint32_t n_side;    ///< Of the side chain, or 0
  bool is_instrument; ///< There is no input, and a channel for each of the plugin's outputs
} ChannelCounts;

typedef struct {
  Instance** instances;
  size_t n_instances;
  ChannelCounts channels;
  Pin *inputs, *side_inputs, *outputs;
  size_t n_inputs, n_side_inputs, n_outputs;
  bool is_folded;       ///< Each pair of outputs is averaged into one channel
  const float* latency; ///< The first instance's port, or NULL
} Insert;

/// Counts the audio inputs or outputs that are no side chain.
uint32_t
count_main_audio(const Plugin* plugin, bool inputs);

/// Reports why the plugin does not fit these channels, if so.
bool
insert_fits(const Plugin* plugin, ChannelCounts channels);

/// Reports why the plugin does not fit or start, if so. Clear the insert in either case.
bool
insert_init(Insert* insert, const Plugin* plugin, ChannelCounts channels, RunLimits limits);

/// May be called again.
void
insert_clear(Insert* insert);

/// Sets a control or a numeric parameter of every instance.
void
insert_set(const Insert* insert, uint32_t port, float value);

/// Runs every instance on what its inputs hold, which is silence until the first insert_run().
void
insert_idle(const Insert* insert, const Block* block);

/// Runs every instance on `frames`, in place. `side_frames` is not read if there is no side chain.
void
insert_run(const Insert* insert, float* frames, const float* side_frames, const Block* block);

/// Returns the latency that the plugin reported in its last run, in frames.
uint32_t
insert_latency(const Insert* insert);

#endif
