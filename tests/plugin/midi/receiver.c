// SPDX-License-Identifier: ISC

#include "receiver.h"

#include <string.h>

static void
clear_channel(ChannelValues* channel)
{
  *channel = (ChannelValues){.bend = 8192};
}

Receiver
receiver_new(Dialect dialect)
{
  // Every channel starts in the lower zone, and with no parameter chosen.
  Receiver receiver = {.dialect = dialect};
  memset(receiver.rpn, -1, sizeof(receiver.rpn));
  for (int c = 0; c < 16; ++c) {
    clear_channel(&receiver.channels[c]);
  }
  return receiver;
}

bool
receiver_is_member(const Receiver* receiver, int channel)
{
  return receiver->master_of[channel] >= 0 && receiver->master_of[channel] != channel;
}

bool
receiver_is_silent(const Receiver* receiver, int channel)
{
  return !receiver->is_sustained[channel] && !memchr(receiver->is_held[channel], true, 128);
}

static void
take_note(Receiver* receiver, int c, int key, bool is_on)
{
  receiver->is_sustained[c] |=
    !is_on && receiver->is_held[c][key] && receiver->channels[c].controllers[64] >= 64;
  receiver->is_held[c][key] = is_on;
}

static void
reset_controllers(ChannelValues* channel, bool resets_the_rest)
{
  const ChannelValues old = *channel;
  clear_channel(channel);
  for (int n = 0; n < 100; ++n) {
    const bool is_listed = n < 64 && (n % 32 == 1 || n % 32 == 11);
    const bool is_kept = (n < 64 && (n % 32 == 7 || n % 32 == 10)) || n / 10 == 7 || n >= 91;
    if (is_kept || !(is_listed || resets_the_rest)) {
      channel->controllers[n] = old.controllers[n];
    }
  }
}

static void
configure_zone(Receiver* receiver, int master, int n_members)
{
  int* const master_of = receiver->master_of;
  int old[16];
  memcpy(old, master_of, sizeof(old));

  for (int c = 0; c < 16; ++c) {
    const bool is_inside = n_members && (master ? c >= 15 - n_members : c <= n_members);
    const bool is_freed = old[c] == master || !receiver->is_configured;
    master_of[c] = is_inside ? master : is_freed ? -1 : old[c];
  }
  receiver->is_configured = true;

  // The other zone is off once it has lost the member beside its master.
  const int other = 15 - master;
  if (master_of[other] == other && master_of[other ? 14 : 1] != other) {
    master_of[other] = -1;
  }

  for (int c = 0; c < 16 && receiver->dialect.has_mpe; ++c) {
    if (master_of[c] != old[c]) {
      clear_channel(&receiver->channels[c]);
    }
  }
}

static void
take_controller(Receiver* receiver, int c, int number, int value)
{
  int* const controllers = receiver->channels[c].controllers;
  controllers[number] = value;

  if (number < 32 && receiver->dialect.msb_clears_lsb) {
    controllers[number + 32] = 0;
  }
  if (number >= 98 && number <= 101) {
    receiver->is_registered[c] = number >= 100;
  }
  if (number == 100 || number == 101) {
    receiver->rpn[c][number - 100] = value;
  }
  if (number == 6 && c % 15 == 0 && receiver->is_registered[c] && receiver->rpn[c][0] == 6 &&
      receiver->rpn[c][1] == 0 && value < 16) {
    configure_zone(receiver, c, value);
  }
  for (int key = 0; key < 128 && (number == 120 || number >= 123); ++key) {
    take_note(receiver, c, key, false);
  }
  if (number == 120 || number == 121 || (number == 64 && value < 64)) {
    receiver->is_sustained[c] = false;
  }
  if (number == 121) {
    receiver->rpn[c][0] = receiver->rpn[c][1] = -1;
    reset_controllers(&receiver->channels[c], receiver->dialect.resets_the_rest);
  }
}

void
receiver_take(Receiver* receiver, const Event* event)
{
  const uint8_t* const bytes = event->bytes;
  ChannelValues* const channel = &receiver->channels[bytes[0] % 16];

  if (bytes[0] == 0xFF) {
    *receiver = receiver_new(receiver->dialect);
  } else if (bytes[0] == 0xF0 && event->body.size >= 6 && receiver->dialect.obeys_sysex) {
    for (int c = 0; c < 16; ++c) {
      clear_channel(&receiver->channels[c]);
    }
  } else if (bytes[0] < KEY_PRESSURE) {
    take_note(receiver, bytes[0] % 16, bytes[1], bytes[0] >= NOTE_ON && bytes[2]);
  } else if (bytes[0] / 16 == KEY_PRESSURE / 16) {
    channel->keys[bytes[1]] = bytes[2];
  } else if (bytes[0] / 16 == CC / 16) {
    take_controller(receiver, bytes[0] % 16, bytes[1], bytes[2]);
  } else if (bytes[0] / 16 == PRESSURE / 16) {
    channel->pressure = bytes[1];
  } else if (bytes[0] / 16 == BEND / 16) {
    channel->bend = bytes[2] * 128 + bytes[1];
  }
}
