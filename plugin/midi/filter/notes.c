// SPDX-License-Identifier: ISC

#include "midi/filter/notes.h"

#include "midi/filter/resets.h"

#include <lv2/midi/midi.h>

#include <string.h>

static bool
has_keys(const Notes* notes)
{
  return notes->keys[0] || notes->keys[1];
}

/// Whether a note starts on this frame, on any of a set of channels.
static bool
note_starts(const Filter* filter, uint32_t channels)
{
  for (int channel = 0; channels >> channel; ++channel) {
    if (has_channel(channels, channel) &&
        filter->channels[channel].notes.after_note_on == filter->glides.now + 1) {
      return true;
    }
  }
  return false;
}

/// Whether a key or the pedal holds a note from before this frame, on any of a set of channels.
static bool
older_note_sounds(const Filter* filter, uint32_t channels)
{
  for (int channel = 0; channels >> channel; ++channel) {
    const Notes* const notes = &filter->channels[channel].notes;
    const bool has_older_keys =
      notes->after_note_on == filter->glides.now + 1
        ? (notes->keys[0] & ~notes->new_keys[0]) || (notes->keys[1] & ~notes->new_keys[1])
        : has_keys(notes);
    if (has_channel(channels, channel) && (has_older_keys || notes->pedal == PEDAL_HOLDS)) {
      return true;
    }
  }
  return false;
}

/// Whether a value sets a note's pitch, or is one that a receiver reads as the note starts.
static bool
shapes_onset(int index_in_channel)
{
  switch (index_in_channel) {
  case INDEX_BEND:
  case LV2_MIDI_CTL_MSB_PORTAMENTO_TIME:
  case LV2_MIDI_CTL_LSB_PORTAMENTO_TIME:
  case LV2_MIDI_CTL_SC1_SOUND_VARIATION:
  case LV2_MIDI_CTL_SC3_RELEASE_TIME:
  case LV2_MIDI_CTL_SC4_ATTACK_TIME:
  case LV2_MIDI_CTL_SC6: // Decay time
  case LV2_MIDI_CTL_SC9: // Vibrato delay
    return true;
  default:
    return false;
  }
}

static bool
new_note_needs(const Filter* filter, uint32_t channels, int index_in_channel)
{
  return note_starts(filter, channels) &&
         (shapes_onset(index_in_channel) || !older_note_sounds(filter, channels));
}

bool
notes_need_value(const Filter* filter, int channel, int index_in_channel)
{
  const Notes* const notes = &filter->channels[channel].notes;
  const uint32_t own = 1U << channel;

  if (index_in_channel >= INDEX_FIRST_KEY) {
    const int key = index_in_channel - INDEX_FIRST_KEY;
    return !(notes->keys[key / 64] >> key % 64 & 1U);
  }
  if (filter_is_member(filter, channel)) {
    return !has_keys(notes) || note_starts(filter, own);
  }

  // An MPE master's values add to those of every note in its zone.
  const uint32_t members = filter_members_of(filter, channel);
  return new_note_needs(filter, own, index_in_channel) ||
         (members && new_note_needs(filter, own | members, index_in_channel));
}

static void
finish_glides(Filter* filter, int channel, int first, int n)
{
  for (int i = first; i < first + n; ++i) {
    glides_finish(&filter->glides, glide_index(channel, i));
  }
}

void
notes_finish_members(Filter* filter, uint32_t channels)
{
  channels &= filter_members(filter);
  for (int channel = 0; channels >> channel; ++channel) {
    if (has_channel(channels, channel)) {
      finish_glides(filter, channel, 0, INDEX_FIRST_KEY);
    }
  }
}

static void
finish_needed(Filter* filter, int channel)
{
  for (int i = 0; i < INDEX_FIRST_KEY; ++i) {
    const uint32_t index = glide_index(channel, i);
    if (filter->glides.all[index].is_scheduled && notes_need_value(filter, channel, i)) {
      glides_finish(&filter->glides, index);
    }
  }
}

/** Sends the goals that a note on this frame needs, from its channel and from its MPE master.

    Releases call it too, since the note before may end just after the new one, on its frame. */
static void
prepare_new_note(Filter* filter, int channel)
{
  const int masters[] = {0, N_CHANNELS - 1};
  for (int i = 0; i < 2; ++i) {
    const uint32_t zone = filter_members_of(filter, masters[i]) | 1U << masters[i];
    if (has_channel(zone, channel) && note_starts(filter, zone)) {
      finish_needed(filter, masters[i]);
    }
  }
  if (note_starts(filter, 1U << channel)) {
    finish_needed(filter, channel);
  }
}

void
notes_read_note(Filter* filter, const uint8_t* message)
{
  const int channel = message[0] % N_CHANNELS;
  const uint8_t key = message[1];
  reset_glide(filter, glide_index(channel, INDEX_FIRST_KEY + key), RESET_MAY_CLEAR);
  notes_finish_members(filter, 1U << channel); // MPE lets no value reach a released note

  Notes* const notes = &filter->channels[channel].notes;
  const uint64_t bit = UINT64_C(1) << key % 64;
  if (lv2_midi_message_type(message) == LV2_MIDI_MSG_NOTE_ON && message[2]) {
    if (!note_starts(filter, 1U << channel)) {
      memset(notes->new_keys, 0, sizeof(notes->new_keys));
    }
    notes->after_note_on = filter->glides.now + 1;
    notes->keys[key / 64] |= bit;
    notes->new_keys[key / 64] |= bit;
  } else {
    if (notes->pedal == PEDAL_DOWN && notes->keys[key / 64] & bit) {
      notes->pedal = PEDAL_HOLDS;
    }
    notes->keys[key / 64] &= ~bit;
  }
  prepare_new_note(filter, channel);
}

static void
release_keys(Filter* filter, uint32_t channels, bool ignores_pedal)
{
  notes_finish_members(filter, channels);
  for (int channel = 0; channels >> channel; ++channel) {
    Notes* const notes = &filter->channels[channel].notes;
    if (has_channel(channels, channel)) {
      finish_glides(filter, channel, INDEX_FIRST_KEY, N_KEYS);
      if (notes->pedal != PEDAL_UP && (has_keys(notes) || ignores_pedal)) {
        notes->pedal = ignores_pedal ? PEDAL_DOWN : PEDAL_HOLDS;
      }
      memset(notes->keys, 0, sizeof(notes->keys));
    }
  }
}

void
notes_read_command(Filter* filter, const uint8_t* message)
{
  const int channel = message[0] % N_CHANNELS;
  const int number = message[1];
  Notes* const notes = &filter->channels[channel].notes;

  if (number == LV2_MIDI_CTL_SUSTAIN && message[2] >= 64) {
    notes->pedal = notes->pedal == PEDAL_UP ? PEDAL_DOWN : notes->pedal;
  } else if (number == LV2_MIDI_CTL_SUSTAIN || number == LV2_MIDI_CTL_RESET_CONTROLLERS) {
    notes->pedal = PEDAL_UP;
  } else if (number == LV2_MIDI_CTL_ALL_SOUNDS_OFF || number >= LV2_MIDI_CTL_ALL_NOTES_OFF) {
    release_keys(filter, filter_members_of(filter, channel) | 1U << channel,
                 number == LV2_MIDI_CTL_ALL_SOUNDS_OFF);
  }
  prepare_new_note(filter, channel);
}
