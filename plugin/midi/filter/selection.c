// SPDX-License-Identifier: ISC

#include "midi/filter/selection.h"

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
has_controller(const Selection* selection, Address address, MpeRole role)
{
  // Either half of a pair stands for both.
  const int number = address.number;
  const int other = address.fine ? number + LSB_OFFSET : number;
  if (selection->is_excluded[number] || selection->is_excluded[other]) {
    return false;
  }
  if (role == MPE_MEMBER && selection->mpe && number == MPE_TIMBRE) {
    return true;
  }

  const bool is_button =
    number >= LV2_MIDI_CTL_GENERAL_PURPOSE5 && number <= LV2_MIDI_CTL_GENERAL_PURPOSE8;
  const bool is_data = role != MPE_NONE && number == MPE_LOW_BITS;
  const bool is_named = selection->controller == number || selection->controller == other;
  return selection->controllers && (selection->controller ? is_named : !is_button && !is_data);
}

bool
selection_has(const Selection* selection, Address address, MpeRole role)
{
  if (selection->channel && selection->channel != address.status % N_CHANNELS + 1) {
    return false;
  }

  // In a zone that only the stream declares, a note's pressure counts as one of all controllers.
  const bool is_member = role == MPE_MEMBER;
  const bool has_all_controllers = selection->controllers && !selection->controller;

  switch (lv2_midi_message_type(&address.status)) {
  case LV2_MIDI_MSG_BENDER:
    return selection->bend || (is_member && selection->mpe);
  case LV2_MIDI_MSG_CHANNEL_PRESSURE:
    return selection->pressure || (is_member && (selection->mpe || has_all_controllers));
  case LV2_MIDI_MSG_NOTE_PRESSURE:
    return selection->key_pressure;
  default:
    return has_controller(selection, address, role);
  }
}
