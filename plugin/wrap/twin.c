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

static void
connect_knobs(const Twin* self)
{
  for (uint32_t i = 0; i < self->routes.n_ports; ++i) {
    if (self->routes.ports[i].role == ROLE_KNOB) {
      connect_original(self, &self->routes.ports[i]);
    }
  }
}

void
twin_connect_port(LV2_Handle instance, uint32_t port, void* data)
{
  Twin* const self = instance;

  if (port < self->routes.n_ports) {
    Route* const route = &self->routes.ports[port];
    route->data = data;
    if (route->role == ROLE_KNOB) {
      knobs_connect(&self->knobs, route->knob, data);
    }
    connect_original(self, route);
  } else if (port - self->routes.n_ports < N_EXTRA_PORTS) {
    knobs_connect_extra(&self->knobs, (ExtraPort)(port - self->routes.n_ports), data);
  }
}

void
twin_activate(LV2_Handle instance)
{
  Twin* const self = instance;

  self->grid = (SliceGrid){0};
  self->was_sliced = false;
  if (self->has_run) {
    self->has_run = false;
    connect_knobs(self);
  }
  if (self->original.descriptor->activate) {
    self->original.descriptor->activate(self->original.handle);
  }
}

/// Moves the knobs on if a new slice starts, and returns how many of `n_left` frames to run.
static uint32_t
next_slice(Twin* self, uint32_t n_left)
{
  uint32_t n_ahead = slice_open(&self->grid, self->knobs.slice_size);
  if (!routes_can_cut(&self->routes)) {
    n_ahead += slice_stretch(&self->grid, n_left);
  }
  if (n_ahead) {
    knobs_advance(&self->knobs, n_ahead);
  }
  return slice_take(&self->grid, n_left, self->knobs.n_moving);
}

static void
run_moving(Twin* self, uint32_t n_frames)
{
  const Original* const original = &self->original;

  routes_begin(&self->routes);
  uint32_t length = next_slice(self, n_frames);
  if (length == n_frames) {
    original_run(original, n_frames);
    return;
  }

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
    length = is_last ? 0 : next_slice(self, n_frames - start);
  }
  routes_end(&self->routes);
  self->was_sliced = true;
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
  if (knobs_poll(&self->knobs) && n_frames) {
    run_moving(self, n_frames);
  } else {
    original_run(&self->original, slice_take(&self->grid, n_frames, false));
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
