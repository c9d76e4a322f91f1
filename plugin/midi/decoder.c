// SPDX-License-Identifier: ISC

#include "midi/decoder.h"

#include <lv2/midi/midi.h>

const uint8_t reset_indices[N_RESET_GLIDES] = {
  LV2_MIDI_CTL_MSB_MODWHEEL,
  LV2_MIDI_CTL_LSB_MODWHEEL,
  LV2_MIDI_CTL_MSB_EXPRESSION,
  LV2_MIDI_CTL_LSB_EXPRESSION,
  INDEX_BEND,
  INDEX_PRESSURE,
};

static const Action no_action = {.kind = ACTION_NONE};

static uint32_t
channel_of(uint8_t status)
{
  return status % N_CHANNELS;
}

static uint32_t
index_of(uint8_t status, uint32_t number)
{
  return channel_of(status) * GLIDES_PER_CHANNEL + number;
}

static bool
is_known(const Decoder* decoder, uint32_t index)
{
  return (decoder->known[index / 64] >> (index % 64)) & 1U;
}

static void
forget(Decoder* decoder, uint32_t index)
{
  decoder->known[index / 64] &= ~(UINT64_C(1) << (index % 64));
}

/// A value glides if it is selected and there is an earlier one to glide from.
static Action
read_value(Decoder* decoder, Address address, uint32_t number, int value, bool selected)
{
  const uint32_t index = index_of(address.status, number);
  const uint32_t channel = (uint32_t)decoder->selection.channel;
  const bool glides =
    selected && is_known(decoder, index) && (!channel || channel == channel_of(address.status) + 1);

  decoder->known[index / 64] |= UINT64_C(1) << (index % 64);
  return (Action){glides ? ACTION_GLIDE : ACTION_JUMP, index, value, false, address};
}

static Action
read_half_of_pair(Decoder* decoder, const uint8_t* message)
{
  const Selection* const selection = &decoder->selection;
  const Address address = {message[0], message[1] % LSB_OFFSET, true};
  const uint32_t index = index_of(address.status, address.controller);
  const bool is_lsb = message[1] >= LSB_OFFSET;
  const bool is_first = !is_known(decoder, index);

  // What the LSB's number held as a controller of its own is now out of date.
  forget(decoder, index + LSB_OFFSET);
  if (is_lsb && is_first) {
    return no_action;
  }

  uint32_t* const whole = &decoder->whole[channel_of(address.status)];
  const uint32_t bit = UINT32_C(1) << address.controller;
  const bool completes_first = is_lsb && !(*whole & bit);
  *whole = is_first ? *whole & ~bit : *whole | bit;

  const bool selected = selection->controllers && !completes_first &&
                        (!selection->controller || selection->controller == address.controller ||
                         selection->controller == address.controller + LSB_OFFSET);
  const int value = is_lsb ? message[2] : message[2] * COARSE_STEP;
  Action action = read_value(decoder, address, address.controller, value, selected);
  action.is_lsb = is_lsb;
  return action;
}

static Action
read_controller(Decoder* decoder, const uint8_t* message)
{
  const Selection* const selection = &decoder->selection;
  const uint8_t number = message[1];

  if (number == LV2_MIDI_CTL_RESET_CONTROLLERS) {
    for (int i = 0; i < N_RESET_GLIDES; ++i) {
      forget(decoder, index_of(message[0], reset_indices[i]));
    }
    return (Action){.kind = ACTION_RESET_CHANNEL, .index = index_of(message[0], 0)};
  }
  if (!controller_is_continuous(number)) {
    return no_action;
  }
  if (selection->fine && number < 2 * LSB_OFFSET) {
    return read_half_of_pair(decoder, message);
  }

  if (number < LSB_OFFSET) {
    // If pairs are switched on later, an LSB must not cut this glide short.
    decoder->whole[channel_of(message[0])] |= UINT32_C(1) << number;
  }
  const bool selected =
    selection->controllers && (!selection->controller || selection->controller == number);
  return read_value(decoder, (Address){message[0], number, false}, number, message[2] * COARSE_STEP,
                    selected);
}

Action
decoder_read(Decoder* decoder, const uint8_t* message, uint32_t size)
{
  if (size == 1 && message[0] == LV2_MIDI_MSG_RESET) {
    *decoder = (Decoder){.selection = decoder->selection};
    return (Action){.kind = ACTION_RESET_ALL};
  }
  if (size < 2 || size > 3 || message[1] > 127 || message[size - 1] > 127) {
    return no_action;
  }

  const LV2_Midi_Message_Type type = lv2_midi_message_type(message);
  if (type == LV2_MIDI_MSG_CONTROLLER && size == 3) {
    return read_controller(decoder, message);
  }
  if (type == LV2_MIDI_MSG_BENDER && size == 3) {
    return read_value(decoder, (Address){message[0], 0, true}, INDEX_BEND,
                      message[2] * COARSE_STEP + message[1], decoder->selection.bend);
  }
  if (type == LV2_MIDI_MSG_CHANNEL_PRESSURE && size == 2) {
    return read_value(decoder, (Address){message[0], 0, false}, INDEX_PRESSURE,
                      message[1] * COARSE_STEP, decoder->selection.pressure);
  }
  return no_action;
}
