// SPDX-License-Identifier: ISC

#include "engine/knobs.h"

#include "common/controls.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
  MAX_COST = 140, ///< Percent of one control's budget that all moving controls may take together
};

/// A plugin that has one pole for each run goes on moving for about this long.
static const double whole_seconds = 0.05;

bool
knobs_init(Knobs* knobs, uint32_t capacity, double rate)
{
  knobs->rate = rate;
  knobs->bypass.is_enabled = true;
  knobs->goals = calloc(capacity + 1U, sizeof(ControlPort));
  knobs->knobs = calloc(capacity + 1U, sizeof(Knob));
  knobs->moving = calloc(capacity + 1U, sizeof(Knob*));
  return knobs->goals && knobs->knobs && knobs->moving;
}

void
knobs_clear(Knobs* knobs)
{
  free(knobs->moving);
  free(knobs->knobs);
  free(knobs->goals);
}

Knob*
knobs_add(Knobs* knobs, const Port* port, const ControlPlan* plan)
{
  Knob* const knob = &knobs->knobs[knobs->n_knobs];
  *knob = (Knob){
    .goal = &knobs->goals[knobs->n_knobs++],
    .plan = *plan,
    .range = port_range(port, knobs->rate),
    .span = port_span(port, knobs->rate),
    .scale = plan->flags & PLAN_ANGLE ? DEZIP_SCALE_CIRCULAR : port_scale(port),
  };
  control_ports_init(knob->goal, 1, &knob->range.initial);
  dezip_init(&knob->smoother, knob->settings);
  return knob;
}

void
knobs_configure(Knobs* knobs, Knob* knob, DezipSettings settings)
{
  knob->settings = settings;
  knobs->may_overshoot |= mode_may_overshoot(settings.mode);
  dezip_configure(&knob->smoother, knobs->bypass.is_enabled ? settings : (DezipSettings){0});
}

void
knobs_enable(Knobs* knobs, bool is_enabled)
{
  if (is_enabled != knobs->bypass.is_enabled) {
    bypass_switch(&knobs->bypass, &(Controls){.enabled = is_enabled, .rate = knobs->rate},
                  knobs->n_moving);
    for (Knob* knob = knobs->knobs; knob < knobs->knobs + knobs->n_knobs; ++knob) {
      knobs_configure(knobs, knob, knob->settings);
    }
  }
}

/// The cost of slices goes with their number, so halving that for all brings a crowd in budget.
static uint32_t
slice_of(const Knobs* self, const Knob* knob, uint32_t n_doublings)
{
  const ControlPlan* const plan = &knob->plan;
  if (!self->is_live || plan->slice == SLICE_NONE) {
    return plan->slice;
  }

  const uint32_t slice = (plan->live_slice > plan->slice ? plan->live_slice : plan->slice)
                         << n_doublings;
  return slice < SLICE_MAX_SIZE ? slice : SLICE_NONE;
}

static GridSet
grids_of(const Knob* knob, uint32_t slice)
{
  uint32_t grid = slice;
  while (grid & (grid - 1)) {
    grid &= grid - 1;
  }
  return knob->plan.flags & PLAN_FOLLOWS_RUNS ? ALL_GRIDS
         : slice == SLICE_NONE                ? GRID_OF_BLOCKS
                                              : ~(grid - 1) & ~GRID_OF_BLOCKS;
}

/// Works out the slices again, after a change in which knobs move.
static void
choose_slices(Knobs* self)
{
  uint32_t cost = 0;
  for (uint32_t i = 0; i < self->n_moving; ++i) {
    cost += self->moving[i]->plan.cost;
  }
  uint32_t n_doublings = 0;
  while (cost >> n_doublings > MAX_COST) {
    ++n_doublings;
  }

  self->slice = SLICE_NONE;
  self->least_slice = 0;
  self->shared_grids = ALL_GRIDS;
  for (uint32_t i = 0; i < self->n_moving; ++i) {
    Knob* const knob = self->moving[i];
    const uint32_t slice = slice_of(self, knob, n_doublings);
    if (self->slice == SLICE_NONE || (slice != SLICE_NONE && slice < self->slice)) {
      self->slice = slice;
    }

    const uint32_t own = knob->plan.slice == SLICE_NONE ? UINT32_MAX : knob->plan.slice;
    if (knob->plan.flags & PLAN_LIMITS_RUNS && own > self->least_slice) {
      self->least_slice = own;
    }
    knob->grids = grids_of(knob, slice);
    self->shared_grids &= knob->grids;
  }
}

void
knobs_set_live(Knobs* knobs, bool is_live)
{
  knobs->is_live = is_live;
  choose_slices(knobs);
}

bool
knobs_glide(const Knobs* knobs, const Knob* knob)
{
  const Handling handling = knob->plan.handling;
  return knobs->bypass.is_enabled &&
         (handling == HANDLING_SMOOTHED ||
          (handling == HANDLING_NO_GAIN && knob->settings.mode != DEZIP_TRACE));
}

/// Puts each knob whose move is over on its goal, bit for bit, and takes it off the list.
static void
settle(Knobs* self)
{
  const uint32_t n_before = self->n_moving;
  for (uint32_t i = self->n_moving; i-- > 0;) {
    Knob* const knob = self->moving[i];
    if (!knob->is_moving ||
        !(dezip_is_moving(&knob->smoother) || bypass_is_fading(&self->bypass))) {
      knob->is_moving = false;
      knob->value = knob->goal->value;
      knob->rest_frame = self->frame;
      self->moving[i] = self->moving[--self->n_moving];
    }
  }
  if (self->n_moving != n_before) {
    choose_slices(self);
  }
}

/// Takes the smoothers back from the slices that were worked out ahead, and have not been taken.
static void
drop_ahead(Knobs* self)
{
  for (uint32_t i = 0; self->next < self->end && i < self->n_moving; ++i) {
    Knob* const knob = self->moving[i];
    knob->smoother = knob->before;
    dezip_skip(&knob->smoother, self->rate / self->ahead_size, self->next);
  }
  self->next = self->end = 0;
}

/// Call settle() afterwards, if it was moving.
static void
stop(Knob* knob)
{
  knob->is_moving = false;
  knob->value = knob->goal->value;
  dezip_reset(&knob->smoother, (double)knob->value);
}

void
knobs_jump(Knobs* knobs)
{
  knobs->bypass = (Bypass){.is_enabled = knobs->bypass.is_enabled};
  knobs->n_moving = knobs->next = knobs->end = 0;
  knobs->whole_until = 0;
  for (uint32_t i = 0; i < knobs->n_knobs; ++i) {
    control_port_read(&knobs->goals[i]);
    knobs->knobs[i].rest_frame = knobs->frame;
    stop(&knobs->knobs[i]);
  }
  choose_slices(knobs);
}

void
knobs_jump_one(Knobs* knobs, Knob* knob, float goal)
{
  const bool was_moving = knob->is_moving;
  drop_ahead(knobs);
  if (knob->plan.flags & PLAN_LIMITS_RUNS && goal != knob->value) {
    knobs->whole_until = knobs->frame + (uint64_t)(whole_seconds * knobs->rate) + 1;
  }
  knob->goal->seen = knob->goal->value = goal;
  stop(knob);
  if (was_moving) {
    settle(knobs);
  }
}

bool
knobs_trace(const Knobs* knobs)
{
  for (uint32_t i = 0; i < knobs->n_moving; ++i) {
    const Knob* const knob = knobs->moving[i];
    if (knob->settings.mode == DEZIP_TRACE && dezip_is_moving(&knob->smoother)) {
      return true;
    }
  }
  return false;
}

void
knobs_land(Knobs* knobs)
{
  drop_ahead(knobs);
  for (uint32_t i = 0; i < knobs->n_moving; ++i) {
    if (knobs->moving[i]->settings.mode == DEZIP_TRACE) {
      stop(knobs->moving[i]);
    }
  }
  settle(knobs);
}

/// Follows a change of the knob's goal. Returns whether that set it moving.
static bool
follow_goal(Knobs* self, Knob* knob)
{
  const float goal = knob->goal->value;
  if (!knobs_glide(self, knob) && !(knob->is_moving && bypass_is_fading(&self->bypass))) {
    knobs_jump_one(self, knob, goal);
    return false;
  }

  const bool sets_off = !knob->is_moving;
  drop_ahead(self);
  if (sets_off) {
    // A trace goes by the time since the last goal.
    const uint64_t n_idle = self->frame - knob->rest_frame;
    dezip_skip(&knob->smoother, self->rate, n_idle < UINT32_MAX ? (uint32_t)n_idle : UINT32_MAX);
    knob->is_moving = true;
    knob->low = fminf(fmaxf(knob->range.minimum, -FLT_MAX), knob->value);
    knob->high = fmaxf(fminf(knob->range.maximum, FLT_MAX), knob->value);
    self->moving[self->n_moving++] = knob;
  }

  // Modes that overshoot stop at the limits, unless the host itself has gone past them.
  knob->low = goal < knob->low ? goal : knob->low;
  knob->high = goal > knob->high ? goal : knob->high;
  dezip_set_goal(&knob->smoother, (double)goal);
  return sets_off;
}

void
knobs_set_goal(Knobs* knobs, Knob* knob, float goal)
{
  knob->goal->seen = goal;
  if (isfinite(goal) && bits_of(&goal) != bits_of(&knob->goal->value)) {
    knob->goal->value = goal;
    if (follow_goal(knobs, knob)) {
      choose_slices(knobs);
    }
  }
}

void
knobs_read_ports(Knobs* knobs)
{
  bool any_sets_off = false;
  for (uint32_t i = 0; i < knobs->n_knobs; ++i) {
    any_sets_off |= control_port_read(&knobs->goals[i]) && follow_goal(knobs, &knobs->knobs[i]);
  }
  if (any_sets_off) {
    choose_slices(knobs);
  }
}

static float
clamp(float value, float low, float high)
{
  const float at_least = value > low ? value : low;
  return at_least < high ? at_least : high;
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
    const double value = dezip_skip(&knob->smoother, self->rate, n_to_do);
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
  const double rate = self->rate / self->ahead_size;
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

void
knobs_advance(Knobs* knobs, uint32_t n_frames, uint32_t n_left, GridSet due)
{
  const bool is_fading = bypass_is_fading(&knobs->bypass);
  knobs->frame += n_frames;
  if (!n_left || is_fading) {
    skip(knobs, n_frames, is_fading ? ALL_GRIDS : due);
    return;
  }

  if (knobs->next == knobs->end) {
    plan_slices(knobs, n_frames, n_left);
  }
  knobs_take_ahead(knobs, due);
  if (knobs->end == 1) {
    settle(knobs);
  }
}
