// SPDX-License-Identifier: ISC

// The filter's work on events that pass, but first end glides: notes and resets.

#include "midi/filter.h"

#include "midi/resets.h"

#include <lv2/midi/midi.h>

#include <string.h>

/// A value that the receiver may keep has to be its goal; one that it clears needs no message.
static void
reset_glide(Filter* filter, uint32_t index, ResetEffect effect)
{
  Glide* const glide = &filter->glides.all[index];
  if (effect != RESET_KEEPS && glide->is_known) {
    (effect == RESET_CLEARS ? glides_drop : glides_finish)(&filter->glides, index);
    glide->is_known = false;
  }
}

static void
finish_glides(Filter* filter, int channel, int first, int n)
{
  for (int i = first; i < first + n; ++i) {
    glides_finish(&filter->glides, glide_index(channel, i));
  }
}

static void
release_keys(Filter* filter, int channel)
{
  finish_glides(filter, channel, INDEX_FIRST_KEY, N_KEYS);
  if (filter_members(filter) >> channel & 1U) {
    finish_glides(filter, channel, 0, INDEX_FIRST_KEY);
  }
  memset(filter->channels[channel].keys, 0, sizeof(filter->channels[channel].keys));
}

/// Resets all values of a set of channels, with bit 0 for the first.
static void
reset_channels(Filter* filter, uint32_t channels, ResetEffect effect)
{
  for (int channel = 0; channels >> channel; ++channel) {
    for (int i = 0; i < GLIDES_PER_CHANNEL && channels >> channel & 1U; ++i) {
      reset_glide(filter, glide_index(channel, i), effect);
    }
  }
}

static void
release_channels(Filter* filter, uint32_t channels)
{
  for (int channel = 0; channels >> channel; ++channel) {
    if (channels >> channel & 1U) {
      release_keys(filter, channel);
    }
  }
}

static void
reset_all_controllers(Filter* filter, int channel)
{
  for (int i = 0; i < GLIDES_PER_CHANNEL; ++i) {
    const bool is_timbre = i == MPE_TIMBRE && filter->selection.mpe;
    const ResetEffect effect = i > LAST_CONTROLLER ? RESET_CLEARS : reset_effect_on(i);
    reset_glide(filter, glide_index(channel, i), is_timbre ? RESET_MAY_CLEAR : effect);
  }
}

/// Reads a controller that has no glide. What an MPE master is sent may hold for its whole zone.
static void
read_command(Filter* filter, const uint8_t* message)
{
  const int channel = message[0] % N_CHANNELS;
  const uint32_t zone = zones_members_of(&filter->zones, channel) & filter_members(filter);

  if (message[1] == LV2_MIDI_CTL_RESET_CONTROLLERS) {
    reset_all_controllers(filter, channel);
    reset_channels(filter, zone, RESET_MAY_CLEAR);
  } else if (message[1] == LV2_MIDI_CTL_ALL_SOUNDS_OFF ||
             message[1] >= LV2_MIDI_CTL_ALL_NOTES_OFF) {
    release_channels(filter, zone | 1U << channel);
  }

  const uint32_t old_members = zones_members(&filter->zones);
  reset_channels(filter, zones_read(&filter->zones, message), RESET_MAY_CLEAR);
  release_channels(filter, old_members ^ zones_members(&filter->zones));
}

/// A note starts with what was sent for it, and under MPE nothing reaches it once it is released.
static void
read_note(Filter* filter, const uint8_t* message)
{
  const int channel = message[0] % N_CHANNELS;
  const uint8_t key = message[1];
  reset_glide(filter, glide_index(channel, INDEX_FIRST_KEY + key), RESET_MAY_CLEAR);
  if (filter_members(filter) >> channel & 1U) {
    finish_glides(filter, channel, 0, INDEX_FIRST_KEY);
  }

  Channel* const state = &filter->channels[channel];
  const uint64_t bit = UINT64_C(1) << key % 64;
  if (lv2_midi_message_type(message) == LV2_MIDI_MSG_NOTE_ON && message[2]) {
    state->keys[key / 64] |= bit;
    state->note_frame = filter->glides.now;
  } else {
    state->keys[key / 64] &= ~bit;
  }
}

/// Does what has to come before a message. Returns true if it has been dealt with as a value.
static bool
read_message(Filter* filter, const uint8_t* message, uint32_t size)
{
  const LV2_Midi_Message_Type type = lv2_midi_message_type(message);
  if (type == LV2_MIDI_MSG_RESET && size == 1) {
    filter_forget(filter);
    filter->zones = (Zones){.is_configured = false};
  } else if (type == LV2_MIDI_MSG_SYSTEM_EXCLUSIVE && sysex_is_reset(message, size)) {
    // A receiver of another make, or with another device number, ignores it and plays on.
    reset_channels(filter, (1U << N_CHANNELS) - 1U, RESET_MAY_CLEAR);
  }

  if (size != (type == LV2_MIDI_MSG_CHANNEL_PRESSURE ? 2U : 3U) || message[1] > 127 ||
      message[size - 1] > 127) {
    return false;
  }

  if (type == LV2_MIDI_MSG_NOTE_ON || type == LV2_MIDI_MSG_NOTE_OFF) {
    read_note(filter, message);
  } else if (type == LV2_MIDI_MSG_CONTROLLER && !controller_is_continuous(message[1])) {
    read_command(filter, message);
  } else if (type == LV2_MIDI_MSG_CONTROLLER || type == LV2_MIDI_MSG_BENDER ||
             type == LV2_MIDI_MSG_CHANNEL_PRESSURE || type == LV2_MIDI_MSG_NOTE_PRESSURE) {
    filter_read_value(filter, message, size);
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
  reset_channels(filter, (1U << N_CHANNELS) - 1U, RESET_CLEARS);
  memset(filter->channels, 0, sizeof(filter->channels));
}
