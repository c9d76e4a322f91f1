// SPDX-License-Identifier: ISC

#include "midi/glides.h"

#include <math.h>
#include <string.h>

static const double max_interval_ms = 1000.0;

/// Rounds up to whole frames, at least one. The rounding error of a float does not add a frame.
static uint32_t
to_frames(double seconds, double rate)
{
  return (uint32_t)fmin(fmax(ceil(seconds * rate * (1.0 - 0x1p-23)), 1.0), UINT32_MAX);
}

/// The smoother learns its goal only as time passes, so an MSB and LSB on one frame are one step.
static double
catch_up(const Glides* glides, Glide* glide, uint64_t frame)
{
  const uint64_t n_frames = frame - glide->clock;
  if (n_frames) {
    dezip_set_goal(&glide->smoother, glide->goal);
  }
  glide->clock = frame;
  return dezip_skip(&glide->smoother, glides->controls->rate,
                    n_frames < UINT32_MAX ? (uint32_t)n_frames : UINT32_MAX);
}

/// Brings a glide up to now, and gives it the settings that hold from now on.
static void
prepare(const Glides* glides, Glide* glide)
{
  const double value = catch_up(glides, glide, glides->now);
  const double top = address_top(glide->address);

  if (glides->controls->enabled) {
    DezipSettings settings = glides->controls->settings;
    settings.maximum = top;
    settings.range *= top;
    dezip_configure(&glide->smoother, settings);
    return;
  }

  // A straight line from rest, over what is left of the fade into bypass.
  const double n_left =
    fmax(glides->bypass.n_left - (double)(glides->now - glides->block_start), 0.0);
  const double time = n_left / glides->controls->rate;
  dezip_reset(&glide->smoother, value);
  dezip_configure(&glide->smoother,
                  (DezipSettings){.mode = DEZIP_LINEAR, .time = time, .maximum = top});
}

static Glide*
open_glide(Glides* glides, uint32_t index, Address address)
{
  Glide* const glide = &glides->all[index];
  if (address.status != glide->address.status || address.controller != glide->address.controller) {
    glide->held = NO_VALUE;
  }
  glide->address = address;
  prepare(glides, glide);
  return glide;
}

static void
rest_at(Glide* glide, double value)
{
  glide->goal = value;
  dezip_reset(&glide->smoother, value);
}

static void
wake(Glides* glides, uint32_t index)
{
  if (!glides->all[index].scheduled) {
    glides->all[index].scheduled = true;
    schedule_add(&glides->schedule, index, glides->now);
  }
}

/// Samples the glide that is first in the schedule.
static void
tick(Glides* glides, Writer* writer, uint64_t frame)
{
  Glide* const glide = &glides->all[schedule_index(&glides->schedule, 0)];
  if (frame < glide->earliest) {
    schedule_postpone(&glides->schedule, glide->earliest);
    return;
  }

  // As in a signal, a frame carries the value at its end.
  const int value = address_round(glide->address, catch_up(glides, glide, frame + 1));
  if (value != glide->held) {
    glide->held = address_send(glide->address, glide->held, value, writer,
                               (uint32_t)(frame - glides->block_start), glides->midi_event);
    glide->earliest = frame + glides->interval;
  }

  glide->scheduled = value != glide->held || dezip_is_moving(&glide->smoother);
  if (glide->scheduled) {
    schedule_postpone(&glides->schedule, frame + glides->interval);
  } else {
    schedule_remove(&glides->schedule);
  }
}

void
glides_init(Glides* glides,
            Glide* all,
            uint64_t* keys,
            uint32_t count,
            const Controls* controls,
            const AtomTypes* types)
{
  *glides = (Glides){
    .all = memset(all, 0, count * sizeof(*all)),
    .schedule.keys = memset(keys, 0, count * sizeof(*keys)),
    .controls = controls,
    .midi_event = types->midi_event,
  };

  for (uint32_t i = 0; i < count; ++i) {
    dezip_init(&all[i].smoother, controls->settings);
  }
}

void
glides_configure(Glides* glides, float interval_ms)
{
  const double rate = glides->controls->rate;
  glides->interval = to_frames(fmin((double)interval_ms, max_interval_ms) / 1000.0, rate);

  bypass_switch(&glides->bypass, glides->controls, glides->now);

  for (uint32_t slot = 0; slot < glides->schedule.size; ++slot) {
    prepare(glides, &glides->all[schedule_index(&glides->schedule, slot)]);
  }
}

void
glides_set_goal(Glides* glides, uint32_t index, Address address, double goal)
{
  open_glide(glides, index, address)->goal = goal;
  wake(glides, index);
}

void
glides_jump(Glides* glides, uint32_t index, Address address, double value)
{
  rest_at(open_glide(glides, index, address), value);
  wake(glides, index);
}

void
glides_note(Glides* glides, uint32_t index, Address address, int value, bool lost)
{
  Glide* const glide = open_glide(glides, index, address);
  rest_at(glide, value);
  glide->held = lost ? NO_VALUE : value;
  glide->earliest = glides->now + glides->interval;
  if (lost) {
    wake(glides, index);
  }
}

void
glides_stop(Glides* glides, uint32_t index)
{
  Glide* const glide = &glides->all[index];
  glide->held = address_round(glide->address, dezip_value(&glide->smoother));
  rest_at(glide, glide->held);
}

void
glides_stop_all(Glides* glides)
{
  for (uint32_t slot = 0; slot < glides->schedule.size; ++slot) {
    glides_stop(glides, schedule_index(&glides->schedule, slot));
  }
}

void
glides_send(Glides* glides, Writer* writer, uint64_t reserved, uint32_t frame)
{
  const uint64_t end = glides->block_start + frame;
  const uint64_t hidden = reserved < writer->room ? reserved : writer->room;

  writer->room -= hidden;
  while (glides->now < end && writer->room >= MESSAGE_SPACE) {
    const uint64_t due = schedule_next_frame(&glides->schedule);
    if (due >= end) {
      break;
    }
    tick(glides, writer, due > glides->now ? due : glides->now);
  }
  writer->room += hidden;
  glides->now = end;
}

void
glides_end_block(Glides* glides, Writer* writer, uint64_t reserved, uint32_t n_frames)
{
  glides_send(glides, writer, reserved, n_frames);
  glides->block_start = glides->now;
  bypass_advance(&glides->bypass, n_frames);
}
