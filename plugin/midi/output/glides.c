// SPDX-License-Identifier: ISC

#include "midi/output/glides.h"

#include "dezip.h"

#include <math.h>
#include <string.h>

enum {
  /// A change of settings costs a bank time for each of its values, moving or not. With many small
  /// banks, only those that are in use need to be told.
  BANK_LENGTH = 8,

  /// The smoothers share their limits and range, so each runs from 0 to this, whatever its width.
  FULL_TRAVEL = 16383,
};

static const double max_interval_ms = 1000.0;

/// A cable takes 1 ms for a message, and a sequencer may put an LSB one coarse tick after its MSB.
static const double pair_gap_seconds = 0.012;

/// Rounds up to whole frames, at least one. The rounding error of a float does not add a frame.
static uint32_t
to_frames(double seconds, double rate)
{
  return (uint32_t)fmin(fmax(ceil(seconds * rate * (1.0 - 0x1p-23)), 1.0), UINT32_MAX);
}

/// Returns the smoother's units in one of the value's: 1, or 129/128, so both are exact.
static float
stretch_of(const Glide* glide)
{
  return (float)FULL_TRAVEL / (float)address_top(glide->address);
}

static DezipBank*
bank_of(const Glides* glides, uint32_t index)
{
  return (DezipBank*)(glides->banks + index / BANK_LENGTH * glides->bank_size);
}

static void
place_smoother(const Glides* glides, uint32_t index, double value)
{
  const float position = (float)value * stretch_of(&glides->all[index]);
  glides->all[index].has_new_goal = (float)value != glides->all[index].goal;
  dezip_bank_reset(bank_of(glides, index), index % BANK_LENGTH, 1, &position);
}

/** Returns a glide's value at `frame`.

    The smoother learns its goal only as time passes, so an MSB and LSB on one frame are one step.
 */
static double
catch_up(const Glides* glides, uint32_t index, uint64_t frame)
{
  Glide* const glide = &glides->all[index];
  DezipBank* const bank = bank_of(glides, index);
  const uint64_t n_frames = frame - glide->clock;
  const bool is_enabled = glides->bypass.is_enabled;

  float position = glide->goal * stretch_of(glide);
  if (n_frames && is_enabled && glide->has_new_goal && !glide->lsb_due) {
    glide->has_new_goal = false;
    dezip_bank_set_goals(bank, index % BANK_LENGTH, 1, &position);
  }
  const uint64_t n_smoothed = !is_enabled ? 0 : n_frames < UINT32_MAX ? n_frames : UINT32_MAX;
  dezip_bank_skip(bank, index % BANK_LENGTH, 1, glides->controls->rate, (uint32_t)n_smoothed,
                  &position);

  double value = (double)position / (double)stretch_of(glide);
  if (n_frames && !is_enabled) {
    // A straight line to the goal, over what is left of the fade into bypass.
    const double fade_end = (double)glides->block_start + glides->bypass.n_left;
    const double goal = (double)glide->goal;
    value = dezip_ease_linear((double)frame, (double)glide->clock, fade_end, value, goal);
    place_smoother(glides, index, value = (double)frame < fade_end ? value : goal);
  }
  glide->clock = frame;
  return value;
}

/// Brings a glide up to now, at an address that may be new or have another width.
static Glide*
open_glide(Glides* glides, uint32_t index, Address address)
{
  Glide* const glide = &glides->all[index];
  const Address old = glide->address;
  dezip_bank_configure(bank_of(glides, index), glides->settings);
  const double value = catch_up(glides, index, glides->now);

  glide->address = address;
  if (address.status != old.status || address.number != old.number) {
    glide->held = NO_VALUE;
  }
  if (address.fine != old.fine && old.status) {
    place_smoother(glides, index, value);
  }
  return glide;
}

static void
replace_goal(Glide* glide, float goal)
{
  glide->goal = goal;
  glide->lsb_due = 0;
  glide->is_in_doubt = false;
}

static void
rest_at(Glides* glides, uint32_t index, float value)
{
  replace_goal(&glides->all[index], value);
  place_smoother(glides, index, (double)value);
}

static void
wake(Glides* glides, uint32_t index)
{
  if (!glides->all[index].is_scheduled) {
    glides->all[index].is_scheduled = true;
    schedule_add(&glides->schedule, index, glides->now);
  }
}

/// Sends a value. Returns true if that was the goal, and another glide has to follow it.
static bool
send_value(Glides* glides, uint32_t index, int value, Urgency urgency)
{
  Glide* const glide = &glides->all[index];
  glide->held = address_send(glide->address, glide->held, value, glides->outlet, urgency);
  glide->earliest = glides->now + glides->interval;

  const bool has_arrived = glide->held == address_round(glide->address, (double)glide->goal);
  if (has_arrived && glide->is_overtaken) {
    glides->all[index ^ LSB_OFFSET].held = NO_VALUE;
  }
  return has_arrived && glide->is_overtaken;
}

/// Samples the glide that is first in the schedule.
static void
tick(Glides* glides)
{
  const uint32_t index = schedule_index(&glides->schedule, 0);
  Glide* const glide = &glides->all[index];
  if (glides->now < glide->earliest) {
    schedule_postpone(&glides->schedule, glide->earliest);
    return;
  }

  const bool is_enabled = glides->bypass.is_enabled;
  const DezipBank* const bank = bank_of(glides, index);
  if (glides->now >= glide->lsb_due || !is_enabled) {
    glide->lsb_due = 0;
    if (glide->is_in_doubt && (!is_enabled || !dezip_bank_is_moving(bank, index % BANK_LENGTH))) {
      glides_part_if_in_doubt(glides, index);
    }
  }

  // As in a signal, a frame carries the value at its end.
  const double exact = catch_up(glides, index, glides->now + 1);
  const int value = address_round(glide->address, exact);
  const bool wakes_other = value != glide->held && send_value(glides, index, value, SEND_IF_ROOM);

  const bool is_moving =
    is_enabled ? dezip_bank_is_moving(bank, index % BANK_LENGTH) : exact != (double)glide->goal;
  glide->is_scheduled = is_moving || value != glide->held || glide->lsb_due || glide->is_in_doubt;
  if (glide->is_scheduled) {
    schedule_postpone(&glides->schedule, glides->now + glides->interval);
  } else {
    schedule_remove(&glides->schedule);
  }

  if (wakes_other) {
    open_glide(glides, index ^ LSB_OFFSET, glides->all[index ^ LSB_OFFSET].address);
    wake(glides, index ^ LSB_OFFSET);
  }
}

static uint32_t
count_banks(uint32_t count)
{
  return (count + BANK_LENGTH - 1) / BANK_LENGTH;
}

size_t
glides_size(uint32_t count)
{
  return count * (sizeof(Glide) + sizeof(uint64_t)) +
         count_banks(count) * dezip_bank_size(BANK_LENGTH, DEZIP_BOUNCE);
}

void
glides_init(Glides* glides, void* memory, uint32_t count, const Controls* controls, Outlet* outlet)
{
  Glide* const all = memset(memory, 0, glides_size(count));
  uint64_t* const keys = (uint64_t*)(all + count);
  *glides = (Glides){
    .all = all,
    .banks = (uint8_t*)(keys + count),
    .bank_size = dezip_bank_size(BANK_LENGTH, DEZIP_BOUNCE),
    .schedule.keys = keys,
    .controls = controls,
    .outlet = outlet,
  };

  for (uint32_t index = 0; index < count; index += BANK_LENGTH) {
    dezip_bank_init(bank_of(glides, index), glides->bank_size, BANK_LENGTH, glides->settings);
  }
}

void
glides_configure(Glides* glides, float interval_ms)
{
  const Controls* const controls = glides->controls;
  const Schedule* const schedule = &glides->schedule;

  // The time up to now passes under the old settings, for all values of a bank.
  for (uint32_t slot = 0; slot < schedule->size; ++slot) {
    catch_up(glides, schedule_index(schedule, slot), glides->now);
  }

  glides->interval = to_frames(fmin((double)interval_ms, max_interval_ms) / 1000.0, controls->rate);
  glides->pair_gap = to_frames(pair_gap_seconds, controls->rate);
  glides->settings = controls->settings;
  glides->settings.maximum = FULL_TRAVEL;
  glides->settings.range *= FULL_TRAVEL;
  bypass_switch(&glides->bypass, controls, glides->now);

  for (uint32_t slot = 0; slot < schedule->size; ++slot) {
    dezip_bank_configure(bank_of(glides, schedule_index(schedule, slot)), glides->settings);
  }
}

void
glides_set_goal(Glides* glides, uint32_t index, Address address, float goal)
{
  Glide* const glide = open_glide(glides, index, address);
  replace_goal(glide, goal);
  glide->has_new_goal = true;
  wake(glides, index);
}

void
glides_await_lsb(Glides* glides, uint32_t index)
{
  glides->all[index].lsb_due = glides->now + glides->pair_gap;
}

void
glides_doubt_pair(Glides* glides, uint32_t index, int owed_lsb)
{
  glides->all[index].is_in_doubt = true;
  glides->all[index].owed_lsb = owed_lsb;
}

void
glides_part_if_in_doubt(Glides* glides, uint32_t index)
{
  Glide* const glide = &glides->all[index];
  if (!glide->is_in_doubt) {
    return;
  }

  const Address msb = {glide->address.status, glide->address.number, false};
  if (glide->owed_lsb != NO_VALUE) {
    const uint8_t lsb[] = {msb.status, msb.number + LSB_OFFSET, (uint8_t)glide->owed_lsb};
    outlet_send(glides->outlet, lsb, sizeof(lsb), SEND_OR_QUEUE);
  }

  // The MSB came last in the input, so it is sent even if the receiver holds it.
  const int goal = (int)glide->goal;
  const int start = glide->held == NO_VALUE ? goal : glide->held - glide->held % COARSE_STEP;
  replace_goal(open_glide(glides, index, msb), glide->goal);
  place_smoother(glides, index, start);
  glide->held = start == goal ? NO_VALUE : start;
}

void
glides_jump(Glides* glides, uint32_t index, Address address, float value)
{
  open_glide(glides, index, address);
  rest_at(glides, index, value);
  wake(glides, index);
}

void
glides_adopt(Glides* glides, uint32_t index, Address address, int value, bool lost)
{
  Glide* const glide = open_glide(glides, index, address);
  rest_at(glides, index, (float)value);
  glide->held = lost ? NO_VALUE : value;
  glide->earliest = glides->now + glides->interval;
  if (lost) {
    wake(glides, index);
  }
}

/// Rests a glide at its goal. If the message for that is lost, the schedule sends it later.
static bool
arrive(Glides* glides, uint32_t index)
{
  const Glide* const glide = &glides->all[index];
  const int goal = address_round(glide->address, (double)glide->goal);
  glides_jump(glides, index, glide->address, glide->goal);
  return goal != glide->held && send_value(glides, index, goal, SEND_OR_QUEUE);
}

void
glides_finish(Glides* glides, uint32_t index)
{
  glides_part_if_in_doubt(glides, index);
  if (glides->all[index].is_scheduled && arrive(glides, index)) {
    arrive(glides, index ^ LSB_OFFSET);
  }
}

void
glides_drop(Glides* glides, uint32_t index)
{
  Glide* const glide = &glides->all[index];
  if (glide->is_scheduled) {
    glide->held = address_round(glide->address, (double)glide->goal);
    rest_at(glides, index, glide->goal);
  }
}

void
glides_send(Glides* glides, uint32_t frame)
{
  const uint64_t end = glides->block_start + frame;

  while (glides->now < end && outlet_has_room(glides->outlet)) {
    const uint64_t due = schedule_next_frame(&glides->schedule);
    if (due >= end) {
      break;
    }
    glides->now = due > glides->now ? due : glides->now;
    glides->outlet->frame = (uint32_t)(glides->now - glides->block_start);
    tick(glides);
  }
  glides->now = end;
  glides->outlet->frame = frame;
}

void
glides_end_block(Glides* glides, uint32_t n_frames)
{
  glides_send(glides, n_frames);
  glides->block_start = glides->now;
  bypass_advance(&glides->bypass, n_frames);
}
