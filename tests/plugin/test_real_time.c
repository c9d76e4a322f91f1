// SPDX-License-Identifier: ISC

// No plugin of the bundle touches the heap in `run` or `connect_port`, whatever its controls do.

#include "allocations.h"
#include "host/host.h"
#include "host/instance.h"
#include "random.h"
#include "rig.h"
#include "suite.h"

#include <lv2/atom/util.h>
#include <lv2/midi/midi.h>

enum {
  MAX_FRAMES = 512,
};

static void
send_controller(Instance* instance, LV2_Atom_Sequence* sequence, LV2_URID midi_type, Random* random)
{
  const struct {
    LV2_Atom_Event head;
    uint8_t bytes[8];
  } event = {{.body = {3, midi_type}},
             {0xB0, (uint8_t)random_below(random, 128), (uint8_t)random_below(random, 128)}};

  sequence->atom = (LV2_Atom){sizeof(sequence->body), instance->sequence_type};
  ck_assert_ptr_nonnull(lv2_atom_sequence_append_event(sequence, 64, &event.head));
}

static void
stir(Instance* instance, LV2_URID midi_type, Random* random)
{
  for (uint32_t i = 0; i < instance->plugin->n_ports; ++i) {
    const Port* const port = &instance->plugin->ports[i];
    if (port->type == PORT_CONTROL && !random_below(random, 8)) {
      const double share =
        pow(random_between(random, 0.0, 1.0), port->flags & PORT_LOGARITHMIC ? 20.0 : 1.0);
      instance->controls[i] = port->minimum + (float)share * (port->maximum - port->minimum);
    } else if (port->type == PORT_CV || port->type == PORT_AUDIO) {
      for (int frame = 0; frame < MAX_FRAMES; ++frame) {
        ((float*)instance->buffers[i])[frame] = (float)random_below(random, 3);
      }
    } else if (port->type == PORT_ATOM && port->is_input) {
      send_controller(instance, instance->buffers[i], midi_type, random);
    }
  }
}

static void
check_plugin(LilvWorld* world, const LilvPlugin* lilv)
{
  Random random = {1};
  Plugin* const plugin = plugin_new(world, lilv);
  Instance* const instance = instance_new(plugin, (RunLimits){48000.0, MAX_FRAMES, false});
  ck_assert_ptr_nonnull(instance);
  const LV2_URID midi_type = features_map(&instance->features, LV2_MIDI__MidiEvent);
  instance_run(instance, 0);

  for (int round = 0; round < 500; ++round) {
    stir(instance, midi_type, &random);
    const uint32_t port = random_below(&random, plugin->n_ports);
    void* const buffer = plugin->ports[port].type == PORT_CONTROL ? &instance->controls[port]
                                                                  : instance->buffers[port];

    const unsigned long before = allocations_count();
    lilv_instance_connect_port(instance->lilv, port, NULL);
    lilv_instance_connect_port(instance->lilv, port, buffer);
    instance_run(instance, random_below(&random, MAX_FRAMES));
    const unsigned long after = allocations_count();
    ck_assert_msg(after == before, "%s uses the heap", plugin->uri);
  }

  instance_free(instance);
  plugin_free(plugin);
}

START_TEST(run_never_allocates)
{
  LilvWorld* const world = rig_load_world();
  const LilvPlugins* const plugins = lilv_world_get_all_plugins(world);
  ck_assert_uint_ge(lilv_plugins_size(plugins), 8);
  LILV_FOREACH(plugins, i, plugins)
  {
    check_plugin(world, lilv_plugins_get(plugins, i));
  }
  lilv_world_free(world);
}
END_TEST

START_TEST(the_count_sees_into_the_bundle)
{
  Rig* const rig = rig_new("urn:dezip:control", 48000.0, NULL);
  const LV2_Descriptor* const descriptor = lilv_instance_get_descriptor(rig->instance);

  const unsigned long before = allocations_count();
  descriptor->cleanup(descriptor->instantiate(descriptor, 48000.0, "", NULL));
  const unsigned long after = allocations_count();
  ck_assert_uint_ge(after - before, 2);
  rig_free(rig);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, run_never_allocates);
  tcase_add_test(tests, the_count_sees_into_the_bundle);
}
