// SPDX-License-Identifier: ISC

#include "rig.h"

#include <check.h>

#include <math.h>
#include <stdlib.h>

LilvWorld*
rig_load_world(void)
{
  LilvWorld* const world = lilv_world_new();
  LilvNode* const bundle = lilv_new_file_uri(world, NULL, BUILD_DIR "/lv2/dezip.lv2/");
  lilv_world_load_bundle(world, bundle);
  lilv_node_free(bundle);
  return world;
}

const LilvPlugin*
rig_find_plugin(LilvWorld* world, const char* uri)
{
  LilvNode* const node = lilv_new_uri(world, uri);
  const LilvPlugin* const plugin = lilv_plugins_get_by_uri(lilv_world_get_all_plugins(world), node);
  lilv_node_free(node);
  ck_assert_msg(plugin, "the bundle has no %s", uri);
  return plugin;
}

Rig*
rig_new(const char* uri, double rate, const LV2_Feature* const* features)
{
  static LilvWorld* world = NULL;
  world = world ? world : rig_load_world();

  Rig* const rig = calloc(1, sizeof(Rig));
  ck_assert_ptr_nonnull(rig);
  rig->world = world;
  rig->plugin = rig_find_plugin(rig->world, uri);
  rig->instance = lilv_plugin_instantiate(rig->plugin, rate, features);
  ck_assert_msg(rig->instance, "%s does not instantiate", uri);

  const uint32_t n_ports = lilv_plugin_get_num_ports(rig->plugin);
  ck_assert_uint_le(n_ports, RIG_MAX_PORTS);
  lilv_plugin_get_port_ranges_float(rig->plugin, NULL, NULL, rig->controls);

  LilvNode* const control = lilv_new_uri(rig->world, LV2_CORE__ControlPort);
  for (uint32_t i = 0; i < n_ports; ++i) {
    if (lilv_port_is_a(rig->plugin, lilv_plugin_get_port_by_index(rig->plugin, i), control)) {
      lilv_instance_connect_port(rig->instance, i, &rig->controls[i]);
    }
  }
  lilv_node_free(control);

  lilv_instance_activate(rig->instance);
  return rig;
}

void
rig_free(Rig* rig)
{
  lilv_instance_deactivate(rig->instance);
  lilv_instance_free(rig->instance);
  free(rig);
}

void
rig_restart(Rig* rig)
{
  lilv_instance_deactivate(rig->instance);
  lilv_instance_activate(rig->instance);
}

uint32_t
rig_index(const Rig* rig, const char* symbol)
{
  LilvNode* const node = lilv_new_string(rig->world, symbol);
  const LilvPort* const port = lilv_plugin_get_port_by_symbol(rig->plugin, node);
  lilv_node_free(node);
  if (!port) {
    ck_abort_msg("there is no port %s", symbol);
  }
  return lilv_port_get_index(rig->plugin, port);
}

float*
rig_control(Rig* rig, const char* symbol)
{
  return &rig->controls[rig_index(rig, symbol)];
}

void
rig_connect(Rig* rig, const char* symbol, void* data)
{
  lilv_instance_connect_port(rig->instance, rig_index(rig, symbol), data);
}

void
rig_run(Rig* rig, uint32_t n_frames)
{
  lilv_instance_run(rig->instance, n_frames);
}

float
rig_milliseconds(double seconds)
{
  return (float)(fabs(seconds) > 1e30 ? seconds : seconds * 1000.0);
}
