// SPDX-License-Identifier: ISC

// Reads the twin's own ports, and has the engine play each block within the governor's limits.

#include "wrap/twin.h"

#include "model/record.h"

static ControlPort*
extra_port(Twin* self, uint32_t port)
{
  ControlPort* const controls = self->controls.ports;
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
    if (port == self->freewheel_index) {
      control_port_connect(&self->original_freewheel, data);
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
  self->last_n_frames = 0;
  engine_activate(&self->engine);
}

static void
read_settings(Twin* self, uint32_t n_frames)
{
  const bool has_changed = controls_poll(&self->controls);
  DezipSettings settings = self->controls.settings;
  if (settings.mode == DEZIP_TRACE) {
    const uint32_t longest = n_frames > self->last_n_frames ? n_frames : self->last_n_frames;
    settings.time = engine_trace_time(settings.time, longest, self->controls.rate);
  }
  self->last_n_frames = n_frames ? n_frames : self->last_n_frames;

  if (has_changed || settings.time != self->time) {
    self->time = settings.time;
    engine_configure(&self->engine, settings);
    engine_enable(&self->engine, self->controls.enabled);
  }
}

static bool
is_late(void* governor, uint32_t n_done)
{
  return governor_is_late(governor, n_done);
}

static Block
read_block(Twin* self, uint32_t n_frames)
{
  control_port_read(&self->slice);
  control_port_read(&self->freewheel);
  control_port_read(&self->original_freewheel);

  const uint32_t slice = (uint32_t)control_port_choice(&self->slice, 0, SLICE_MAX_SIZE);
  const bool is_offline =
    control_port_is_on(&self->freewheel) || control_port_is_on(&self->original_freewheel);
  if (slice || is_offline) {
    return (Block){.n_frames = n_frames, .slice = slice};
  }
  return (Block){.n_frames = n_frames,
                 .least_slice = self->governor.least_slice,
                 .is_live = true,
                 .is_late = is_late,
                 .handle = &self->governor};
}

void
twin_run(LV2_Handle instance, uint32_t n_frames)
{
  Twin* const self = instance;

  read_settings(self, n_frames);
  const bool may_be_cut = engine_poll(&self->engine);
  const Block block = read_block(self, n_frames);
  const bool is_timed =
    block.is_live && n_frames && (may_be_cut || governor_samples_rest(&self->governor));
  if (is_timed) {
    governor_begin(&self->governor, n_frames);
  }

  const bool was_moving = self->engine.knobs.n_moving;
  const uint32_t n_runs = engine_run(&self->engine, &block);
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
