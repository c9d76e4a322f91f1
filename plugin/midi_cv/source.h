// SPDX-License-Identifier: ISC

// Picks one controller, pitch bend or pressure out of a MIDI stream. All is real-time safe.

#ifndef DEZIP_PLUGIN_MIDI_CV_SOURCE_H
#define DEZIP_PLUGIN_MIDI_CV_SOURCE_H

#include <stdbool.h>
#include <stdint.h>

/// The values of the port `message`.
typedef enum {
  SOURCE_CONTROLLER,
  SOURCE_FINE_CONTROLLER,
  SOURCE_BEND,
  SOURCE_PRESSURE,
} SourceKind;

/** The two halves of a 14-bit value may come in either order, and on a cable 1 ms apart. Either
    alone would be a false goal, so the first waits a moment for the second. */
typedef struct {
  SourceKind kind;
  int channel; ///< From 1, or 0 for any
  int controller;
  uint32_t pair_frames; ///< How long a half waits

  double share;     ///< The last whole value, from 0 to 1; NaN before the first
  int msb, lsb;     ///< Of a 14-bit controller
  bool msb_waits;   ///< Which half is waiting,
  uint32_t n_to_go; ///< and for how many more frames; 0 if neither is
} Source;

Source
source_new(double rate);

/// Chooses what to listen to. The value stands until that sends one.
void
source_select(Source* self, SourceKind kind, int channel, int controller);

/// Takes any MIDI message, whole or not.
void
source_receive(Source* self, const uint8_t* message, uint32_t size);

/// Lets up to `limit` frames pass, but none after the value changes. Returns how many passed.
uint32_t
source_wait(Source* self, uint32_t limit);

/// From 0 to 1. Before the first message it is 0, or ½ for pitch bend.
double
source_share(const Source* self);

#endif
