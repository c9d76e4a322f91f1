// SPDX-License-Identifier: ISC

// The twin does not touch the heap in the audio thread, at rest or in slices.

#include "allocations.h"
#include "fixture_host.h"
#include "random.h"
#include "suite.h"

enum {
  MAX_FRAMES = 512,
  SOME_TYPE = 1000,
};

static void
stir(Instance* probe, Random* random, uint32_t n_frames)
{
  if (!random_below(random, 8)) {
    probe->controls[random_below(random, PROBE_CHATTY + 1)] = (float)random_between(random, 0, 1);
    probe->controls[PORT_MODE] = (float)random_below(random, DEZIP_TRACE + 1);
    probe->controls[PORT_TIME] = (float)random_magnitude(random, 0.1, 30.0);
    probe->controls[PORT_RANGE] = (float)random_between(random, 0.5, 1.0);
    probe->controls[PORT_SLICE] = (float)random_magnitude(random, 0.1, 64.0);
    probe->controls[PORT_ENABLED] = (float)random_below(random, 8);
  }
  for (uint32_t frame = 0; frame < n_frames; frame += random_below(random, 100)) {
    fixture_append(probe->buffers[PROBE_EVENTS_IN], frame, (LV2_Atom){4, SOME_TYPE}, &frame);
  }
}

START_TEST(the_audio_thread_never_allocates)
{
  Instance* const probe = fixture_open(TWIN(PROBE_URI));
  const LV2_Worker_Interface* const worker = probe->features.worker.interface;
  Random random = {1};
  int n_sliced = 0;

  for (int round = 0; round < 1000; ++round) {
    const uint32_t n_frames = random_below(&random, MAX_FRAMES);
    const uint32_t port = random_below(&random, probe->plugin->n_ports);
    void* const buffer = probe->buffers[port] ? probe->buffers[port] : &probe->controls[port];
    const float n_runs = probe->controls[PROBE_N_RUNS];
    stir(probe, &random, n_frames);

    const unsigned long before = allocations_count();
    lilv_instance_connect_port(probe->lilv, port, NULL);
    lilv_instance_connect_port(probe->lilv, port, buffer);
    instance_run(probe, n_frames);
    worker->work_response(lilv_instance_get_handle(probe->lilv), sizeof(round), &round);
    const unsigned long after = allocations_count();

    EXPECT(after == before, "round %d uses the heap", round);
    n_sliced += probe->controls[PROBE_N_RUNS] > n_runs + 1.0F;
  }

  ck_assert(n_sliced > 100 && n_sliced < 900);
  fixture_close(probe);
}
END_TEST

START_TEST(the_count_sees_into_the_twin)
{
  Instance* const idle = fixture_open(TWIN(IDLE_URI));
  const LV2_Descriptor* const descriptor = lilv_instance_get_descriptor(idle->lilv);
  char* const bundle = lilv_node_get_path(lilv_plugin_get_bundle_uri(idle->plugin->lilv), NULL);
  LV2_Handle second = descriptor->instantiate(descriptor, RATE, bundle, NULL);
  ck_assert_ptr_nonnull(second);

  const unsigned long before = allocations_count();
  descriptor->cleanup(second);
  const unsigned long after = allocations_count();
  ck_assert_uint_gt(after, before);
  lilv_free(bundle);
  fixture_close(idle);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, the_audio_thread_never_allocates);
  tcase_add_test(tests, the_count_sees_into_the_twin);
}
