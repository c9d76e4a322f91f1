// SPDX-License-Identifier: ISC

// A new value of a continuous controller, of pitch bend or of either pressure.

#ifndef DEZIP_MIDI_FILTER_VALUES_H
#define DEZIP_MIDI_FILTER_VALUES_H

#include "midi/filter/state.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const uint8_t* message;
  uint32_t size;
  int channel;
  uint32_t index; ///< Of its glide
  Address address;
  int value;
} Change;

/// Describes a whole message that carries a value. Every controller has 7 bits here.
Change
change_of(const uint8_t* message, uint32_t size);

/// Whether the controls ask for it to be smoothed.
bool
change_is_selected(const Filter* filter, const Change* change);

/// A value glides if it is selected, has one to glide from, and no note needs it at once.
bool
change_may_glide(const Filter* filter, const Change* change);

/// Whether the receiver holds the value already.
bool
change_is_repeat(const Filter* filter, const Change* change);

/// Passes the message, and rests the glide at its value.
void
change_jump(Filter* filter, const Change* change);

/// Makes the value the goal. A repeat is no move, and so passes as well.
void
change_glide(Filter* filter, const Change* change);

/// Glides if it may, and otherwise jumps. Returns what that makes of it as the MSB of a pair.
PairState
change_read(Filter* filter, const Change* change);

#endif
