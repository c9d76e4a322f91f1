// SPDX-License-Identifier: ISC

// Reads the twin's own ports, and has the engine play each block within the governor's limits.

#include "wrap/twin.h"

#include "model/record.h"

static ControlPort*
extra_port(Twin* self, uint32_t port)
{
  ControlPort* const controls = self->controls.ports;
  ControlPort* const ports[N_EXTRA_PORTS] = {
    [EXTRA_MODE] = &controls[CONTROL_MODE],
    [EXTRA_TIME] = &controls[CONTROL_TIME],
    [EXTRA_RANGE] = &controls[CONTROL_RANGE],
    [EXTRA_SLICE] = &self->slicing[SLICING_SIZE],
    [EXTRA_ENABLED] = &controls[CONTROL_ENABLED],
    [EXTRA_FREEWHEEL] = &self->slicing[SLICING_FREEWHEEL],
  };
  return ports[port];
}

void
twin_connect_port(LV2_Handle instance, uint32_t port, void* data)
{
  Twin* const self = instance;

  if (port < self->n_shared) {
    if (port == self->freewheel_index) {
      control_port_connect(&self->slicing[SLICING_ORIGINAL_FREEWHEEL], data);
    }
    engine_connect(&self->engine, port, data);
  } else if (port - self->n_shared < N_EXTRA_PORTS) {
    control_port_connect(extra_port(self, port - self->n_shared), data);
  }
}

void
twin_activate(LV2_Handle instance)
{
  Twin* const self = instance;

  self->governor = (Governor){.rate = self->controls.rate};
  self->blocks = (RecentBlocks){0};
  engine_activate(&self->engine);
}

/// Counts a block, and returns the longest of the last one to two seconds.
static uint32_t
longest_block(RecentBlocks* self, uint32_t n_frames, double rate)
{
  if ((double)self->n_counted > rate) {
    *self = (RecentBlocks){.longest_before = self->longest};
  }
  self->n_counted += n_frames;
  self->longest = n_frames > self->longest ? n_frames : self->longest;
  return self->longest > self->longest_before ? self->longest : self->longest_before;
}

static void
read_settings(Twin* self, uint32_t n_frames)
{
  const bool has_changed = controls_poll(&self->controls);
  const uint32_t longest = longest_block(&self->blocks, n_frames, self->controls.rate);
  if (has_changed || longest != self->block_length) {
    DezipSettings settings = self->controls.settings;
    if (settings.mode == DEZIP_TRACE) {
      settings.time = engine_trace_time(settings.time, longest, self->controls.rate);
    }
    self->block_length = longest;
    engine_configure(&self->engine, settings);
    engine_enable(&self->engine, self->controls.enabled);
  }
}

static bool
is_late(void* governor, uint32_t n_done)
{
  return governor_is_late(governor, n_done);
}

/// Sets how blocks are cut, from the ports for that.
static void
choose_slicing(Twin* self)
{
  const ControlPort* const ports = self->slicing;
  const uint32_t slice = (uint32_t)control_port_choice(&ports[SLICING_SIZE], 0, SLICE_MAX_SIZE);
  const bool is_offline = control_port_is_on(&ports[SLICING_FREEWHEEL]) ||
                          control_port_is_on(&ports[SLICING_ORIGINAL_FREEWHEEL]);
  const bool is_live = !slice && !is_offline;
  self->block = (Block){.slice = slice,
                        .is_live = is_live,
                        .may_be_edited = !is_offline,
                        .is_late = is_live ? is_late : NULL,
                        .handle = &self->governor};
}

void
twin_run(LV2_Handle instance, uint32_t n_frames)
{
  Twin* const self = instance;

  read_settings(self, n_frames);
  const bool may_be_cut = engine_poll(&self->engine);
  if (control_ports_poll(self->slicing, N_SLICING_PORTS) || self->engine.is_first_block) {
    choose_slicing(self);
  }

  Block* const block = &self->block;
  block->n_frames = n_frames;
  block->least_slice = block->is_live ? self->governor.least_slice : 0;
  const bool is_timed =
    block->is_live && n_frames && (may_be_cut || governor_samples_rest(&self->governor));
  if (is_timed) {
    governor_begin(&self->governor, n_frames);
  }

  const bool was_moving = self->engine.knobs.n_moving;
  const uint32_t n_runs = engine_run(&self->engine, block);
  if (is_timed) {
    governor_end(&self->governor, n_runs, was_moving || self->engine.knobs.n_moving || n_runs > 1);
  }
}

void
twin_deactivate(LV2_Handle instance)
{
  Twin* const self = instance;

  self->engine.was_routed = false;
  if (self->original.descriptor->deactivate) {
    self->original.descriptor->deactivate(self->original.handle);
  }
}
