// SPDX-License-Identifier: ISC

/* The ports of the gain and MIDI plugins, which saved projects rely on.

   The other tests reach every port by its symbol, and so hold the C to the same indices. */

#include "rig.h"
#include "suite.h"

#include <lv2/port-groups/port-groups.h>

#include <math.h>
#include <stdio.h>

#define SHARED "mode=0 time=50 range=0 enabled=1 split=0 fall_time=50 "
#define GAIN SHARED "gain=0 mute=0 decibels=0 "

/// Each port in index order: a control with its default, or < for an input and > for an output.
static const char* const frozen[][2] = {
  {"urn:dezip:gain", GAIN "in< out> "},
  {"urn:dezip:gain-stereo", GAIN "in_l< in_r< out_l> out_r> "},
  {"urn:dezip:midi", SHARED "interval=2 channel=0 controllers=1 controller=0 fine=0 bend=1 "
                            "pressure=0 midi_in< midi_out> "},
  {"urn:dezip:control-midi", SHARED "interval=2 channel=1 message=0 controller=1 in=0 midi_out> "},
};

START_TEST(symbols_indices_and_defaults_are_frozen)
{
  LilvWorld* const world = rig_load_world();
  const LilvPlugin* const plugin = rig_find_plugin(world, frozen[_i][0]);
  LilvNode* const input = lilv_new_uri(world, LV2_CORE__InputPort);
  float defaults[RIG_MAX_PORTS];
  lilv_plugin_get_port_ranges_float(plugin, NULL, NULL, defaults);

  char text[1024] = "";
  char* end = text;
  for (uint32_t i = 0; i < lilv_plugin_get_num_ports(plugin); ++i) {
    const LilvPort* const port = lilv_plugin_get_port_by_index(plugin, i);
    const char* const symbol = lilv_node_as_string(lilv_port_get_symbol(plugin, port));
    const char arrow = lilv_port_is_a(plugin, port, input) ? '<' : '>';
    end += isnan(defaults[i]) ? snprintf(end, 32, "%s%c ", symbol, arrow)
                              : snprintf(end, 32, "%s=%g ", symbol, (double)defaults[i]);
  }
  ck_assert_str_eq(text, frozen[_i][1]);
  lilv_node_free(input);
  lilv_world_free(world);
}
END_TEST

static void
assert_property(Rig* rig, const char* symbol, const char* property, const char* expected)
{
  const LilvPort* const port = lilv_plugin_get_port_by_index(rig->plugin, rig_index(rig, symbol));
  LilvNode* const predicate = lilv_new_uri(rig->world, property);
  LilvNode* const value = lilv_port_get(rig->plugin, port, predicate);
  ck_assert_ptr_nonnull(value);
  ck_assert_str_eq(lilv_node_as_string(value), expected);
  lilv_node_free(value);
  lilv_node_free(predicate);
}

START_TEST(stereo_ports_are_grouped)
{
  static const char* const symbols[] = {"in_l", "in_r", "out_l", "out_r"};
  Rig* const rig = rig_new("urn:dezip:gain-stereo", 48000.0, NULL);
  for (int i = 0; i < COUNT(symbols); ++i) {
    assert_property(rig, symbols[i], LV2_PORT_GROUPS__group,
                    i < 2 ? "urn:dezip:gain-stereo#in" : "urn:dezip:gain-stereo#out");
    assert_property(rig, symbols[i], LV2_CORE__designation,
                    i % 2 ? LV2_PORT_GROUPS__right : LV2_PORT_GROUPS__left);
  }
  rig_free(rig);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, symbols_indices_and_defaults_are_frozen, 0, COUNT(frozen));
  tcase_add_test(tests, stereo_ports_are_grouped);
}
