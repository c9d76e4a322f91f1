// SPDX-License-Identifier: ISC

#include "midi/filter/pairs.h"

/// Returns the index of the pair's glide, which is that of its MSB.
static uint32_t
msb_index(const Change* change)
{
  return change->index & ~(uint32_t)LSB_OFFSET;
}

/// Returns a change with the glide and the address of its pair.
static Change
widened(const Change* change)
{
  Change wide = *change;
  wide.index = msb_index(change);
  wide.address = (Address){change->address.status, change->address.number % LSB_OFFSET, true};
  return wide;
}

/// Whether the stream shows that a message is half of a pair.
static bool
is_shown_as_half(const Filter* filter, const Change* change, const Pair* pair)
{
  const Change wide = widened(change);
  const Glide* const glide = &filter->glides.all[wide.index];
  if (!glide->is_known || filter->selection.is_excluded[wide.address.number + LSB_OFFSET]) {
    return false;
  }
  return change->address.number >= LSB_OFFSET
           ? glide->address.fine || filter->glides.now < pair->lsb_deadline
           : glide->address.fine && change_may_glide(filter, &wide);
}

/** Reads a half as a controller of its own.

    A receiver may still let an MSB clear its LSB. Then it matters which half comes last, so a
    glide of the other half that ends after this value has it sent again. */
static PairState
read_alone(Filter* filter, const Change* change)
{
  Glide* const all = filter->glides.all;
  if (all[msb_index(change)].address.fine) {
    glides_finish(&filter->glides, msb_index(change));
  }

  all[change->index].is_overtaken = false;
  all[change->index ^ LSB_OFFSET].is_overtaken =
    !filter->selection.is_excluded[change->address.number];
  const PairState state = change_read(filter, change);
  return change->address.number < LSB_OFFSET ? state : PAIR_NONE;
}

/// Reads an MSB that keeps the LSB from before it.
static void
read_last_msb(Filter* filter, Change* change, int lsb)
{
  Change whole = *change;
  whole.value += change_is_selected(filter, change) ? lsb : 0;
  if (whole.value == change->value ||
      (change_may_glide(filter, change) && !change_is_repeat(filter, &whole))) {
    change_read(filter, &whole);
    return;
  }

  // The MSB passes, and clears the receiver's LSB, which therefore has to follow it again.
  change_jump(filter, change);
  glides_set_goal(&filter->glides, change->index, change->address, (float)whole.value);
  glides_finish(&filter->glides, change->index);
}

static PairState
read_msb(Filter* filter, const Change* change, PairState last, int last_lsb)
{
  const bool was_moving = filter->glides.all[change->index].is_scheduled;
  const PairState state = change_read(filter, change);

  if (state == PAIR_MSB_WITHHELD || (state == PAIR_NONE && was_moving)) {
    if (last == PAIR_LSB || !filter->selection.fine) {
      glides_await_lsb(&filter->glides, change->index);
    }
    if (!filter->selection.fine) {
      glides_doubt_pair(&filter->glides, change->index, was_moving ? last_lsb : NO_VALUE);
    }
  }
  return state;
}

static void
read_lsb(Filter* filter, const Change* change, PairState last)
{
  Glide* const glide = &filter->glides.all[change->index];
  if (last == PAIR_MSB_PASSED || !change_may_glide(filter, change)) {
    const bool is_stale = glide->is_stale; // Only a new MSB gives a value to glide from
    glide->is_in_doubt = false;
    glides_finish(&filter->glides, change->index); // Its MSB may be on the way still
    change_jump(filter, change);
    glide->is_stale = is_stale;
    return;
  }

  // Only the LSB shows that an MSB was half of a repeat.
  if (last == PAIR_MSB_WITHHELD && change_is_repeat(filter, change)) {
    const uint8_t msb[] = {change->address.status, change->address.number,
                           (uint8_t)(change->value / COARSE_STEP)};
    outlet_send(filter->glides.outlet, msb, sizeof(msb), SEND_OR_QUEUE);
  }
  change_glide(filter, change);
}

static PairState
read_half(Filter* filter, Change* change, PairState last)
{
  const bool is_lsb = change->address.number >= LSB_OFFSET;
  Glide* const whole = &filter->glides.all[msb_index(change)];
  Glide* const lone_lsb = whole + LSB_OFFSET;
  whole->is_overtaken = lone_lsb->is_overtaken = false;
  filter->has_pairs = true;

  // Until there is an MSB, the LSB is kept as a controller of its own.
  if (is_lsb && !whole->is_known) {
    change_jump(filter, change);
    return PAIR_NONE;
  }

  const int last_lsb = lone_lsb->is_known ? (int)lone_lsb->goal / COARSE_STEP
                       : whole->is_known  ? (int)whole->goal % COARSE_STEP
                                          : 0;
  glides_drop(&filter->glides, change->index | LSB_OFFSET);
  lone_lsb->is_known = false;

  *change = widened(change);
  if (is_lsb) {
    change->value = (int)whole->goal / COARSE_STEP * COARSE_STEP + change->message[2];
    read_lsb(filter, change, last);
    return PAIR_LSB;
  }
  if (filter->selection.fine && filter->selection.lsb_first) {
    read_last_msb(filter, change, last_lsb);
    return PAIR_NONE;
  }
  return read_msb(filter, change, last, last_lsb);
}

void
pairs_read(Filter* filter, Change* change)
{
  Glides* const glides = &filter->glides;
  Pair* const pair = &filter->channels[change->channel].pairs[change->address.number % LSB_OFFSET];
  if (change->address.number < LSB_OFFSET) {
    glides_part_if_in_doubt(glides, change->index); // The MSB before this one got no LSB
    pair->lsb_deadline = glides->now + glides->pair_gap;
  }

  const bool is_half = filter->selection.fine || is_shown_as_half(filter, change, pair);
  pair->state = is_half ? read_half(filter, change, pair->state) : read_alone(filter, change);
}
