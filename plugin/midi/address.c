// SPDX-License-Identifier: ISC

#include "midi/address.h"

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
address_send(Address address, int held, int value, Writer* writer, uint32_t frame, LV2_URID type)
{
  const uint8_t msb = (uint8_t)(value / COARSE_STEP);
  const uint8_t lsb = (uint8_t)(value % COARSE_STEP);
  const LV2_Atom three = {3, type};

  switch (lv2_midi_message_type(&address.status)) {
  case LV2_MIDI_MSG_BENDER:
    writer_append(writer, frame, three, (uint8_t[]){address.status, lsb, msb});
    return value;
  case LV2_MIDI_MSG_CHANNEL_PRESSURE:
    writer_append(writer, frame, (LV2_Atom){2, type}, (uint8_t[]){address.status, msb});
    return value;
  default:
    break;
  }

  // An MSB clears the receiver's LSB, so one that has not changed would only add a glitch.
  if (!address.fine || msb != held / COARSE_STEP) {
    writer_append(writer, frame, three, (uint8_t[]){address.status, address.controller, msb});
  }

  const uint8_t low[] = {address.status, (uint8_t)(address.controller + LSB_OFFSET), lsb};
  return address.fine && writer_append(writer, frame, three, low) ? value : msb * COARSE_STEP;
}
