// SPDX-License-Identifier: ISC

// What the original sees of its controls, and how its runs are cut.

#include "fixture_host.h"
#include "random.h"
#include "suite.h"

#include <math.h>
#include <string.h>

enum {
  STEP_FRAMES = 2400, ///< The default time
  N_FRAMES = 20000,
};

static double
smoothstep(double u)
{
  return u >= 1.0 ? 1.0 : u * u * (3.0 - 2.0 * u);
}

/// Returns the probe's twin at rest, on the grid, with `port` at `value` and watched.
static Instance*
open_at(ProbePort port, float value)
{
  Instance* const probe = fixture_open(TWIN(PROBE_URI));
  probe->controls[PORT_MODE] = DEZIP_SMOOTHSTEP;
  probe->controls[PROBE_WATCH] = (float)port;
  probe->controls[port] = value;
  instance_run(probe, 0);
  return probe;
}

/// Sets a control, runs the longest block, and returns the trace.
static const float*
step_to(Instance* probe, ProbePort port, float value)
{
  probe->controls[port] = value;
  instance_run(probe, MAX_BLOCK);
  return fixture_signal(probe, PROBE_TRACE);
}

static bool
same_bits(const void* a, const void* b, size_t size)
{
  return !memcmp(a, b, size);
}

static const float odd_levels[] = {0.25F, 0.1F, -0.0F, 1e-42F, 7.0F, -3e38F};

START_TEST(at_rest_it_is_one_run_and_bit_identical)
{
  Instance* const bare = fixture_open(PROBE_URI);
  Instance* const wrapped = open_at(PROBE_LEVEL, _i % 2 ? odd_levels[_i / 2] : 0.5F);
  wrapped->controls[PORT_RANGE] = 3e38F;
  bare->controls[PROBE_LEVEL] = odd_levels[_i / 2];
  step_to(wrapped, PROBE_LEVEL, odd_levels[_i / 2]);
  const float n_runs = wrapped->controls[PROBE_N_RUNS];

  Random random = {1};
  for (int block = 1; block <= 50; ++block) {
    const uint32_t n = block % 10 ? random_below(&random, MAX_BLOCK) : 0;
    for (uint32_t i = 0; i < n; ++i) {
      fixture_signal(bare, PROBE_IN)[i] = (float)random_between(&random, -1.0, 1.0);
      fixture_signal(wrapped, PROBE_IN)[i] = fixture_signal(bare, PROBE_IN)[i];
    }
    instance_run(bare, n);
    instance_run(wrapped, n);
    ck_assert_float_eq(wrapped->controls[PROBE_N_RUNS], n_runs + (float)block);
    for (int port = PROBE_OUT; port <= PROBE_CUTS; ++port) {
      ck_assert(same_bits(bare->buffers[port], wrapped->buffers[port], n * sizeof(float)));
    }
  }
  fixture_close(wrapped);
  fixture_close(bare);
}
END_TEST

static const struct {
  float port;
  int frames;
} slices[] = {{8, 8}, {1, 1}, {3, 3}, {100, 100}, {0, 8}, {-5, 8}, {NAN, 8}, {1e9F, 1024}};

START_TEST(each_slice_holds_the_curves_value_at_its_end)
{
  const int size = slices[_i].frames;
  const int last_start = (STEP_FRAMES - 1) / size * size;
  Instance* const probe = open_at(PROBE_LEVEL, 0.25F);
  probe->controls[PORT_SLICE] = slices[_i].port;

  // The audio is in place, and no two samples of it are alike.
  float* const audio = fixture_signal(probe, PROBE_OUT);
  lilv_instance_connect_port(probe->lilv, PROBE_IN, audio);
  for (int i = 0; i < MAX_BLOCK; ++i) {
    audio[i] = (float)i;
  }

  const float* const trace = step_to(probe, PROBE_LEVEL, 0.75F);
  for (int i = 0; i < MAX_BLOCK; ++i) {
    const int end = (i / size + 1) * size;
    const int cut = i == last_start ? MAX_BLOCK - i : (i < last_start && !(i % size)) * size;
    ck_assert_double_eq_tol(trace[i], 0.25 + 0.5 * smoothstep((double)end / STEP_FRAMES), 1e-6);
    ck_assert_float_eq(fixture_signal(probe, PROBE_CUTS)[i], (float)cut);
    ck_assert_float_eq(audio[i], (float)i * trace[i]);
  }
  ck_assert_float_eq(trace[STEP_FRAMES - 1], 0.75F);
  fixture_close(probe);
}
END_TEST

/// Plays one random lane of goals and settings, in blocks of up to `longest` frames.
static void
play(float* trace, uint64_t seed, uint32_t longest)
{
  Instance* const probe = open_at(PROBE_LEVEL, 0.5F);
  Random lane = {seed};
  Random blocks = {longest};
  probe->controls[PORT_MODE] = (float)(seed % 10);

  for (uint32_t frame = 0; frame < N_FRAMES;) {
    const uint32_t gap = (uint32_t)random_magnitude(&lane, 1.0, 2000.0);
    const uint32_t end = frame + gap < N_FRAMES ? frame + gap : N_FRAMES;
    const bool is_level = random_below(&lane, 3);
    probe->controls[is_level ? PROBE_LEVEL : PROBE_CUTOFF] = (float)random_between(&lane, 0, 1);
    probe->controls[PORT_TIME] = (float)random_magnitude(&lane, 0.1, 20.0);
    probe->controls[PORT_SLICE] = (float)random_magnitude(&lane, 1.0, 64.0);

    while (frame < end) {
      const uint32_t wanted = longest == MAX_BLOCK ? longest : random_below(&blocks, longest + 1);
      const uint32_t n = wanted < end - frame ? wanted : end - frame;
      instance_run(probe, n);
      memcpy(trace + frame, fixture_signal(probe, PROBE_TRACE), n * sizeof(float));
      frame += n;
    }
  }
  fixture_close(probe);
}

START_TEST(the_grid_ignores_the_hosts_blocks)
{
  static const uint32_t longest[] = {1, 13, 500};
  static float expected[N_FRAMES];
  static float actual[N_FRAMES];

  play(expected, (uint64_t)_i, MAX_BLOCK);
  int n_changes = 0;
  for (int i = 1; i < N_FRAMES; ++i) {
    n_changes += expected[i] != expected[i - 1];
  }
  ck_assert_int_gt(n_changes, 100);

  for (int i = 0; i < COUNT(longest); ++i) {
    play(actual, (uint64_t)_i, longest[i]);
    ck_assert(same_bits(actual, expected, sizeof(actual)));
  }
}
END_TEST

START_TEST(a_logarithmic_control_moves_evenly_in_octaves)
{
  Instance* const probe = open_at(PROBE_PITCH, 20.0F);
  probe->controls[PORT_MODE] = 2.0F;
  const float* const trace = step_to(probe, PROBE_PITCH, 20480.0F);
  for (int octave = 1; octave <= 10; ++octave) {
    ck_assert_double_eq_tol(log2(trace[octave * STEP_FRAMES / 10 - 1] / 20.0), octave, 1e-5);
  }
  fixture_close(probe);
}
END_TEST

/// Each step is half of its control's span.
static const struct {
  ProbePort port;
  float from, middle, to;
} halves[] = {
  {PROBE_LEVEL, 0.25F, 0.5F, 0.75F},
  {PROBE_PITCH, 20.0F, 113.13708F, 640.0F},
  {PROBE_CUTOFF, 0.0F, 6000.0F, 12000.0F},
};

START_TEST(the_range_is_a_share_of_each_span)
{
  // A step of twice the range takes twice the time.
  Instance* const probe = open_at(halves[_i].port, halves[_i].from);
  probe->controls[PORT_RANGE] = 0.25F;
  probe->controls[PORT_TIME] = 20.0F;
  const float* const trace = step_to(probe, halves[_i].port, halves[_i].to);
  ck_assert_double_eq_tol(trace[959] / halves[_i].middle, 1.0, 1e-5);
  ck_assert_float_lt(trace[1900], halves[_i].to);
  ck_assert_float_eq(trace[1927], halves[_i].to);
  fixture_close(probe);
}
END_TEST

START_TEST(overshoot_stops_at_the_limits)
{
  Instance* const probe = open_at(PROBE_LEVEL, 0.0F);
  probe->controls[PORT_MODE] = (float)_i;
  const float* const trace = step_to(probe, PROBE_LEVEL, 0.99F);
  int n_stopped = 0;
  for (int i = 0; i < MAX_BLOCK; ++i) {
    ck_assert(trace[i] >= 0.0F && trace[i] <= 1.0F);
    n_stopped += trace[i] == 0.0F || trace[i] == 1.0F;
  }
  ck_assert_int_gt(n_stopped, 100);
  fixture_close(probe);
}
END_TEST

START_TEST(other_controls_are_left_alone)
{
  const ProbePort port = (ProbePort)_i;
  const float value = port == PROBE_WATCH ? (float)PROBE_WATCH : 1.0F;
  Instance* const probe = open_at(port, 0.0F);
  ck_assert_float_eq(step_to(probe, port, value)[0], value);
  ck_assert_float_eq(fixture_signal(probe, PROBE_CUTS)[0], MAX_BLOCK);
  fixture_close(probe);
}
END_TEST

START_TEST(a_trigger_reaches_the_original_as_it_would_without_slices)
{
  Instance* const probe = fixture_open_moving();
  probe->controls[PROBE_WATCH] = PROBE_FIRE;
  float n_fired = 0.0F;
  for (int n_held = 1; n_held <= 3; ++n_held) {
    // It fires once in each block, and the twin makes no edge of its own.
    for (int block = 0; block < n_held; ++block) {
      ck_assert_float_eq(step_to(probe, PROBE_FIRE, 1.0F)[MAX_BLOCK - 1], 1.0F);
      n_fired += 1.0F;
    }
    step_to(probe, PROBE_FIRE, 0.0F);
    ck_assert_float_eq(probe->controls[PROBE_N_FIRED], n_fired);
    ck_assert_float_eq(fixture_signal(probe, PROBE_CUTS)[0], 8.0F);
  }
  fixture_close(probe);
}
END_TEST

START_TEST(switched_off_it_passes_controls_through)
{
  Instance* const probe = open_at(PROBE_LEVEL, 0.0F);
  probe->controls[PORT_ENABLED] = 0.0F;
  for (int i = 0; i < COUNT(odd_levels); ++i) {
    ck_assert(same_bits(step_to(probe, PROBE_LEVEL, odd_levels[i]), &odd_levels[i], sizeof(float)));
    ck_assert_float_eq(fixture_signal(probe, PROBE_CUTS)[0], MAX_BLOCK);
  }

  step_to(probe, PROBE_LEVEL, 0.25F);
  probe->controls[PORT_ENABLED] = 1.0F;
  ck_assert_double_eq_tol(step_to(probe, PROBE_LEVEL, 0.75F)[STEP_FRAMES / 2 - 1], 0.5, 1e-6);
  fixture_close(probe);
}
END_TEST

START_TEST(switching_off_ends_a_move_within_five_milliseconds_and_without_a_jump)
{
  Instance* const probe = open_at(PROBE_LEVEL, 0.0F);
  probe->controls[PROBE_LEVEL] = 1.0F;
  instance_run(probe, STEP_FRAMES / 2);
  const float* const trace = step_to(probe, (ProbePort)PORT_ENABLED, 0.0F);
  for (int end = 8; end <= 480; end += 8) {
    ck_assert_double_eq_tol(trace[end - 1], 0.5 + 0.5 * smoothstep(end / 240.0), 1e-6);
  }
  ck_assert_float_eq(fixture_signal(probe, PROBE_CUTS)[232], MAX_BLOCK - 232);
  fixture_close(probe);
}
END_TEST

START_TEST(an_input_survives_sharing_its_float_with_an_output)
{
  Instance* const probe = fixture_open_moving();
  probe->controls[PROBE_WATCH] = PROBE_SIZE;
  lilv_instance_connect_port(probe->lilv, PROBE_LATENCY, &probe->controls[PROBE_SIZE]);
  ck_assert_float_eq(step_to(probe, PROBE_SIZE, 0.5F)[MAX_BLOCK - 1], 0.5F);
  ck_assert_float_eq(probe->controls[PROBE_SIZE], PROBE_LATENCY_FRAMES);
  fixture_close(probe);
}
END_TEST

START_TEST(bad_goals_are_ignored)
{
  Instance* const probe = open_at(PROBE_LEVEL, NAN);
  ck_assert_float_eq(step_to(probe, PROBE_LEVEL, INFINITY)[0], 0.25F);
  probe->controls[PROBE_LEVEL] = 0.75F;
  instance_run(probe, STEP_FRAMES / 2);
  ck_assert_float_eq(step_to(probe, PROBE_LEVEL, NAN)[STEP_FRAMES / 2], 0.75F);
  fixture_close(probe);
}
END_TEST

START_TEST(no_time_is_immediate)
{
  Instance* const probe = open_at(PROBE_LEVEL, 0.0F);
  instance_run(probe, 3);
  probe->controls[PORT_TIME] = 0.0F;
  ck_assert_float_eq(step_to(probe, PROBE_LEVEL, 1.0F)[0], 1.0F);
  ck_assert_float_eq(fixture_signal(probe, PROBE_CUTS)[0], MAX_BLOCK);
  fixture_close(probe);
}
END_TEST

START_TEST(it_starts_where_it_is_told_after_each_activation)
{
  Instance* const probe = fixture_open_moving();
  instance_run(probe, 100);
  lilv_instance_deactivate(probe->lilv);
  probe->controls[PROBE_LEVEL] = 0.125F;
  lilv_instance_activate(probe->lilv);

  ck_assert_float_eq(step_to(probe, PROBE_LEVEL, 0.625F)[0], 0.625F);
  ck_assert_float_eq(fixture_signal(probe, PROBE_CUTS)[0], MAX_BLOCK);
  ck_assert_float_eq(probe->controls[PROBE_FIRST_LEVEL], 0.125F);
  fixture_close(probe);
}
END_TEST

START_TEST(ports_may_move_or_be_unconnected)
{
  static const uint32_t unconnected[] = {PROBE_TRACE,  PROBE_EVENTS_IN, PROBE_EVENTS_OUT,
                                         PROBE_FIRE,   PROBE_PITCH,     PORT_MODE,
                                         PORT_TIME,    PORT_RANGE,      PORT_SLICE,
                                         PORT_ENABLED, PORT_FREEWHEEL,  PORT_FREEWHEEL + 1};
  Instance* const probe = open_at(PROBE_LEVEL, 0.0F);
  for (int i = 0; i < COUNT(unconnected); ++i) {
    lilv_instance_connect_port(probe->lilv, unconnected[i], NULL);
  }
  probe->controls[PROBE_LEVEL] = 1.0F;
  instance_run(probe, STEP_FRAMES / 2 - 16);

  float level = 1.0F;
  float trace[16] = {0};
  probe->controls[PROBE_LEVEL] = 0.0F;
  lilv_instance_connect_port(probe->lilv, PROBE_LEVEL, &level);
  lilv_instance_connect_port(probe->lilv, PROBE_TRACE, trace);
  instance_run(probe, 16);
  ck_assert_double_eq_tol(trace[15], 0.5, 1e-6);
  fixture_close(probe);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, at_rest_it_is_one_run_and_bit_identical, 0, 2 * COUNT(odd_levels));
  tcase_add_loop_test(tests, each_slice_holds_the_curves_value_at_its_end, 0, COUNT(slices));
  tcase_add_loop_test(tests, the_grid_ignores_the_hosts_blocks, 0, 10);
  tcase_add_test(tests, a_logarithmic_control_moves_evenly_in_octaves);
  tcase_add_loop_test(tests, the_range_is_a_share_of_each_span, 0, COUNT(halves));
  tcase_add_loop_test(tests, overshoot_stops_at_the_limits, 7, 9);
  tcase_add_loop_test(tests, other_controls_are_left_alone, PROBE_CHATTY, PROBE_DELAY + 1);
  tcase_add_test(tests, a_trigger_reaches_the_original_as_it_would_without_slices);
  tcase_add_test(tests, switched_off_it_passes_controls_through);
  tcase_add_test(tests, switching_off_ends_a_move_within_five_milliseconds_and_without_a_jump);
  tcase_add_test(tests, an_input_survives_sharing_its_float_with_an_output);
  tcase_add_test(tests, bad_goals_are_ignored);
  tcase_add_test(tests, no_time_is_immediate);
  tcase_add_test(tests, it_starts_where_it_is_told_after_each_activation);
  tcase_add_test(tests, ports_may_move_or_be_unconnected);
}
