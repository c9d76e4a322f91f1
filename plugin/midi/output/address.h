// SPDX-License-Identifier: ISC

/* Where a MIDI value goes, and the messages that carry it.

   Values have 14 bits everywhere. A 7-bit one is held as its MSB, a multiple of COARSE_STEP, so
   that a controller can change width in mid-move without a jump. */

#ifndef DEZIP_MIDI_OUTPUT_ADDRESS_H
#define DEZIP_MIDI_OUTPUT_ADDRESS_H

#include "midi/output/outlet.h"

#include <stdbool.h>
#include <stdint.h>

enum {
  COARSE_STEP = 128,
  NO_VALUE = -COARSE_STEP, ///< Differs from every value in its MSB
  LSB_OFFSET = 32,         ///< Controllers below this have their LSB this much higher
  LAST_CONTROLLER = 119,   ///< The numbers above are channel mode messages
  MPE_TIMBRE = 74,         ///< The controller that each MPE note has, beside bend and pressure
  MPE_LOW_BITS = 87,       ///< In MPE+, the controller that holds the low bits of the next value
  N_CHANNELS = 16,
  ALL_CHANNELS = 0xFFFF, ///< A set of channels has bit 0 for channel 1
  N_KEYS = 128,
};

typedef struct {
  uint8_t status; ///< Control change, pitch bend or either pressure, with the channel
  uint8_t number; ///< The controller, which for a pair is its MSB, or the key; otherwise 0
  bool fine;      ///< Has 14 bits: a pair of controllers, or pitch bend
} Address;

static inline bool
has_channel(uint32_t channels, int channel)
{
  return channels >> channel & 1U;
}

/// Whether the values between two values of a controller mean anything.
bool
controller_is_continuous(int controller);

/// Returns the highest value.
static inline int
address_top(Address address)
{
  return 127 * COARSE_STEP + (address.fine ? 127 : 0);
}

/// Returns the nearest value that can be sent, to a `value` from 0 to address_top().
static inline int
address_round(Address address, double value)
{
  return address.fine ? (int)(value + 0.5) : (int)(value / COARSE_STEP + 0.5) * COARSE_STEP;
}

/** Sends what takes a receiver from `held` to `value`, and returns what it then holds.

    That falls short of `value` if `outlet` does not take all. */
int
address_send(Address address, int held, int value, Outlet* outlet, Urgency urgency);

#endif
