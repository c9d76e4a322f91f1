// SPDX-License-Identifier: ISC

#include "wrap/knobs.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static DezipSettings
settings_of(const Knobs* self, const Knob* knob)
{
  // There are no limits here, since the original must get even a goal that is outside its own.
  const DezipSettings shared = bypass_settings(&self->controls);
  return (DezipSettings){
    .mode = shared.mode,
    .scale = knob->scale,
    .time = shared.time,
    .range = knob->span * (shared.range > 0.0 ? shared.range : 1.0),
  };
}

static GridSet
grids_of(uint32_t slice)
{
  GridSet grids = ~GRID_OF_BLOCKS;
  for (uint32_t size = 1; 2 * size <= slice; size *= 2) {
    grids &= ~size;
  }
  return slice == SLICE_NONE ? GRID_OF_BLOCKS : grids;
}

bool
knobs_init(Knobs* knobs, const Plugin* original, const TwinRecord* record, double rate)
{
  const size_t n_knobs = record_count(record, HANDLING_SMOOTHED);
  controls_init(&knobs->controls, rate);
  knobs->goals = calloc(n_knobs + 1, sizeof(ControlPort));
  knobs->knobs = calloc(n_knobs + 1, sizeof(Knob));
  knobs->moving = calloc(n_knobs + 1, sizeof(Knob*));
  if (!knobs->goals || !knobs->knobs || !knobs->moving) {
    return false;
  }

  for (const Port* port = original->ports; knobs->n_knobs < n_knobs; ++port) {
    if (record->ports[port->index].handling == HANDLING_SMOOTHED) {
      ControlPort* const goal = &knobs->goals[knobs->n_knobs];
      Knob* const knob = &knobs->knobs[knobs->n_knobs++];
      *knob = (Knob){
        .slice = record->ports[port->index].slice,
        .grids = grids_of(record->ports[port->index].slice),
        .goal = goal,
        .range = port_range(port, rate),
        .span = port_span(port, rate),
        .scale = port->flags & PORT_LOGARITHMIC ? DEZIP_SCALE_LOGARITHMIC : DEZIP_SCALE_LINEAR,
      };
      control_ports_init(goal, 1, &knob->range.initial);
      dezip_init(&knob->smoother, settings_of(knobs, knob));
    }
  }
  return true;
}

void
knobs_clear(Knobs* knobs)
{
  free(knobs->moving);
  free(knobs->knobs);
  free(knobs->goals);
}

static void
read_settings(Knobs* self)
{
  if (controls_poll(&self->controls)) {
    for (uint32_t i = 0; i < self->n_knobs; ++i) {
      dezip_configure(&self->knobs[i].smoother, settings_of(self, &self->knobs[i]));
    }
    self->may_overshoot |= self->controls.settings.mode >= DEZIP_BOW;
    bypass_switch(&self->bypass, &self->controls, self->n_moving);
  }
}

void
knobs_jump(Knobs* knobs)
{
  knobs->n_moving = 0;
  knobs->measured_slice = SLICE_NONE;
  knobs->shared_grids = ALL_GRIDS;
  read_settings(knobs);
  knobs->bypass = (Bypass){.is_enabled = knobs->controls.enabled};

  for (uint32_t i = 0; i < knobs->n_knobs; ++i) {
    Knob* const knob = &knobs->knobs[i];
    control_port_read(&knobs->goals[i]);
    knob->value = knob->goal->value;
    knob->is_moving = false;
    dezip_reset(&knob->smoother, (double)knob->value);
  }
}

static void
ask_for_slice(Knobs* self, const Knob* knob)
{
  if (self->measured_slice == SLICE_NONE ||
      (knob->slice != SLICE_NONE && knob->slice < self->measured_slice)) {
    self->measured_slice = knob->slice;
  }
  self->shared_grids &= knob->grids;
}

static void
set_goal(Knobs* self, Knob* knob, float goal)
{
  if (!knob->is_moving && !self->controls.enabled) {
    dezip_reset(&knob->smoother, (double)goal);
    knob->value = goal;
    return;
  }

  if (!knob->is_moving) {
    knob->is_moving = true;
    knob->low = fminf(fmaxf(knob->range.minimum, -FLT_MAX), knob->value);
    knob->high = fmaxf(fminf(knob->range.maximum, FLT_MAX), knob->value);
    self->moving[self->n_moving++] = knob;
    ask_for_slice(self, knob);
  }

  // Modes that overshoot stop at the limits, unless the host itself has gone past them.
  knob->low = goal < knob->low ? goal : knob->low;
  knob->high = goal > knob->high ? goal : knob->high;
  dezip_set_goal(&knob->smoother, (double)goal);
}

bool
knobs_poll(Knobs* knobs)
{
  read_settings(knobs);

  if (control_ports_differ(knobs->goals, knobs->n_knobs)) {
    for (uint32_t i = 0; i < knobs->n_knobs; ++i) {
      if (control_port_read(&knobs->goals[i])) {
        set_goal(knobs, &knobs->knobs[i], knobs->goals[i].value);
      }
    }
  }
  return knobs->n_moving;
}

static float
clamp(float value, float low, float high)
{
  const float at_least = value > low ? value : low;
  return at_least < high ? at_least : high;
}

/// Puts each knob whose move is over on its goal, bit for bit, and takes it off the list.
static void
settle(Knobs* self)
{
  self->measured_slice = SLICE_NONE;
  self->shared_grids = ALL_GRIDS;
  for (uint32_t i = self->n_moving; i-- > 0;) {
    Knob* const knob = self->moving[i];
    knob->is_moving = dezip_is_moving(&knob->smoother) || bypass_is_fading(&self->bypass);
    if (knob->is_moving) {
      ask_for_slice(self, knob);
    } else {
      knob->value = knob->goal->value;
      self->moving[i] = self->moving[--self->n_moving];
    }
  }
}

/// Takes a slice of any length, whatever the slices before it were.
static void
skip(Knobs* self, uint32_t n_frames, GridSet due)
{
  const uint32_t n_done = (self->end - self->next) * self->ahead_size;
  const uint32_t n_to_do = n_frames > n_done ? n_frames - n_done : 0;
  const double keep = bypass_advance(&self->bypass, n_frames);
  self->next = self->end = 0;

  for (uint32_t i = 0; i < self->n_moving; ++i) {
    Knob* const knob = self->moving[i];
    const double value = dezip_skip(&knob->smoother, self->controls.rate, n_to_do);
    if (knob->grids & due) {
      knob->value =
        clamp(saturate(bypass_fade((double)knob->value, value, keep)), knob->low, knob->high);
    }
  }
  settle(self);
}

/** Fills `ahead` by rendering at one frame for each slice.

    Fails, and changes nothing, if a move ends before the last of them. The slice that it ends in
    must be known, because the length of the next may depend on it. */
static bool
render_ahead(Knobs* self, uint32_t n_slices)
{
  const double rate = self->controls.rate / self->ahead_size;
  bool any_ends = false;
  for (uint32_t i = 0; i < self->n_moving; ++i) {
    Knob* const knob = self->moving[i];
    if (n_slices > 1) {
      knob->before = knob->smoother;
    }
    dezip_render(&knob->smoother, rate, knob->ahead, n_slices);
    for (uint32_t slice = 0; self->may_overshoot && slice < n_slices; ++slice) {
      knob->ahead[slice] = clamp(knob->ahead[slice], knob->low, knob->high);
    }
    any_ends = any_ends || (n_slices > 1 && !dezip_is_moving(&knob->smoother));
  }

  for (uint32_t i = 0; any_ends && i < self->n_moving; ++i) {
    self->moving[i]->smoother = self->moving[i]->before;
  }
  self->next = 0;
  self->end = any_ends ? 0 : n_slices;
  return !any_ends;
}

static void
plan_slices(Knobs* self, uint32_t size, uint32_t n_left)
{
  const uint32_t n_in_block = (n_left - 1) / size + 1;
  const uint32_t n_slices = n_in_block < KNOB_MAX_AHEAD ? n_in_block : KNOB_MAX_AHEAD;

  self->ahead_size = size;
  if (!self->n_single && !render_ahead(self, n_slices)) {
    self->n_single = n_slices;
  }
  if (self->n_single) {
    --self->n_single;
    render_ahead(self, 1);
  }
}

static void
take_ahead(Knobs* self, GridSet due)
{
  const uint32_t next = self->next++;
  Knob* const* const end = self->moving + self->n_moving;

  if (due == ALL_GRIDS || (due & self->shared_grids)) {
#pragma GCC unroll 4
    for (Knob* const* knob = self->moving; knob < end; ++knob) {
      (*knob)->value = (*knob)->ahead[next];
    }
  } else {
    for (Knob* const* knob = self->moving; knob < end; ++knob) {
      (*knob)->value = (*knob)->grids & due ? (*knob)->ahead[next] : (*knob)->value;
    }
  }
}

void
knobs_advance(Knobs* knobs, uint32_t n_frames, uint32_t n_left, GridSet due)
{
  const bool is_fading = bypass_is_fading(&knobs->bypass);
  if (!n_left || is_fading) {
    skip(knobs, n_frames, is_fading ? ALL_GRIDS : due);
    return;
  }

  if (knobs->next == knobs->end) {
    plan_slices(knobs, n_frames, n_left);
  }
  take_ahead(knobs, due);
  if (knobs->end == 1) {
    settle(knobs);
  }
}
