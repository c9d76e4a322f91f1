// SPDX-License-Identifier: ISC

// The filter's work on values: controllers and their pairs, pitch bend and both pressures.

#include "midi/filter.h"

#include <lv2/midi/midi.h>

/// A message that carries a value.
typedef struct {
  const uint8_t* message;
  uint32_t size;
  int channel;
  uint32_t index; ///< Of its glide
  Address address;
  int value;
} Change;

static bool
is_selected(const Filter* filter, const Change* change)
{
  const bool is_member = filter_members(filter) >> change->channel & 1U;
  return selection_has(&filter->selection, change->address, is_member) &&
         !glides_are_bypassed(&filter->glides);
}

/// A value glides if it is selected, has one to glide from, and is not the setup of a note.
static bool
may_glide(const Filter* filter, const Change* change)
{
  const Channel* const channel = &filter->channels[change->channel];
  if (!filter->glides.all[change->index].is_known || !is_selected(filter, change)) {
    return false;
  }

  if (lv2_midi_message_type(change->message) == LV2_MIDI_MSG_NOTE_PRESSURE) {
    return channel->keys[change->address.number / 64] >> change->address.number % 64 & 1U;
  }

  // Some senders put a note's first values just after it, on its frame.
  const bool is_sounding =
    (channel->keys[0] || channel->keys[1]) && channel->note_frame != filter->glides.now;
  return is_sounding || !(filter_members(filter) >> change->channel & 1U);
}

static bool
pass(Filter* filter, const Change* change)
{
  return outlet_send(filter->glides.outlet, change->message, change->size, SEND_OR_QUEUE);
}

static void
jump(Filter* filter, const Change* change)
{
  const bool lost = !pass(filter, change);
  glides_adopt(&filter->glides, change->index, change->address, change->value, lost);
  filter->glides.all[change->index].is_known = true;
}

static bool
is_repeat(const Filter* filter, const Change* change)
{
  return change->value == filter->glides.all[change->index].held;
}

/// Makes the value the goal. One that the receiver holds is no move, and so passes as well.
static void
glide(Filter* filter, const Change* change)
{
  if (is_repeat(filter, change)) {
    pass(filter, change);
  }
  glides_set_goal(&filter->glides, change->index, change->address, (float)change->value);
}

static void
read_plain(Filter* filter, const Change* change)
{
  (may_glide(filter, change) ? glide : jump)(filter, change);
}

/** Reads a controller below 64 that is not taken as half of a pair.

    A receiver may still take it so, and let an MSB clear its LSB. Then it matters which half comes
    last, so a glide of the other half that ends after this value has it sent again. */
static void
read_possible_half(Filter* filter, Change* change)
{
  Glide* const all = filter->glides.all;
  all[change->index].is_overtaken = false;
  all[change->index ^ LSB_OFFSET].is_overtaken =
    !filter->selection.is_excluded[change->address.number];
  filter->channels[change->channel].pairs[change->address.number % LSB_OFFSET] = PAIR_WHOLE;
  read_plain(filter, change);
}

static PairState
read_msb(Filter* filter, Change* change, int last_lsb)
{
  const bool is_first = !filter->glides.all[change->index].is_known;
  const int lsb = filter->selection.lsb_first && is_selected(filter, change) ? last_lsb : 0;
  const int value = change->value + lsb;
  const bool glides = may_glide(filter, change);

  if (lsb && !(glides && value != filter->glides.all[change->index].held)) {
    // The MSB clears the LSB that came before it, which therefore has to follow it again.
    jump(filter, change);
    glides_set_goal(&filter->glides, change->index, change->address, (float)value);
    glides_finish(&filter->glides, change->index);
    return PAIR_WHOLE;
  }

  change->value = value;
  const bool is_withheld = glides && !is_repeat(filter, change);
  read_plain(filter, change);
  if (filter->selection.lsb_first) {
    return PAIR_WHOLE;
  }
  return is_first ? PAIR_FIRST_MSB : is_withheld ? PAIR_MSB_WITHHELD : PAIR_WHOLE;
}

static void
read_lsb(Filter* filter, const Change* change, PairState state)
{
  if (state == PAIR_FIRST_MSB || !may_glide(filter, change)) {
    glides_finish(&filter->glides, change->index); // Its MSB may be on the way still
    jump(filter, change);
    return;
  }

  // Only the LSB shows that an MSB was half of a repeat.
  if (state == PAIR_MSB_WITHHELD && is_repeat(filter, change)) {
    const uint8_t msb[] = {change->address.status, change->address.number,
                           (uint8_t)(change->value / COARSE_STEP)};
    outlet_send(filter->glides.outlet, msb, sizeof(msb), SEND_OR_QUEUE);
  }
  glide(filter, change);
}

static void
read_half_of_pair(Filter* filter, Change* change)
{
  const bool is_lsb = change->address.number >= LSB_OFFSET;
  Glide* const pair = &filter->glides.all[change->index & ~(uint32_t)LSB_OFFSET];
  Glide* const lone_lsb = pair + LSB_OFFSET;
  pair->is_overtaken = lone_lsb->is_overtaken = false;

  // Until there is an MSB, the LSB is kept as a controller of its own.
  if (is_lsb && !pair->is_known) {
    jump(filter, change);
    return;
  }

  const int last_lsb = lone_lsb->is_known ? (int)lone_lsb->goal / COARSE_STEP
                       : pair->is_known   ? (int)pair->goal % COARSE_STEP
                                          : 0;
  glides_drop(&filter->glides, change->index | LSB_OFFSET);
  lone_lsb->is_known = false;

  change->index &= ~(uint32_t)LSB_OFFSET;
  change->address = (Address){change->address.status, change->address.number % LSB_OFFSET, true};
  uint8_t* const state = &filter->channels[change->channel].pairs[change->address.number];
  if (is_lsb) {
    change->value = (int)pair->goal / COARSE_STEP * COARSE_STEP + change->message[2];
    read_lsb(filter, change, (PairState)*state);
    *state = PAIR_WHOLE;
  } else {
    *state = (uint8_t)read_msb(filter, change, last_lsb);
  }
}

void
filter_read_value(Filter* filter, const uint8_t* message, uint32_t size)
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
  if (type == LV2_MIDI_MSG_CONTROLLER && message[1] < 2 * LSB_OFFSET) {
    (filter->selection.fine ? read_half_of_pair : read_possible_half)(filter, &change);
    return;
  }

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
  read_plain(filter, &change);
}
