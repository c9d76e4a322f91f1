// SPDX-License-Identifier: ISC

// Decides what becomes of each incoming message. It is small, so a copy can look ahead.

#ifndef DEZIP_MIDI_DECODER_H
#define DEZIP_MIDI_DECODER_H

#include "midi/address.h"

#include <stdbool.h>
#include <stdint.h>

/// Each channel has a glide for every controller, and two of the mode messages' numbers to spare.
enum {
  INDEX_BEND = LAST_CONTROLLER + 1,
  INDEX_PRESSURE,
  GLIDES_PER_CHANNEL = 128,
  N_GLIDES = N_CHANNELS * GLIDES_PER_CHANNEL,
};

/// The glides that Reset All Controllers resets, after the MIDI Association's RP-015.
enum {
  N_RESET_GLIDES = 6,
};

extern const uint8_t reset_indices[N_RESET_GLIDES];

typedef struct {
  int channel;    ///< 1 to 16, or 0 for all
  int controller; ///< 0 for all
  bool controllers, bend, pressure;
  bool fine; ///< Controllers come in MSB/LSB pairs
} Selection;

typedef struct {
  Selection selection;
  uint64_t known[N_GLIDES / 64]; ///< A bit for each glide that has had a value
  uint32_t whole[N_CHANNELS];    ///< A bit for each pair whose first value can no longer get an LSB
} Decoder;

/// Every kind but ACTION_GLIDE passes the message on.
typedef enum {
  ACTION_NONE,
  ACTION_GLIDE,         ///< The value is the glide's new goal
  ACTION_JUMP,          ///< The value is where the glide now is
  ACTION_RESET_CHANNEL, ///< The `reset_indices`, counted from `index`, stop
  ACTION_RESET_ALL,     ///< All glides stop
} ActionKind;

typedef struct {
  ActionKind kind;
  uint32_t index;
  int value;
  bool is_lsb; ///< The value lacks its MSB, which is that of the glide's goal
  Address address;
} Action;

/// Reads one MIDI message. A malformed one gives ACTION_NONE.
Action
decoder_read(Decoder* decoder, const uint8_t* message, uint32_t size);

#endif
