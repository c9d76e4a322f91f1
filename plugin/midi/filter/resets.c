// SPDX-License-Identifier: ISC

#include "midi/filter/resets.h"

#include <lv2/midi/midi.h>

#include <stddef.h>
#include <string.h>

/// Each is F0, a maker, a device number, and then these bytes. Data and checksums may follow.
static const struct {
  uint8_t maker;
  uint8_t size;
  uint8_t bytes[7];
} resets[] = {
  {0x7E, 2, {0x09, 0x01}},                               // General MIDI on
  {0x7E, 2, {0x09, 0x02}},                               // General MIDI off
  {0x7E, 2, {0x09, 0x03}},                               // General MIDI 2 on
  {0x7E, 2, {0x0A, 0x01}},                               // DLS on
  {0x7E, 2, {0x0A, 0x02}},                               // DLS off
  {0x41, 5, {0x42, 0x12, 0x40, 0x00, 0x7F}},             // Roland GS reset, and exit from GS
  {0x41, 5, {0x42, 0x12, 0x00, 0x00, 0x7F}},             // Roland SC-88 system mode
  {0x41, 3, {0x16, 0x12, 0x7F}},                         // Roland MT-32 reset
  {0x41, 7, {0x00, 0x48, 0x12, 0x00, 0x00, 0x00, 0x00}}, // Roland SD-80 and SD-90 native mode
  {0x43, 4, {0x4C, 0x00, 0x00, 0x7E}},                   // Yamaha XG on
  {0x43, 4, {0x4C, 0x00, 0x00, 0x7F}},                   // Yamaha XG reset of all parameters
  {0x43, 4, {0x2B, 0x00, 0x00, 0x7F}},                   // The same for the Yamaha TG300
  {0x40, 6, {0x10, 0x00, 0x08, 0x00, 0x00, 0x00}},       // Kawai GMega reset
  {0x47, 5, {0x42, 0x5D, 0x40, 0x00, 0x7F}},             // Akai SG01 reset
};

static bool
is_reset(const uint8_t* message, uint32_t size)
{
  for (size_t i = 0; i < sizeof(resets) / sizeof(resets[0]); ++i) {
    if (size >= 3U + resets[i].size && message[1] == resets[i].maker &&
        !memcmp(message + 3, resets[i].bytes, resets[i].size)) {
      return true;
    }
  }
  return false;
}

/// Whether a SysEx sets a part's bend range: 40 2x 10 in Roland GS, or 08 xx 23 in Yamaha XG.
static bool
is_bend_range(const uint8_t* message, uint32_t size)
{
  const uint8_t* const rest = message + 3;
  return size >= 9 && ((message[1] == 0x41 && !memcmp(rest, "\x42\x12\x40", 3) &&
                        rest[3] / 16 == 2 && rest[4] == 0x10) ||
                       (message[1] == 0x43 && !memcmp(rest, "\x4C\x08", 2) && rest[3] == 0x23));
}

static ResetEffect
effect_on_controller(int controller)
{
  const int number = controller < 2 * LSB_OFFSET ? controller % LSB_OFFSET : controller;
  if (number == LV2_MIDI_CTL_MSB_MODWHEEL || number == LV2_MIDI_CTL_MSB_EXPRESSION) {
    return RESET_CLEARS;
  }

  const bool is_kept =
    number == LV2_MIDI_CTL_MSB_MAIN_VOLUME || number == LV2_MIDI_CTL_MSB_PAN ||
    (number >= LV2_MIDI_CTL_SC1_SOUND_VARIATION && number <= LV2_MIDI_CTL_SC10) ||
    (number >= LV2_MIDI_CTL_E1_REVERB_DEPTH && number <= LV2_MIDI_CTL_E5_PHASER_DEPTH);
  return is_kept ? RESET_KEEPS : RESET_MAY_CLEAR;
}

void
reset_glide(Filter* filter, uint32_t index, ResetEffect effect)
{
  Glide* const glide = &filter->glides.all[index];
  if (effect != RESET_KEEPS && glide->is_known) {
    (effect == RESET_CLEARS ? glides_drop : glides_finish)(&filter->glides, index);
    glide->is_known = false;
  }
}

void
reset_channels(Filter* filter, uint32_t channels, ResetEffect effect)
{
  for (int channel = 0; channels >> channel; ++channel) {
    for (int i = 0; i < GLIDES_PER_CHANNEL && has_channel(channels, channel); ++i) {
      reset_glide(filter, glide_index(channel, i), effect);
    }
    if (has_channel(channels, channel)) {
      filter->channels[channel].notes.pedal = PEDAL_UP;
    }
  }
}

void
reset_all_controllers(Filter* filter, int channel)
{
  for (int i = 0; i < GLIDES_PER_CHANNEL; ++i) {
    const bool is_timbre = i == MPE_TIMBRE && filter_members(filter);
    const ResetEffect effect = i > LAST_CONTROLLER ? RESET_CLEARS : effect_on_controller(i);
    reset_glide(filter, glide_index(channel, i), is_timbre ? RESET_MAY_CLEAR : effect);
  }
}

void
reset_by_sysex(Filter* filter, const uint8_t* message, uint32_t size)
{
  // A receiver of another make, or with another device number, ignores it and plays on.
  if (is_reset(message, size)) {
    reset_channels(filter, ALL_CHANNELS, RESET_MAY_CLEAR);
    for (int channel = 0; channel < N_CHANNELS; ++channel) {
      filter->channels[channel].notes = (Notes){0};
    }
  } else if (is_bend_range(message, size)) {
    reset_origins(filter, ALL_CHANNELS, INDEX_BEND, 1); // A part may listen on any channel
  }
}

void
reset_origins(Filter* filter, uint32_t channels, int first_index, int n)
{
  for (int channel = 0; channels >> channel; ++channel) {
    for (int i = first_index; i < first_index + n && has_channel(channels, channel); ++i) {
      glides_finish(&filter->glides, glide_index(channel, i));
      filter->glides.all[glide_index(channel, i)].is_stale = true;
    }
  }
}
