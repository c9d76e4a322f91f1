// SPDX-License-Identifier: ISC

#include "fixture_host.h"

#include "host/host.h"
#include "suite.h"

#include <lv2/atom/util.h>

#include <stdlib.h>
#include <string.h>

LilvWorld*
fixture_load_world(void)
{
  setenv("LV2_PATH", BUILD_DIR "/tests/wrap/original:" BUILD_DIR "/tests/wrap/wrapped", 1);
  return host_load_installed();
}

Instance*
fixture_open_with(const char* uri, RunLimits limits)
{
  LilvWorld* const world = fixture_load_world();
  const LilvPlugin* const plugin = host_find_plugin(world, uri);
  ck_assert_ptr_nonnull(plugin);
  Instance* const instance = instance_new(plugin_new(world, plugin), limits);
  ck_assert_ptr_nonnull(instance);
  return instance;
}

Instance*
fixture_open(const char* uri)
{
  return fixture_open_with(uri, (RunLimits){.rate = RATE, .max_frames = MAX_BLOCK});
}

Instance*
fixture_open_moving(void)
{
  Instance* const probe = fixture_open(TWIN(PROBE_URI));
  instance_run(probe, MAX_BLOCK);
  probe->controls[PORT_TIME] = 60000.0F;
  probe->controls[PROBE_LEVEL] = 1.0F;
  return probe;
}

void
fixture_close(Instance* instance)
{
  Plugin* const plugin = (Plugin*)instance->plugin;
  LilvWorld* const world = plugin->world;
  instance_free(instance);
  plugin_free(plugin);
  lilv_world_free(world);
}

float*
fixture_signal(const Instance* instance, ProbePort port)
{
  return instance->buffers[port];
}

void
fixture_append(void* sequence, int64_t frame, LV2_Atom atom, const void* body)
{
  LV2_Atom* const header = sequence;
  LV2_Atom_Event* const event = (void*)((char*)(header + 1) + header->size);
  *event = (LV2_Atom_Event){{frame}, atom};
  memset(event + 1, 0, lv2_atom_pad_size(atom.size));
  memcpy(event + 1, body, atom.size);
  header->size += (uint32_t)sizeof(*event) + lv2_atom_pad_size(atom.size);
}
