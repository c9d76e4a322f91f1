// SPDX-License-Identifier: ISC

#include "measure/sweep.h"

#include "dezip.h"
#include "measure/garbage.h"

#include <glib.h>

#include <math.h>

enum {
  N_BLOCKS_PER_ESTIMATE = 3,
  STEP_FRAME = 8 * ZIPPER_BLOCK,
};

typedef struct {
  double low, high; ///< Values, or their logarithms
  bool is_logarithmic;
} Travel;

typedef struct {
  DezipSmoother smoother;
  Travel travel;
  float initial;
  float* control;
} Mover;

typedef struct {
  const Sweep* sweep;
  Take take;
  SliceGrid grid;
  Mover* movers;
} Sweeper;

/// A limit that is not declared is put at twice the size of the default from it, or at 2.
static Travel
travel_of(const Port* port)
{
  const PortRange range = port_range(port, ZIPPER_RATE);
  const double initial = (double)range.initial;
  const double reach = 2.0 * fmax(fabs(initial), 1.0);
  const double low = isfinite(range.minimum) ? (double)range.minimum : initial - reach;
  const double high = isfinite(range.maximum) ? (double)range.maximum : initial + reach;
  return port->flags & PORT_LOGARITHMIC && low > 0.0 && high > 0.0
           ? (Travel){log(low), log(high), true}
           : (Travel){low, high, false};
}

static float
value_at(Travel travel, double position)
{
  const double value = travel.low + (travel.high - travel.low) * position;
  return (float)(travel.is_logarithmic ? exp(value) : value);
}

float
sweep_value(const Port* port, double position)
{
  return value_at(travel_of(port), position);
}

static void
sweeper_begin(Sweeper* self, const Sweep* sweep, Sound* sound)
{
  *self = (Sweeper){sweep, .grid = {.rule = sweep->rule}, .movers = g_new(Mover, sweep->n_ports)};
  take_begin(&self->take, sweep->subject, sweep->shape == SWEEP_SINE ? SIGNAL_TONE : SIGNAL_NOISE,
             sound);

  for (size_t i = 0; i < sweep->n_ports; ++i) {
    const Port* const port = sweep->ports[i];
    Mover* const mover = &self->movers[i];
    mover->control = &self->take.instance->controls[port->index];
    mover->travel = travel_of(port);
    mover->initial = *mover->control;

    const bool is_logarithmic = port->flags & PORT_LOGARITHMIC;
    dezip_init(&mover->smoother,
               (DezipSettings){
                 .scale = is_logarithmic ? DEZIP_SCALE_LOGARITHMIC : DEZIP_SCALE_LINEAR,
                 .time = 0.05,
                 .range = port_span(port, ZIPPER_RATE),
               });
  }
}

static void
sweeper_end(Sweeper* self)
{
  take_end(&self->take);
  g_free(self->movers);
}

static float
goal_at(const Sweep* sweep, const Mover* mover, uint32_t frame)
{
  if (sweep->shape == SWEEP_STEP) {
    const float span = value_at(mover->travel, 1.0) - value_at(mover->travel, 0.0);
    const float inwards = mover->initial > value_at(mover->travel, 0.5) ? -span : span;
    return mover->initial + (frame < STEP_FRAME ? 0.0F : inwards * (float)sweep->depth);
  }

  // Controls rest until the notes have begun, or one that acts only on new notes would seem heard.
  const double offset = frame > TAKE_NOTE_FRAME ? zipper_sweep(frame, -0.5, 0.5) : 0.0;
  return value_at(mover->travel, sweep->centre + offset * sweep->depth);
}

static void
play_block(Sweeper* self, uint32_t slice)
{
  const Sweep* const sweep = self->sweep;
  Mover* const end = self->movers + sweep->n_ports;
  const uint32_t frame = self->take.sound->n_frames;
  bool any_moves = false;
  for (Mover* mover = self->movers; mover < end; ++mover) {
    *mover->control = goal_at(sweep, mover, frame);
    dezip_set_goal(&mover->smoother, (double)*mover->control);
    any_moves = any_moves || dezip_is_moving(&mover->smoother);
  }

  const bool is_smoothed = slice && any_moves;
  take_open_block(&self->take);
  while (self->take.n_left) {
    const uint32_t n_ahead = is_smoothed ? slice_next(&self->grid, slice, self->take.n_left) : 0;
    for (Mover* mover = self->movers; n_ahead && mover < end; ++mover) {
      *mover->control = (float)dezip_skip(&mover->smoother, ZIPPER_RATE, n_ahead);
    }
    if (sweep->shape == SWEEP_STEP) {
      soil_stack(is_smoothed);
    }
    take_run(&self->take, slice_take(&self->grid, self->take.n_left, is_smoothed));
  }
}

void
sweep_play(const Sweep* sweep, Sound* sound)
{
  Sweeper self;
  sweeper_begin(&self, sweep, sound);
  for (uint32_t block = 0; block < sweep->n_blocks; ++block) {
    play_block(&self, sweep->slice);
  }
  sweeper_end(&self);
}

/// One block within the load is enough, since other work on the machine only ever adds to it.
static bool
may_fit(Sweeper* self, uint32_t slice, double max_load)
{
  for (int i = 0; i < N_BLOCKS_PER_ESTIMATE; ++i) {
    play_block(self, slice);
    if (self->take.block_load <= max_load) {
      return true;
    }
  }
  return false;
}

uint32_t
sweep_estimate_slice(const Sweep* sweep, double max_load, Sound* sound)
{
  Sweeper self;
  sweeper_begin(&self, sweep, sound);
  play_block(&self, 0);
  play_block(&self, 0);

  uint32_t slice = ZIPPER_BLOCK;
  while (slice / 2 >= sweep->slice && may_fit(&self, slice / 2, max_load)) {
    slice /= 2;
  }
  sweeper_end(&self);
  return slice;
}
