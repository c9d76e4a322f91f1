// SPDX-License-Identifier: ISC

// Features, options, latency, the worker, state and presets.

#include "fixture_host.h"
#include "host/host.h"
#include "host/preset.h"
#include "model/programs.h"
#include "suite.h"

#include <lv2/buf-size/buf-size.h>
#include <lv2/options/options.h>
#include <lv2/state/state.h>

#include <math.h>

static const void*
get_port(const char* symbol, void* handle, uint32_t* size, uint32_t* type)
{
  Instance* const instance = handle;
  *size = sizeof(float);
  *type = features_map(&instance->features, LV2_ATOM__Float);
  return instance_control(instance, symbol);
}

static void
send_work(Instance* probe, int32_t number)
{
  const LV2_Atom atom = {sizeof(number), features_map(&probe->features, LV2_ATOM__Int)};
  fixture_append(probe->buffers[PROBE_EVENTS_IN], 20, atom, &number);
  instance_run(probe, 64);
  instance_run(probe, 64);
}

START_TEST(promises_that_slices_break_are_withheld)
{
  const RunLimits limits = {.rate = RATE, .max_frames = 256, .is_fixed = true};
  Instance* const probe = fixture_open_with(_i ? TWIN(PROBE_URI) : PROBE_URI, limits);
  instance_run(probe, 256);
  ck_assert_float_eq(probe->controls[PROBE_N_PROMISES], _i ? 0.0F : 2.0F);
  ck_assert_float_eq(probe->controls[PROBE_MIN_BLOCK], _i ? 1.0F : 256.0F);
  ck_assert_float_eq(probe->controls[PROBE_MAX_BLOCK], 256.0F);
  fixture_close(probe);
}
END_TEST

START_TEST(options_pass_both_ways)
{
  Instance* const probe = fixture_open_moving();
  const LV2_Options_Interface* const interface =
    lilv_instance_get_extension_data(probe->lilv, LV2_OPTIONS__interface);
  LV2_Handle handle = lilv_instance_get_handle(probe->lilv);

  const int32_t length = 512;
  const LV2_URID type = features_map(&probe->features, LV2_ATOM__Int);
  LV2_Options_Option options[3] = {
    {.key = features_map(&probe->features, LV2_BUF_SIZE__minBlockLength), 4, type, &length},
    {.key = features_map(&probe->features, LV2_BUF_SIZE__maxBlockLength), 4, type, &length},
  };
  ck_assert_uint_eq(interface->set(handle, options), LV2_OPTIONS_SUCCESS);
  instance_run(probe, 512);
  ck_assert_float_eq(probe->controls[PROBE_MIN_BLOCK], 1.0F);
  ck_assert_float_eq(probe->controls[PROBE_MAX_BLOCK], 512.0F);

  options[0].key = features_map(&probe->features, PROBE__number);
  ck_assert_uint_eq(interface->set(handle, options), LV2_OPTIONS_ERR_BAD_KEY);
  ck_assert_uint_eq(interface->get(handle, options), LV2_OPTIONS_SUCCESS);
  ck_assert_int_eq(*(const int32_t*)options[0].value, 7);
  fixture_close(probe);
}
END_TEST

START_TEST(latency_is_the_originals)
{
  Instance* const probe = fixture_open(TWIN(PROBE_URI));
  ck_assert_uint_eq(lilv_plugin_get_latency_port_index(probe->plugin->lilv), PROBE_LATENCY);
  instance_run(probe, 0);
  ck_assert_float_eq(probe->controls[PROBE_LATENCY], PROBE_LATENCY_FRAMES);
  fixture_close(probe);
}
END_TEST

START_TEST(work_is_done_and_every_run_is_ended_once)
{
  Instance* const probe = _i ? fixture_open_moving() : fixture_open(TWIN(PROBE_URI));
  send_work(probe, 12);
  ck_assert_float_eq(probe->controls[PROBE_NUMBER], 144.0F);
  ck_assert_float_eq(probe->controls[PROBE_N_RUNS], _i ? 1.0F + 16.0F : 2.0F);
  ck_assert_float_eq(probe->controls[PROBE_N_ENDS], probe->controls[PROBE_N_RUNS] - 1.0F);
  fixture_close(probe);
}
END_TEST

START_TEST(the_worker_takes_a_lilv_instance_for_its_handle_as_pipewire_gives_it)
{
  Instance* const probe = fixture_open(TWIN(PROBE_URI));
  const LV2_Worker_Interface* const worker =
    lilv_instance_get_extension_data(probe->lilv, LV2_WORKER__interface);
  const int32_t number = 5;
  ck_assert_int_eq(worker->work_response(probe->lilv, sizeof(number), &number), LV2_WORKER_SUCCESS);
  ck_assert_int_eq(worker->end_run(probe->lilv), LV2_WORKER_SUCCESS);
  instance_run(probe, 64);
  ck_assert_float_eq(probe->controls[PROBE_NUMBER], 5.0F);
  ck_assert_float_eq(probe->controls[PROBE_N_ENDS], 1.0F);
  fixture_close(probe);
}
END_TEST

START_TEST(a_saved_project_comes_back_whole)
{
  Instance* const before = fixture_open_moving();
  before->controls[PORT_SLICE] = 3.0F;
  send_work(before, 9);
  FeatureSet* const features = &before->features;
  LilvState* const saved =
    lilv_state_new_from_instance(before->plugin->lilv, before->lilv, &features->map, NULL, NULL,
                                 NULL, NULL, get_port, before, LV2_STATE_IS_POD, NULL);
  char* const text = lilv_state_to_string(before->plugin->world, &features->map, &features->unmap,
                                          saved, "urn:dezip:test:project", NULL);
  lilv_state_free(saved);
  fixture_close(before);

  Instance* const after = fixture_open(TWIN(PROBE_URI));
  LilvState* const state =
    lilv_state_new_from_string(after->plugin->world, &after->features.map, text);
  ck_assert_str_eq(lilv_node_as_uri(lilv_state_get_plugin_uri(state)), TWIN(PROBE_URI));
  instance_restore(after, state);
  instance_run(after, 64);
  ck_assert_float_eq(after->controls[PROBE_NUMBER], 81.0F);
  ck_assert_float_eq(fixture_signal(after, PROBE_TRACE)[0], 1.0F);
  ck_assert_float_eq(after->controls[PORT_TIME], 60000.0F);
  ck_assert_float_eq(after->controls[PORT_SLICE], 3.0F);
  lilv_state_free(state);
  lilv_free(text);
  fixture_close(after);
}
END_TEST

START_TEST(the_default_state_and_presets_are_the_originals)
{
  Instance* const probe = fixture_open(TWIN(PROBE_URI));
  instance_run(probe, 64);
  ck_assert_float_eq(probe->controls[PROBE_NUMBER], 7.0F);

  Preset preset;
  ck_assert(preset_load(&preset, probe->plugin, "Loud"));
  instance_restore(probe, preset.state);
  instance_run(probe, MAX_BLOCK);
  ck_assert_float_eq(probe->controls[PROBE_NUMBER], 11.0F);
  ck_assert_float_eq(fixture_signal(probe, PROBE_TRACE)[MAX_BLOCK - 1], 0.875F);
  preset_clear(&preset);
  fixture_close(probe);
}
END_TEST

static const char* const interfaces[] = {LV2_STATE__interface, LV2_OPTIONS__interface,
                                         LV2_WORKER__interface, PROGRAMS__Interface,
                                         "urn:dezip:test:unknown"};

/// Each has the first few of those.
static const struct {
  const char* uri;
  int count;
} owners[] = {{IDLE_URI, 0}, {JUCE_LIKE_URI, 2}, {ECHOING_URI, 4}};

START_TEST(it_answers_only_for_the_originals_interfaces)
{
  Instance* const twin = fixture_open_twin(owners[_i].uri, "", (RunLimits){RATE, 64, false});
  for (int i = 0; i < COUNT(interfaces); ++i) {
    ck_assert_int_eq(!!lilv_instance_get_extension_data(twin->lilv, interfaces[i]),
                     i < owners[_i].count);
  }
  fixture_close(twin);
}
END_TEST

START_TEST(it_needs_only_what_the_original_needs)
{
  LilvWorld* const world = fixture_load_world();
  const LilvPlugin* const idle = host_lookup(world, TWIN(IDLE_URI));
  LilvInstance* const instance = lilv_plugin_instantiate(idle, RATE, NULL);
  ck_assert_ptr_nonnull(instance);
  lilv_instance_activate(instance);
  lilv_instance_run(instance, 64);
  lilv_instance_deactivate(instance);
  lilv_instance_free(instance);

  ck_assert_ptr_null(lilv_plugin_instantiate(host_lookup(world, TWIN(PROBE_URI)), RATE, NULL));
  ck_assert_ptr_null(lilv_plugin_instantiate(idle, NAN, NULL));
  lilv_world_free(world);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, promises_that_slices_break_are_withheld, 0, 2);
  tcase_add_test(tests, options_pass_both_ways);
  tcase_add_test(tests, latency_is_the_originals);
  tcase_add_loop_test(tests, work_is_done_and_every_run_is_ended_once, 0, 2);
  tcase_add_test(tests, the_worker_takes_a_lilv_instance_for_its_handle_as_pipewire_gives_it);
  tcase_add_test(tests, a_saved_project_comes_back_whole);
  tcase_add_test(tests, the_default_state_and_presets_are_the_originals);
  tcase_add_loop_test(tests, it_answers_only_for_the_originals_interfaces, 0, COUNT(owners));
  tcase_add_test(tests, it_needs_only_what_the_original_needs);
}
