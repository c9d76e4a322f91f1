// SPDX-License-Identifier: ISC

// Runs the original: whole at rest, and in slices while a control moves.

#include "wrap/twin.h"

/* Until the first run the original reads the host's own floats, since some plugins look at their
   controls when they are activated, and the twin may not. */
static void
connect_original(const Twin* self, const Route* route)
{
  const bool is_smoothed = route->role == ROLE_KNOB && route->data && self->has_run;
  original_connect(&self->original, route->index,
                   is_smoothed ? &self->knobs.knobs[route->knob].value : route->data);
}

/* The other ports are connected again too, in the order that hosts use. Where a plugin's
   connect_port() falls through from one case to the next, a knob alone would take the next's place.
 */
static void
connect_knobs(const Twin* self)
{
  for (uint32_t i = 0; i < self->routes.n_ports; ++i) {
    if (self->routes.ports[i].data) {
      connect_original(self, &self->routes.ports[i]);
    }
  }
}

static ControlPort*
extra_port(Twin* self, uint32_t port)
{
  ControlPort* const controls = self->knobs.controls.ports;
  ControlPort* const ports[N_EXTRA_PORTS] = {
    [EXTRA_MODE] = &controls[CONTROL_MODE],       [EXTRA_TIME] = &controls[CONTROL_TIME],
    [EXTRA_RANGE] = &controls[CONTROL_RANGE],     [EXTRA_SLICE] = &self->slice,
    [EXTRA_ENABLED] = &controls[CONTROL_ENABLED], [EXTRA_FREEWHEEL] = &self->freewheel,
  };
  return ports[port];
}

void
twin_connect_port(LV2_Handle instance, uint32_t port, void* data)
{
  Twin* const self = instance;

  if (port < self->n_shared) {
    Route* const route = &self->routes.ports[port];
    route->data = data;
    if (route->role == ROLE_KNOB) {
      control_port_connect(&self->knobs.goals[route->knob], data);
    } else if (port == self->freewheel_index) {
      control_port_connect(&self->original_freewheel, data);
    }
    connect_original(self, route);
  } else if (port - self->n_shared < N_EXTRA_PORTS) {
    control_port_connect(extra_port(self, port - self->n_shared), data);
  }
}

void
twin_activate(LV2_Handle instance)
{
  Twin* const self = instance;

  self->grid = (SliceGrid){.rule = self->grid.rule};
  self->slice_start = 0;
  self->governor = (Governor){.rate = self->knobs.controls.rate};
  self->was_sliced = false;
  if (self->has_run) {
    self->has_run = false;
    connect_knobs(self);
  }
  if (self->original.descriptor->activate) {
    self->original.descriptor->activate(self->original.handle);
  }
}

/// How one block is to be cut.
typedef struct {
  uint32_t n_frames;
  uint32_t size;    ///< The user's choice of slice, or 0 for the measured ones
  bool is_governed; ///< The time that it takes may lengthen the slices
} Block;

static Block
read_block(Twin* self, uint32_t n_frames)
{
  control_port_read(&self->slice);
  control_port_read(&self->freewheel);
  control_port_read(&self->original_freewheel);

  const uint32_t size = (uint32_t)control_port_choice(&self->slice, 0, SLICE_MAX_SIZE);
  const bool is_offline =
    control_port_is_on(&self->freewheel) || control_port_is_on(&self->original_freewheel);
  return (Block){n_frames, size, n_frames && !size && !is_offline};
}

/// Returns the grids on which a new slice of `size` counts as the start of a cell.
static inline GridSet
grids_due(Twin* self, const Block* block, uint32_t size)
{
  // Two frames are in different cells of 2^k if they differ in bit k or above.
  const GridSet crossed = ((uint32_t)self->grid.frame ^ self->slice_start) & ~GRID_OF_BLOCKS;
  const GridSet due = crossed | size | (self->is_new_block ? GRID_OF_BLOCKS : 0);
  self->slice_start = (uint32_t)self->grid.frame;
  self->is_new_block = false;
  return block->size || size == SLICE_NONE ? ALL_GRIDS : due;
}

/// Moves the knobs on if a new slice starts, and returns how many of `n_left` frames to run.
static inline uint32_t
next_slice(Twin* self, const Block* block, uint32_t n_left, bool is_late)
{
  uint32_t size = block->size ? block->size : self->knobs.measured_slice;
  if (block->is_governed) {
    size = governor_slice(&self->governor, size, block->n_frames);
  }

  uint32_t n_ahead = slice_next(&self->grid, size, n_left);
  bool is_regular = n_ahead == size && run_rule_allows_any(self->grid.rule);
  if (is_late || !routes_can_cut(&self->routes)) {
    const uint32_t n_added = slice_stretch(&self->grid, n_left);
    n_ahead += n_added;
    is_regular = is_regular && !n_added;
  }
  if (n_ahead) {
    knobs_advance(&self->knobs, n_ahead, is_regular ? n_left : 0, grids_due(self, block, size));
  }
  return slice_take(&self->grid, n_left, self->knobs.n_moving);
}

/// Returns how many runs the original made of the block.
static uint32_t
run_moving(Twin* self, const Block* block)
{
  const Original* const original = &self->original;
  const uint32_t n_frames = block->n_frames;

  routes_begin(&self->routes);
  self->is_new_block = true;
  uint32_t length = next_slice(self, block, n_frames, false);
  if (length == n_frames) {
    original_run(original, n_frames);
    return 1;
  }

  uint32_t n_runs = 0;
  for (uint32_t start = 0; start < n_frames;) {
    const bool is_last = start + length == n_frames;
    routes_open_slice(&self->routes, start, length, is_last);
    original_run(original, length);

    // Every run is owed an end_run, and the host gives the last.
    if (!is_last && original->worker.end_run) {
      original->worker.end_run(original->handle);
    }

    routes_close_slice(&self->routes);
    start += length;
    ++n_runs;
    if (!is_last) {
      const bool is_checked = block->is_governed && !(n_runs & (n_runs - 1));
      length = next_slice(self, block, n_frames - start,
                          is_checked && governor_is_late(&self->governor, start));
    }
  }
  routes_end(&self->routes);
  self->was_sliced = true;
  return n_runs;
}

void
twin_run(LV2_Handle instance, uint32_t n_frames)
{
  Twin* const self = instance;

  if (!self->has_run) {
    self->has_run = true;
    knobs_jump(&self->knobs);
    connect_knobs(self);
  }

  self->was_sliced = false;
  const bool is_moving = knobs_poll(&self->knobs) && n_frames;
  const Block block = read_block(self, n_frames);
  const bool is_timed = block.is_governed && (is_moving || governor_samples_rest(&self->governor));
  if (is_timed) {
    governor_begin(&self->governor, n_frames);
  }

  uint32_t n_runs = 1;
  if (is_moving) {
    n_runs = run_moving(self, &block);
  } else {
    original_run(&self->original, slice_take(&self->grid, n_frames, false));
  }
  if (is_timed) {
    governor_end(&self->governor, n_runs, is_moving);
  }
}

void
twin_deactivate(LV2_Handle instance)
{
  Twin* const self = instance;

  self->was_sliced = false;
  if (self->original.descriptor->deactivate) {
    self->original.descriptor->deactivate(self->original.handle);
  }
}
