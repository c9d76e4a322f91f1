// SPDX-License-Identifier: ISC

// Holds C and Turtle equal, freezes the ports, and checks that every description is complete.

#include "common/scalar.h"
#include "rig.h"
#include "suite.h"

#include <lv2/port-props/port-props.h>
#include <lv2/units/units.h>

#include <dlfcn.h>

typedef struct {
  const char* symbol;
  int index; ///< In C
} Port;

// A release promises these symbols, and that each has its place in the list as its index.

static const Port scalar_ports[] = {
  {"mode", CONTROL_MODE},       {"time", CONTROL_TIME},       {"range", CONTROL_RANGE},
  {"enabled", CONTROL_ENABLED}, {"split", CONTROL_SPLIT},     {"fall_time", CONTROL_FALL_TIME},
  {"minimum", CONTROL_MINIMUM}, {"maximum", CONTROL_MAXIMUM}, {"scale", CONTROL_SCALE},
  {"reset", SCALAR_RESET},      {"moving", SCALAR_MOVING},    {"in", SCALAR_IN},
  {"out", SCALAR_OUT},
};

static const char* const vector_symbols[] = {"mode", "time", "range", "enabled", "in_x",
                                             "in_y", "in_z", "out_x", "out_y",   "out_z"};

static const char* const scalar_uris[] = {"urn:dezip:control", "urn:dezip:control-cv",
                                          "urn:dezip:cv"};

static bool
port_has(const Rig* rig, const LilvPort* port, const char* predicate, const char* object)
{
  LilvNode* const key = lilv_new_uri(rig->world, predicate);
  LilvNode* const value = object ? lilv_new_uri(rig->world, object) : NULL;
  const bool has = lilv_world_ask(rig->world, lilv_port_get_node(rig->plugin, port), key, value);
  lilv_node_free(value);
  lilv_node_free(key);
  return has;
}

static bool
port_is(const Rig* rig, uint32_t index, const char* type)
{
  return port_has(rig, lilv_plugin_get_port_by_index(rig->plugin, index), LILV_NS_RDF "type", type);
}

START_TEST(scalar_ports_are_frozen)
{
  Rig* const rig = rig_new(scalar_uris[_i], 48000.0, NULL);
  ck_assert_uint_eq(lilv_plugin_get_num_ports(rig->plugin), COUNT(scalar_ports));

  for (uint32_t i = 0; i < COUNT(scalar_ports); ++i) {
    const bool is_cv = (i == SCALAR_OUT && _i >= 1) || (i == SCALAR_IN && _i == 2);
    ck_assert_uint_eq(rig_index(rig, scalar_ports[i].symbol), i);
    ck_assert_int_eq(scalar_ports[i].index, (int)i);
    ck_assert(port_is(rig, i, is_cv ? LV2_CORE__CVPort : LV2_CORE__ControlPort));
    ck_assert(port_is(rig, i, "http://moddevices.com/ns/mod#CVPort") == is_cv);
    ck_assert(port_is(rig, i, LV2_CORE__OutputPort) == (i == SCALAR_OUT || i == SCALAR_MOVING));
  }
  rig_free(rig);
}
END_TEST

START_TEST(vector_ports_are_frozen_and_wired)
{
  Rig* const rig = rig_new("urn:dezip:vector", 48000.0, NULL);
  ck_assert_uint_eq(lilv_plugin_get_num_ports(rig->plugin), COUNT(vector_symbols));
  for (uint32_t i = 0; i < COUNT(vector_symbols); ++i) {
    ck_assert_uint_eq(rig_index(rig, vector_symbols[i]), i);
    ck_assert(port_is(rig, i, i < 7 ? LV2_CORE__InputPort : LV2_CORE__OutputPort));
  }

  rig_run(rig, 1);
  for (int axis = 0; axis < 3; ++axis) {
    rig->controls[4 + axis] = (float)(2 * axis + 2);
  }
  rig_run(rig, 1200);
  for (int axis = 0; axis < 3; ++axis) {
    ck_assert_float_eq(rig->controls[7 + axis], (float)(axis + 1));
  }
  rig_free(rig);
}
END_TEST

/// A control that is never connected has its default from C; the other instance has the Turtle's.
START_TEST(defaults_are_the_same_in_c_and_turtle)
{
  const float expected[N_CONTROLS] = {0.0F, 50.0F, 0.0F, 1.0F, 0.0F, 50.0F, 0.0F, 0.0F, 0.0F};
  Rig* const turtle = rig_new(scalar_uris[0], 48000.0, NULL);
  Rig* const c = rig_new(scalar_uris[0], 48000.0, NULL);
  ck_assert_float_eq(turtle->controls[_i], expected[_i]);
  rig_connect(c, scalar_ports[_i].symbol, NULL);

  Rig* const both[] = {turtle, c};
  for (int i = 0; i < COUNT(both); ++i) {
    float* const controls = both[i]->controls;
    controls[CONTROL_SPLIT] = _i == CONTROL_FALL_TIME ? 1.0F : 0.0F;
    controls[CONTROL_FALL_TIME] = _i == CONTROL_FALL_TIME ? controls[CONTROL_FALL_TIME] : 7.0F;
    controls[SCALAR_IN] = 400.0F;
    rig_run(both[i], 1);
    controls[SCALAR_IN] = -400.0F;
    rig_run(both[i], 600);
    ck_assert_float_eq(controls[SCALAR_OUT], 400.0F - 800.0F * 0.15625F);
    rig_free(both[i]);
  }
}
END_TEST

START_TEST(modes_and_scales_are_labelled)
{
  static const char* const labels[][11] = {{"Smoothstep", "Exponential", "Linear", "Slew",
                                            "Accelerate", "Decelerate", "Gravity", "Bow", "Elastic",
                                            "Bounce", "Trace"},
                                           {"Linear", "Logarithmic", "Circular"}};
  Rig* const rig = rig_new(scalar_uris[0], 48000.0, NULL);
  const LilvPort* const port =
    lilv_plugin_get_port_by_index(rig->plugin, _i ? CONTROL_SCALE : CONTROL_MODE);

  LilvScalePoints* const points = lilv_port_get_scale_points(rig->plugin, port);
  ck_assert_uint_eq(lilv_scale_points_size(points), (_i ? DEZIP_SCALE_CIRCULAR : DEZIP_TRACE) + 1U);
  LILV_FOREACH(scale_points, i, points)
  {
    const LilvScalePoint* const point = lilv_scale_points_get(points, i);
    ck_assert_str_eq(lilv_node_as_string(lilv_scale_point_get_label(point)),
                     labels[_i][lilv_node_as_int(lilv_scale_point_get_value(point))]);
  }
  lilv_scale_points_free(points);
  rig_free(rig);
}
END_TEST

static void
check_ports(const Rig* rig)
{
  for (uint32_t i = 0; i < lilv_plugin_get_num_ports(rig->plugin); ++i) {
    const LilvPort* const port = lilv_plugin_get_port_by_index(rig->plugin, i);
    ck_assert(port_has(rig, port, LILV_NS_RDFS "comment", NULL));
    if (port_is(rig, i, LV2_CORE__ControlPort) || port_is(rig, i, LV2_CORE__CVPort)) {
      ck_assert(port_has(rig, port, LV2_CORE__minimum, NULL) &&
                port_has(rig, port, LV2_CORE__maximum, NULL));
      ck_assert(port_has(rig, port, LV2_CORE__default, NULL) ||
                port_is(rig, i, LV2_CORE__OutputPort));
    }
  }

  const LilvPort* const time = lilv_plugin_get_port_by_index(rig->plugin, CONTROL_TIME);
  const LilvPort* const enabled = lilv_plugin_get_port_by_index(rig->plugin, CONTROL_ENABLED);
  ck_assert(port_has(rig, time, LV2_UNITS__unit, LV2_UNITS__ms));
  ck_assert(port_has(rig, time, LV2_CORE__portProperty, LV2_PORT_PROPS__logarithmic));
  ck_assert(port_has(rig, enabled, LV2_CORE__designation, LV2_CORE_PREFIX "enabled"));
}

START_TEST(each_plugin_of_the_binary_is_fully_described)
{
  void* const binary = dlopen(BUILD_DIR "/lv2/dezip.lv2/dezip.so", RTLD_NOW);
  ck_assert_ptr_nonnull(binary);
  LV2_Descriptor_Function descriptor = NULL;
  *(void**)&descriptor = dlsym(binary, "lv2_descriptor");

  Rig rig = {.world = rig_load_world()};
  uint32_t n_plugins = 0;
  for (; descriptor(n_plugins); ++n_plugins) {
    rig.plugin = rig_find_plugin(rig.world, descriptor(n_plugins)->URI);
    check_ports(&rig);

    const char* const predicates[] = {LILV_NS_DOAP "license", LILV_NS_RDFS "comment",
                                      LV2_CORE__minorVersion, LV2_CORE__microVersion};
    for (int i = 0; i < COUNT(predicates); ++i) {
      LilvNode* const key = lilv_new_uri(rig.world, predicates[i]);
      ck_assert_msg(lilv_world_ask(rig.world, lilv_plugin_get_uri(rig.plugin), key, NULL), "no %s",
                    predicates[i]);
      lilv_node_free(key);
    }

    LilvNode* const hard_rt = lilv_new_uri(rig.world, LV2_CORE__hardRTCapable);
    LilvNodes* const required = lilv_plugin_get_required_features(rig.plugin);
    ck_assert(lilv_plugin_has_feature(rig.plugin, hard_rt));
    ck_assert_uint_eq(lilv_nodes_size(required),
                      strstr(descriptor(n_plugins)->URI, "midi") != NULL);
    lilv_nodes_free(required);
    lilv_node_free(hard_rt);
  }

  ck_assert_uint_eq(lilv_plugins_size(lilv_world_get_all_plugins(rig.world)), n_plugins);
  lilv_world_free(rig.world);
  dlclose(binary);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, scalar_ports_are_frozen, 0, COUNT(scalar_uris));
  tcase_add_test(tests, vector_ports_are_frozen_and_wired);
  tcase_add_loop_test(tests, defaults_are_the_same_in_c_and_turtle, 0, N_CONTROLS);
  tcase_add_loop_test(tests, modes_and_scales_are_labelled, 0, 2);
  tcase_add_test(tests, each_plugin_of_the_binary_is_fully_described);
}
