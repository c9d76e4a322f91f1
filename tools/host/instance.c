// SPDX-License-Identifier: ISC

#include "host/instance.h"

#include "engine/engine.h"
#include "support/memory.h"
#include "support/report.h"

#include <glib.h>
#include <lv2/atom/atom.h>
#include <lv2/state/state.h>

#include <stdlib.h>
#include <string.h>

/// Reports everything that the plugin needs and the host lacks.
static bool
check_needs(const Instance* self)
{
  const Plugin* const plugin = self->plugin;
  bool ok = true;

  LilvNodes* const required = lilv_plugin_get_required_features(plugin->lilv);
  LILV_FOREACH(nodes, i, required)
  {
    const char* const uri = lilv_node_as_string(lilv_nodes_get(required, i));

    // lilv adds mapPath and freePath where they are of use: in the call that restores state.
    if (!features_contain(&self->features, uri) && strcmp(uri, LV2_STATE__mapPath) != 0 &&
        strcmp(uri, LV2_STATE__freePath) != 0) {
      ok = report_error("%s requires a feature that dezip lacks: %s", plugin->uri, uri);
    }
  }
  lilv_nodes_free(required);

  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    const Port* const port = &plugin->ports[i];
    if (port->type == PORT_UNKNOWN && !(port->flags & PORT_OPTIONAL)) {
      ok = report_error("%s has a port of a type that dezip lacks: %s", plugin->uri, port->symbol);
    }
  }
  return ok;
}

void
instance_connect(Instance* instance, uint32_t port, void* data)
{
  if (instance->engine) {
    engine_connect(instance->engine, port, data);
  } else {
    lilv_instance_connect_port(instance->lilv, port, data);
  }
}

static void*
port_data(Instance* self, const Port* port)
{
  return port->type == PORT_CONTROL ? &self->controls[port->index] : self->buffers[port->index];
}

static void
connect_port(Instance* self, const Port* port, RunLimits limits)
{
  const uint32_t i = port->index;
  self->controls[i] = port->is_input ? port_range(port, limits.rate).initial : 0.0F;

  if (port->type == PORT_AUDIO || port->type == PORT_CV) {
    float* const samples = g_new0(float, limits.max_frames);
    for (uint32_t frame = 0; port->type == PORT_CV && frame < limits.max_frames; ++frame) {
      samples[frame] = self->controls[i];
    }
    self->buffers[i] = samples;
  } else if (port->type == PORT_ATOM) {
    self->buffers[i] = g_malloc0(instance_atom_size(port));
    self->has_atoms = true;
  }

  instance_connect(self, i, port_data(self, port));
}

static void
clear_atoms(Instance* self, bool inputs)
{
  for (uint32_t i = 0; self->has_atoms && i < self->plugin->n_ports; ++i) {
    const Port* const port = &self->plugin->ports[i];
    if (port->type == PORT_ATOM && port->is_input == inputs) {
      instance_reset_atom(self, port);
    }
  }
}

static void
restore_default_state(Instance* self)
{
  const Plugin* const plugin = self->plugin;
  const LilvNode* const uri = lilv_plugin_get_uri(plugin->lilv);
  LilvNode* const predicate = lilv_new_uri(plugin->world, LV2_STATE__state);
  if (lilv_world_ask(plugin->world, uri, predicate, NULL)) {
    LilvState* const state = lilv_state_new_from_world(plugin->world, &self->features.map, uri);
    if (state) {
      lilv_state_restore(state, self->lilv, NULL, NULL, 0, self->features.list);
      lilv_state_free(state);
    }
  }
  lilv_node_free(predicate);
}

Instance*
instance_new(const Plugin* plugin, RunLimits limits)
{
  Instance* const self = g_new0(Instance, 1);
  self->plugin = plugin;
  self->controls = g_new0(float, plugin->n_ports);
  self->buffers = g_new0(void*, plugin->n_ports);
  features_init(&self->features, limits);
  self->chunk_type = features_map(&self->features, LV2_ATOM__Chunk);
  self->sequence_type = features_map(&self->features, LV2_ATOM__Sequence);

  if (check_needs(self)) {
    self->lilv = lilv_plugin_instantiate(plugin->lilv, limits.rate, self->features.list);
    if (!self->lilv) {
      report_error("%s failed to start at %g Hz", plugin->uri, limits.rate);
    }
  }
  if (!self->lilv) {
    instance_free(self);
    return NULL;
  }

  worker_attach(&self->features.worker, self->lilv);
  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    connect_port(self, &plugin->ports[i], limits);
  }
  clear_atoms(self, true);
  clear_atoms(self, false);
  restore_default_state(self);
  return self;
}

void
instance_use_plan(Instance* instance, const Plan* plan)
{
  const Plugin* const plugin = instance->plugin;
  const double rate = (double)instance->features.rate;
  const EngineSetup setup = {.descriptor = lilv_instance_get_descriptor(instance->lilv),
                             .handle = lilv_instance_get_handle(instance->lilv),
                             .ports = plugin->ports,
                             .n_ports = plugin->n_ports,
                             .plan = plan,
                             .rate = rate,
                             .map = &instance->features.map,
                             .sequence_size = SEQUENCE_SIZE};
  instance->engine = g_new0(Engine, 1);
  if (!engine_init(instance->engine, &setup)) {
    memory_fail();
  }

  const double time =
    engine_trace_time(ENGINE_DEFAULT_TIME, (uint32_t)instance->features.max_frames, rate);
  engine_configure(instance->engine, (DezipSettings){.mode = DEZIP_TRACE, .time = time});
  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    instance_connect(instance, i, port_data(instance, &plugin->ports[i]));
  }
}

void
instance_free(Instance* instance)
{
  if (!instance) {
    return;
  }

  if (instance->lilv && instance->is_active) {
    lilv_instance_deactivate(instance->lilv);
  }
  lilv_instance_free(instance->lilv);
  if (instance->engine) {
    engine_clear(instance->engine);
    g_free(instance->engine);
  }
  features_clear(&instance->features);
  for (uint32_t i = 0; i < instance->plugin->n_ports; ++i) {
    free(instance->buffers[i]);
  }
  free(instance->buffers);
  free(instance->controls);
  free(instance);
}

float*
instance_control(Instance* instance, const char* symbol)
{
  const Port* const port = plugin_port(instance->plugin, symbol);
  return port && port->type == PORT_CONTROL ? &instance->controls[port->index] : NULL;
}

uint32_t
instance_atom_size(const Port* port)
{
  const uint32_t size = port->minimum_size > SEQUENCE_SIZE ? port->minimum_size : SEQUENCE_SIZE;
  return (uint32_t)sizeof(LV2_Atom_Sequence) + ((size + 7U) & ~7U);
}

void
instance_reset_atom(const Instance* instance, const Port* port)
{
  const uint32_t space = instance_atom_size(port) - (uint32_t)sizeof(LV2_Atom);
  *(LV2_Atom*)instance->buffers[port->index] =
    port->is_input ? (LV2_Atom){sizeof(LV2_Atom_Sequence_Body), instance->sequence_type}
                   : (LV2_Atom){space, instance->chunk_type};
}

void
instance_play(Instance* instance, const Block* block)
{
  Engine* const engine = instance->engine;
  if (!instance->is_active) {
    engine ? engine_activate(engine) : lilv_instance_activate(instance->lilv);
    instance->is_active = true;
    worker_flush(&instance->features.worker);
  }

  clear_atoms(instance, false);
  if (engine) {
    engine_poll(engine);
    engine_run(engine, block);
    engine_resume(engine);
    worker_end_run(&instance->features.worker);
    engine_suspend(engine);
  } else {
    lilv_instance_run(instance->lilv, block->n_frames);
    worker_end_run(&instance->features.worker);
  }
  clear_atoms(instance, true);
}

void
instance_run(Instance* instance, uint32_t n_frames)
{
  instance_play(instance, &(Block){.n_frames = n_frames});
}
