// SPDX-License-Identifier: ISC

// Puts events into an instance's atom inputs, for its next run. Send them in order of time.

#ifndef DEZIP_HOST_EVENTS_H
#define DEZIP_HOST_EVENTS_H

#include "host/instance.h"

#include <lv2/atom/atom.h>

#include <stdint.h>

/// A time:Position. Beats are notes of `beat_unit`, and count from 0, as do bars.
typedef struct {
  uint64_t frame;
  double speed; ///< 1 while the transport rolls, or 0
  double beats_per_minute;
  double beat;
  double bar_beat;
  uint64_t bar;
  uint32_t beats_per_bar;
  uint32_t beat_unit;
} TimePosition;

/// Returns an atom input with one of these PortFlags, the main one if it can, or NULL.
const Port*
events_find_port(const Plugin* plugin, unsigned flags);

/// `offset` counts frames from the start of the run. Does nothing if the plugin takes no MIDI.
void
events_send_midi(Instance* instance, uint32_t offset, const uint8_t* bytes, uint32_t size);

/// Sends to every port that takes a position.
void
events_send_position(Instance* instance, uint32_t offset, const TimePosition* position);

/// Sends a patch:Set, if the plugin has a port for it.
void
events_send_parameter(Instance* instance, uint32_t offset, const char* uri, const LV2_Atom* value);

/// Sets a numeric parameter, or a control input, which has its value for the whole run.
void
events_set_control(Instance* instance, uint32_t offset, const Port* port, float value);

#endif
