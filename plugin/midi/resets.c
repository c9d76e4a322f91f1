// SPDX-License-Identifier: ISC

#include "midi/resets.h"

#include "midi/address.h"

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

bool
sysex_is_reset(const uint8_t* message, uint32_t size)
{
  for (size_t i = 0; i < sizeof(resets) / sizeof(resets[0]); ++i) {
    if (size >= 3U + resets[i].size && message[1] == resets[i].maker &&
        !memcmp(message + 3, resets[i].bytes, resets[i].size)) {
      return true;
    }
  }
  return false;
}

ResetEffect
reset_effect_on(int controller)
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
