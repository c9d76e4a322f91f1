// SPDX-License-Identifier: ISC

#include "midi/output/address.h"

#include <lv2/midi/midi.h>

bool
controller_is_continuous(int controller)
{
  switch (controller) {
  case LV2_MIDI_CTL_MSB_BANK:
  case LV2_MIDI_CTL_LSB_BANK:
  case LV2_MIDI_CTL_MSB_DATA_ENTRY:
  case LV2_MIDI_CTL_LSB_DATA_ENTRY:
  case LV2_MIDI_CTL_PORTAMENTO_CONTROL: // A note number
  case 88:                              // The low bits of the next note's velocity
    return false;
  default:
    return controller <= LAST_CONTROLLER &&
           !(controller >= LV2_MIDI_CTL_SUSTAIN && controller <= LV2_MIDI_CTL_HOLD2) &&
           !(controller >= LV2_MIDI_CTL_DATA_INCREMENT && controller <= LV2_MIDI_CTL_RPN_MSB);
  }
}

int
address_send(Address address, int held, int value, Outlet* outlet, Urgency urgency)
{
  const uint8_t msb = (uint8_t)(value / COARSE_STEP);
  const uint8_t lsb = (uint8_t)(value % COARSE_STEP);

  switch (lv2_midi_message_type(&address.status)) {
  case LV2_MIDI_MSG_BENDER:
    return outlet_send(outlet, (uint8_t[]){address.status, lsb, msb}, 3, urgency) ? value : held;
  case LV2_MIDI_MSG_CHANNEL_PRESSURE:
    return outlet_send(outlet, (uint8_t[]){address.status, msb}, 2, urgency) ? value : held;
  default:
    break;
  }

  // An MSB clears the receiver's LSB, so one that has not changed would only add a glitch.
  if (!address.fine || msb != held / COARSE_STEP) {
    if (!outlet_send(outlet, (uint8_t[]){address.status, address.number, msb}, 3, urgency)) {
      return held;
    }
    held = msb * COARSE_STEP;
  }

  const uint8_t low[] = {address.status, (uint8_t)(address.number + LSB_OFFSET), lsb};
  return address.fine && outlet_send(outlet, low, 3, urgency) ? value : held;
}
