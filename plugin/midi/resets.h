// SPDX-License-Identifier: ISC

// The messages that reset a receiver, and what they reset.

#ifndef DEZIP_MIDI_RESETS_H
#define DEZIP_MIDI_RESETS_H

#include <stdbool.h>
#include <stdint.h>

/// What a reset does to one value in the receiver.
typedef enum {
  RESET_KEEPS,
  RESET_MAY_CLEAR, ///< It depends on the receiver
  RESET_CLEARS,
} ResetEffect;

/// Whether a SysEx resets some kind of receiver, with any device number.
bool
sysex_is_reset(const uint8_t* message, uint32_t size);

/// Returns what Reset All Controllers does to a controller, after the MIDI Association's RP-015.
ResetEffect
reset_effect_on(int controller);

#endif
