// SPDX-License-Identifier: ISC

// Every plugin's presets, found and loaded the way a host does it.

#include "rig.h"
#include "suite.h"

#include <lv2/presets/presets.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CONTROL_PRESETS                                                                            \
  "de-zipper slow-fade portamento frequency-glide envelope-follower slew-limiter camera-follow "   \
  "camera-turn spring bounce follow-automation"
#define GAIN_PRESETS "follow-automation de-zipper quick-mute slow-fade duck dim"

/// Saved projects name presets by URI, so these stay. The first of each holds the defaults.
static const struct {
  const char* plugin;
  const char* family;
  const char* names;
  int n_shaping; ///< How many controls every one of them sets
} families[] = {
  {"urn:dezip:control", "control", CONTROL_PRESETS, 6},
  {"urn:dezip:control-cv", "control", CONTROL_PRESETS, 6},
  {"urn:dezip:cv", "control", CONTROL_PRESETS, 6},
  {"urn:dezip:vector", "vector",
   "de-zipper camera-follow steady-travel spring bounce follow-automation", 3},
  {"urn:dezip:gain", "gain", GAIN_PRESETS, 6},
  {"urn:dezip:gain-stereo", "gain", GAIN_PRESETS, 6},
  {"urn:dezip:midi", "midi", "de-zipper fine-knob portamento breath-and-pressure hardware-port mpe",
   12},
  {"urn:dezip:control-midi", "control-midi", "de-zipper slow-fade bounce hardware-port", 6},
  {"urn:dezip:midi-cv", "midi-cv", "knob slow-knob glide breath-and-pressure", 5},
};

typedef struct {
  Rig rig; ///< With no instance
  float minimums[RIG_MAX_PORTS];
  float maximums[RIG_MAX_PORTS];
  uint32_t set; ///< A bit for each port that the preset has set
  bool is_default;
} Host;

static LV2_URID
map_uri(LV2_URID_Map_Handle handle, const char* uri)
{
  (void)handle;
  return strcmp(uri, "http://lv2plug.in/ns/ext/atom#Float") == 0 ? 1 : 2;
}

static void
check_value(const char* symbol, void* handle, const void* data, uint32_t size, uint32_t type)
{
  Host* const host = handle;
  const uint32_t index = rig_index(&host->rig, symbol);
  ck_assert_uint_eq(type, 1);
  ck_assert_uint_eq(size, sizeof(float));

  const float value = *(const float*)data;
  ck_assert_msg(value >= host->minimums[index] && value <= host->maximums[index], "%s", symbol);
  host->is_default &= value == host->rig.controls[index];
  if (strcmp(symbol, "gain") != 0) {
    host->set |= UINT32_C(1) << index;
  }
}

/// Fails unless the label, as a name in a URI, is `name`.
static void
check_label(const char* label, const char* name)
{
  ck_assert_uint_eq(strlen(label), strlen(name));
  for (size_t i = 0; name[i]; ++i) {
    ck_assert_int_eq(label[i] == ' ' ? '-' : tolower(label[i]), name[i]);
  }
}

static void
load_preset(Host* host, const LilvNode* preset, const char* name)
{
  LV2_URID_Map map = {NULL, map_uri};
  lilv_world_load_resource(host->rig.world, preset);
  LilvState* const state = lilv_state_new_from_world(host->rig.world, &map, preset);
  ck_assert_ptr_nonnull(state);
  check_label(lilv_state_get_label(state), name);

  host->set = 0;
  host->is_default = true;
  lilv_state_emit_port_values(state, check_value, host);
  lilv_state_free(state);
}

START_TEST(presets_are_listed_and_set_the_same_controls_within_their_bounds)
{
  LilvWorld* const world = rig_load_world();
  Host host = {.rig = {world, rig_find_plugin(world, families[_i].plugin), NULL, {0}}};
  lilv_plugin_get_port_ranges_float(host.rig.plugin, host.minimums, host.maximums,
                                    host.rig.controls);
  LilvNode* const type = lilv_new_uri(world, LV2_PRESETS__Preset);
  LilvNodes* const listed = lilv_plugin_get_related(host.rig.plugin, type);

  unsigned count = 0;
  uint32_t first_set = 0;
  char name[32];
  int length = 0;
  for (const char* next = families[_i].names; sscanf(next, "%31s%n", name, &length) == 1;
       next += length) {
    char uri[96];
    snprintf(uri, sizeof(uri), "urn:dezip:preset:%s:%s", families[_i].family, name);
    LilvNode* const preset = lilv_new_uri(world, uri);
    ck_assert_msg(lilv_nodes_contains(listed, preset), "%s is not listed", uri);
    load_preset(&host, preset, name);
    lilv_node_free(preset);

    ck_assert(host.is_default == !count);
    first_set = count++ ? first_set : host.set;
    ck_assert_uint_eq(host.set, first_set);
  }
  ck_assert_int_eq(__builtin_popcount(first_set), families[_i].n_shaping);
  ck_assert_uint_eq(lilv_nodes_size(listed), count);

  lilv_nodes_free(listed);
  lilv_node_free(type);
  lilv_world_free(world);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, presets_are_listed_and_set_the_same_controls_within_their_bounds, 0,
                      COUNT(families));
}
