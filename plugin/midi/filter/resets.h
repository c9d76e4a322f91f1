// SPDX-License-Identifier: ISC

// Messages after which the receiver holds other values, or gives its values another meaning.

#ifndef DEZIP_MIDI_FILTER_RESETS_H
#define DEZIP_MIDI_FILTER_RESETS_H

#include "midi/filter/state.h"

#include <stdint.h>

/// What a reset does to one value in the receiver.
typedef enum {
  RESET_KEEPS,
  RESET_MAY_CLEAR, ///< It depends on the receiver, so the glide's goal is sent first
  RESET_CLEARS,
} ResetEffect;

/// Ends a glide and forgets its value, unless the reset keeps it.
void
reset_glide(Filter* filter, uint32_t index, ResetEffect effect);

/// Resets all values of a set of channels, and lifts their pedals.
void
reset_channels(Filter* filter, uint32_t channels, ResetEffect effect);

/// Follows Reset All Controllers, as the MIDI Association's RP-015 describes it.
void
reset_all_controllers(Filter* filter, int channel);

/// Follows a SysEx, if it resets some kind of receiver or sets its bend range.
void
reset_by_sysex(Filter* filter, const uint8_t* message, uint32_t size);

/// Sends the goals of `n` glides on each of a set of channels, and lets their next values pass.
void
reset_origins(Filter* filter, uint32_t channels, int first_index, int n);

#endif
