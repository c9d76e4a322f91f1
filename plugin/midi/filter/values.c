// SPDX-License-Identifier: ISC

#include "midi/filter/values.h"

#include "midi/filter/notes.h"

#include <lv2/midi/midi.h>

Change
change_of(const uint8_t* message, uint32_t size)
{
  const int channel = message[0] % N_CHANNELS;
  Change change = {
    .message = message,
    .size = size,
    .channel = channel,
    .index = glide_index(channel, message[1]),
    .address = {message[0], message[1], false},
    .value = message[size - 1] * COARSE_STEP,
  };

  const LV2_Midi_Message_Type type = lv2_midi_message_type(message);
  if (type == LV2_MIDI_MSG_BENDER) {
    change.index = glide_index(channel, INDEX_BEND);
    change.address = (Address){message[0], 0, true};
    change.value += message[1];
  } else if (type == LV2_MIDI_MSG_CHANNEL_PRESSURE) {
    change.index = glide_index(channel, INDEX_PRESSURE);
    change.address.number = 0;
  } else if (type == LV2_MIDI_MSG_NOTE_PRESSURE) {
    change.index += INDEX_FIRST_KEY;
  }
  return change;
}

bool
change_is_selected(const Filter* filter, const Change* change)
{
  const MpeRole role = filter_is_member(filter, change->channel)    ? MPE_MEMBER
                       : filter_members_of(filter, change->channel) ? MPE_MASTER
                                                                    : MPE_NONE;
  return selection_has(&filter->selection, change->address, role) &&
         !glides_are_bypassed(&filter->glides);
}

bool
change_may_glide(const Filter* filter, const Change* change)
{
  const Glide* const glide = &filter->glides.all[change->index];
  return glide->is_known && !glide->is_stale && change_is_selected(filter, change) &&
         !notes_need_value(filter, change->channel, (int)change->index % GLIDES_PER_CHANNEL);
}

bool
change_is_repeat(const Filter* filter, const Change* change)
{
  return change->value == filter->glides.all[change->index].held;
}

static bool
pass(Filter* filter, const Change* change)
{
  return outlet_send(filter->glides.outlet, change->message, change->size, SEND_OR_QUEUE);
}

void
change_jump(Filter* filter, const Change* change)
{
  const bool lost = !pass(filter, change);
  glides_adopt(&filter->glides, change->index, change->address, change->value, lost);
  filter->glides.all[change->index].is_known = true;
  filter->glides.all[change->index].is_stale = false;
}

void
change_glide(Filter* filter, const Change* change)
{
  if (change_is_repeat(filter, change)) {
    pass(filter, change);
  }
  glides_set_goal(&filter->glides, change->index, change->address, (float)change->value);
}

PairState
change_read(Filter* filter, const Change* change)
{
  if (!change_may_glide(filter, change)) {
    change_jump(filter, change);
    return PAIR_MSB_PASSED;
  }

  const PairState state = change_is_repeat(filter, change) ? PAIR_NONE : PAIR_MSB_WITHHELD;
  change_glide(filter, change);
  return state;
}
