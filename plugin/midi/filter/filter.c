// SPDX-License-Identifier: ISC

#include "midi/filter/filter.h"

#include "midi/filter/notes.h"
#include "midi/filter/pairs.h"
#include "midi/filter/resets.h"
#include "midi/filter/values.h"

#include <lv2/midi/midi.h>

#include <string.h>

/// Reads data entry, increment or decrement.
static void
read_data(Filter* filter, const uint8_t* message)
{
  const int channel = message[0] % N_CHANNELS;
  const Parameter* const parameter = &filter->channels[channel].parameter;
  const int rpn = parameter_rpn(parameter);

  // Under MPE, the bend range of one member is that of all.
  const uint32_t members = filter_is_member(filter, channel) ? filter_members(filter) : 0;
  if (rpn == RPN_BEND_RANGE || rpn == RPN_FINE_TUNING || rpn == RPN_COARSE_TUNING) {
    reset_origins(filter, members | 1U << channel, INDEX_BEND, 1);
  } else if (rpn == RPN_MODULATION_RANGE) {
    reset_origins(filter, 1U << channel, LV2_MIDI_CTL_MSB_MODWHEEL, 1);
  } else if (rpn == RPN_MPE_CONFIGURATION && parameter->has_msb &&
             message[1] == LV2_MIDI_CTL_MSB_DATA_ENTRY) {
    const uint32_t old_members = filter_members(filter);
    reset_channels(filter, zones_configure(&filter->zones, channel, message[2]), RESET_MAY_CLEAR);
    notes_finish_members(filter, old_members ^ filter_members(filter));
  }
}

/// Reads a controller that has no glide. What an MPE master is sent may hold for its whole zone.
static void
read_command(Filter* filter, const uint8_t* message)
{
  const int channel = message[0] % N_CHANNELS;
  parameter_follow(&filter->channels[channel].parameter, message);

  switch (message[1]) {
  case LV2_MIDI_CTL_MSB_DATA_ENTRY:
  case LV2_MIDI_CTL_LSB_DATA_ENTRY:
  case LV2_MIDI_CTL_DATA_INCREMENT:
  case LV2_MIDI_CTL_DATA_DECREMENT:
    read_data(filter, message);
    break;
  case LV2_MIDI_CTL_RESET_CONTROLLERS:
    reset_all_controllers(filter, channel);
    reset_channels(filter, filter_members_of(filter, channel), RESET_MAY_CLEAR);
    break;
  default:
    break;
  }
  notes_read_command(filter, message);
}

/// Does what has to come before a message. Returns true if it has been dealt with as a value.
static bool
read_message(Filter* filter, const uint8_t* message, uint32_t size)
{
  const LV2_Midi_Message_Type type = lv2_midi_message_type(message);
  if (type == LV2_MIDI_MSG_RESET && size == 1) {
    filter_forget(filter);
    filter->zones = (Zones){.is_configured = false};
  } else if (type == LV2_MIDI_MSG_SYSTEM_EXCLUSIVE) {
    reset_by_sysex(filter, message, size);
  }

  const bool is_short = type == LV2_MIDI_MSG_PGM_CHANGE || type == LV2_MIDI_MSG_CHANNEL_PRESSURE;
  if (!lv2_midi_is_voice_message(message) || size != (is_short ? 2U : 3U) || message[1] > 127 ||
      message[size - 1] > 127) {
    return false;
  }

  const int channel = message[0] % N_CHANNELS;
  const bool is_controller = type == LV2_MIDI_MSG_CONTROLLER;
  if (type == LV2_MIDI_MSG_NOTE_ON || type == LV2_MIDI_MSG_NOTE_OFF) {
    notes_read_note(filter, message);
  } else if (type == LV2_MIDI_MSG_PGM_CHANGE) {
    reset_origins(filter, filter_members_of(filter, channel) | 1U << channel, 0, INDEX_FIRST_KEY);
  } else if (is_controller && !controller_is_continuous(message[1])) {
    read_command(filter, message);
  } else {
    Change change = change_of(message, size);
    if (is_controller && message[1] < 2 * LSB_OFFSET) {
      pairs_read(filter, &change);
    } else {
      change_read(filter, &change);
    }
    return true;
  }
  return false;
}

void
filter_read(Filter* filter, const LV2_Atom* event)
{
  Outlet* const outlet = filter->glides.outlet;
  const uint8_t* const body = (const uint8_t*)(event + 1);
  const bool is_midi = event->type == outlet->types.midi_event && event->size;
  if (!is_midi || !read_message(filter, body, event->size)) {
    outlet_pass(outlet, *event, body);
  }
}

void
filter_forget(Filter* filter)
{
  reset_channels(filter, ALL_CHANNELS, RESET_CLEARS);
  memset(filter->channels, 0, sizeof(filter->channels));
}
