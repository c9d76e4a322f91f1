// SPDX-License-Identifier: ISC

// An instance of urn:dezip:midi with an output that never runs out of room.

#ifndef DEZIP_RENDER_MIDI_RUNNER_H
#define DEZIP_RENDER_MIDI_RUNNER_H

#include "render/midi/options.h"
#include "render/smoothing.h"

#include <lv2/atom/atom.h>

enum {
  MAX_GIVEN_SIZE = 32, ///< Bytes of a message that the plugin gets: enough to know a reset
};

typedef struct {
  Instance* instance;
  LV2_URID midi_event;
  uint32_t in_port;
  LV2_Atom_Sequence* out;
  uint64_t frame;      ///< Frames that it has run
  uint64_t rest_frame; ///< By when every glide has arrived
  uint64_t n_to_rest;  ///< Frames that the slowest glide can take
  uint32_t block;      ///< Frames whose output is sure to fit
} MidiRunner;

/// Reports any fault, and then leaves nothing to clear.
bool
midi_runner_init(MidiRunner* runner,
                 const Plugin* plugin,
                 const Smoothing* smoothing,
                 const MidiOptions* options,
                 double rate);

void
midi_runner_clear(MidiRunner* runner);

/// Gives it a message, and lets no time pass. `out` has the message if it passed, and any others.
void
midi_runner_give(MidiRunner* runner, const uint8_t* message, uint32_t size);

/// Runs one block toward a later frame. `out` has the steps of the glides.
void
midi_runner_run(MidiRunner* runner, uint64_t frame);

#endif
