// SPDX-License-Identifier: ISC

// Decides what becomes of each incoming message. It is small, so a copy can look ahead.

#ifndef DEZIP_MIDI_DECODER_H
#define DEZIP_MIDI_DECODER_H

#include "midi/address.h"

#include <stdbool.h>
#include <stdint.h>

/// Each channel has a lane for every controller, and two of the mode messages' numbers to spare.
enum {
  LANE_BEND = LAST_CONTROLLER + 1,
  LANE_PRESSURE,
  LANES_PER_CHANNEL = 128,
  N_LANES = N_CHANNELS * LANES_PER_CHANNEL,
};

/// The lanes that Reset All Controllers resets, after the MIDI Association's RP-015.
enum {
  N_RESET_LANES = 6,
};

extern const uint8_t reset_lanes[N_RESET_LANES];

typedef struct {
  int channel;    ///< 1 to 16, or 0 for all
  int controller; ///< 0 for all
  bool controllers, bend, pressure;
  bool fine; ///< Controllers come in MSB/LSB pairs
} Selection;

typedef struct {
  Selection selection;
  uint64_t known[N_LANES / 64]; ///< A bit for each lane that has had a value
  uint32_t whole[N_CHANNELS];   ///< A bit for each pair whose first value can no longer get an LSB
} Decoder;

/// Every kind but ACTION_GLIDE passes the message on.
typedef enum {
  ACTION_NONE,
  ACTION_GLIDE,         ///< The value is the lane's new goal
  ACTION_JUMP,          ///< The value is where the lane now is
  ACTION_RESET_CHANNEL, ///< The `reset_lanes`, counted from `lane`, stop
  ACTION_RESET_ALL,     ///< All lanes stop
} ActionKind;

typedef struct {
  ActionKind kind;
  uint32_t lane;
  int value;
  bool is_lsb; ///< The value lacks its MSB, which is that of the lane's goal
  Address address;
} Action;

/// Reads one MIDI message. A malformed one gives ACTION_NONE.
Action
decoder_read(Decoder* decoder, const uint8_t* message, uint32_t size);

#endif
