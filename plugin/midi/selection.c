// SPDX-License-Identifier: ISC

#include "midi/selection.h"

#include <lv2/midi/midi.h>

void
selection_exclude(Selection* selection, int from, int to)
{
  const int first = to && to < from ? to : from;
  const int last = to > from ? to : from;
  for (int controller = first; controller <= last; ++controller) {
    selection->is_excluded[controller] = true;
  }
}

static bool
has_controller(const Selection* selection, Address address, bool is_member)
{
  // Either half of a pair stands for both.
  const int number = address.number;
  const int other = address.fine ? number + LSB_OFFSET : number;
  if (selection->is_excluded[number] || selection->is_excluded[other]) {
    return false;
  }
  if (is_member && number == MPE_TIMBRE) {
    return true;
  }

  const bool is_button =
    number >= LV2_MIDI_CTL_GENERAL_PURPOSE5 && number <= LV2_MIDI_CTL_GENERAL_PURPOSE8;
  const bool is_named = selection->controller == number || selection->controller == other;
  return selection->controllers && (selection->controller ? is_named : !is_button);
}

bool
selection_has(const Selection* selection, Address address, bool is_member)
{
  if (selection->channel && selection->channel != address.status % N_CHANNELS + 1) {
    return false;
  }

  switch (lv2_midi_message_type(&address.status)) {
  case LV2_MIDI_MSG_BENDER:
    return selection->bend || is_member;
  case LV2_MIDI_MSG_CHANNEL_PRESSURE:
    return selection->pressure || is_member;
  case LV2_MIDI_MSG_NOTE_PRESSURE:
    return selection->key_pressure;
  default:
    return has_controller(selection, address, is_member);
  }
}
