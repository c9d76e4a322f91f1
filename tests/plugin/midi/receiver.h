// SPDX-License-Identifier: ISC

// A model of what a synthesizer holds after a stream. It shares no code with the plugin.

#ifndef DEZIP_TESTS_RECEIVER_H
#define DEZIP_TESTS_RECEIVER_H

#include "session.h"

/// The ways in which real receivers differ.
typedef struct {
  bool msb_clears_lsb;
  bool obeys_sysex;     ///< Takes every SysEx of 6 bytes or more as a reset
  bool resets_the_rest; ///< Reset All Controllers clears all that RP-015 does not say to keep
  bool has_mpe;
} Dialect;

typedef struct {
  int controllers[128];
  int keys[128]; ///< Pressures
  int bend, pressure;
} ChannelValues;

typedef struct {
  Dialect dialect;
  ChannelValues channels[16];
  int master_of[16]; ///< The master of each channel's MPE zone, which may be itself; or −1
  bool is_held[16][128];
  bool is_sustained[16]; ///< The pedal holds a note
  int rpn[16][2];        ///< LSB and MSB
  bool is_registered[16];
  bool is_configured;
} Receiver;

Receiver
receiver_new(Dialect dialect);

void
receiver_take(Receiver* receiver, const Event* event);

/// Whether neither a key nor the sustain pedal holds a note.
bool
receiver_is_silent(const Receiver* receiver, int channel);

bool
receiver_is_member(const Receiver* receiver, int channel);

#endif
