// SPDX-License-Identifier: ISC

#include "midi_cv/source.h"

#include <lv2/midi/midi.h>

#include <math.h>

enum {
  LSB_OFFSET = LV2_MIDI_CTL_LSB_BANK, ///< From a controller to its low half
  BEND_CENTRE = 8192,
};

Source
source_new(double rate)
{
  return (Source){.pair_frames = (uint32_t)fmin(ceil(0.002 * rate), 1e6), .share = (double)NAN};
}

void
source_select(Source* self, SourceKind kind, int channel, int controller)
{
  if (kind == SOURCE_FINE_CONTROLLER && controller >= LSB_OFFSET) {
    kind = SOURCE_CONTROLLER;
  }
  if (kind != self->kind || channel != self->channel || controller != self->controller) {
    *self = (Source){.kind = kind,
                     .channel = channel,
                     .controller = controller,
                     .pair_frames = self->pair_frames,
                     .share = self->share};
  }
}

static void
join_halves(Source* self)
{
  self->share = (self->msb * 128 + self->lsb) / 16383.0;
  self->n_to_go = 0;
}

static void
receive_half(Source* self, bool is_msb, int value)
{
  const bool completes = self->n_to_go && self->msb_waits != is_msb;
  if (is_msb) {
    self->msb = value;
    self->lsb = completes ? self->lsb : 0;
  } else {
    self->lsb = value;
  }

  if (completes) {
    join_halves(self);
  } else if (!self->n_to_go) {
    self->msb_waits = is_msb;
    self->n_to_go = self->pair_frames;
  }
}

/// Reset All Controllers touches only these, by the MIDI Association's practice RP-015.
static void
receive_reset(Source* self)
{
  const int number = self->controller;
  const bool is_pedal = number >= LV2_MIDI_CTL_SUSTAIN && number <= LV2_MIDI_CTL_SOFT_PEDAL;
  if (self->kind == SOURCE_BEND || self->kind == SOURCE_PRESSURE) {
    self->share = self->kind == SOURCE_BEND ? 0.5 : 0.0;
  } else if (number == LV2_MIDI_CTL_MSB_MODWHEEL || number == LV2_MIDI_CTL_MSB_EXPRESSION ||
             is_pedal) {
    self->msb = self->lsb = number == LV2_MIDI_CTL_MSB_EXPRESSION ? 127 : 0;
    join_halves(self);
  }
}

static void
receive_controller(Source* self, int number, int value)
{
  if (number == LV2_MIDI_CTL_RESET_CONTROLLERS) {
    receive_reset(self);
  } else if (self->kind == SOURCE_CONTROLLER && number == self->controller) {
    self->share = value / 127.0;
  } else if (self->kind == SOURCE_FINE_CONTROLLER &&
             (number == self->controller || number == self->controller + LSB_OFFSET)) {
    receive_half(self, number == self->controller, value);
  }
}

void
source_receive(Source* self, const uint8_t* message, uint32_t size)
{
  if (size < 2 || message[1] > 127 || (self->channel && message[0] % 16 != self->channel - 1)) {
    return;
  }

  const LV2_Midi_Message_Type type = lv2_midi_message_type(message);
  const bool has_two_data_bytes = size > 2 && message[2] <= 127;
  if (type == LV2_MIDI_MSG_CHANNEL_PRESSURE && self->kind == SOURCE_PRESSURE) {
    self->share = message[1] / 127.0;
  } else if (type == LV2_MIDI_MSG_CONTROLLER && has_two_data_bytes) {
    receive_controller(self, message[1], message[2]);
  } else if (type == LV2_MIDI_MSG_BENDER && has_two_data_bytes && self->kind == SOURCE_BEND) {
    // There is one step fewer above the centre, and both ends and the centre must be exact.
    const int bend = message[2] * 128 + message[1] - BEND_CENTRE;
    self->share = 0.5 + 0.5 * bend / (bend > 0 ? BEND_CENTRE - 1 : BEND_CENTRE);
  }
}

uint32_t
source_wait(Source* self, uint32_t limit)
{
  const uint32_t n_to_go = self->n_to_go;
  if (n_to_go && n_to_go <= limit) {
    join_halves(self);
    return n_to_go;
  }
  self->n_to_go -= n_to_go ? limit : 0;
  return limit;
}

double
source_share(const Source* self)
{
  if (isnan(self->share)) {
    return self->kind == SOURCE_BEND ? 0.5 : 0.0;
  }
  return self->share;
}
