// SPDX-License-Identifier: ISC

// How a twin keeps to what was measured of its original, and to what that declares.

#include "fixture_host.h"
#include "random.h"
#include "suite.h"

#include <math.h>
#include <string.h>

#define SLICES                                                                                     \
  OF_TWIN "dezip:slice [ dezip:frames 1 ; dezip:control 'level' ] ,"                               \
          "[ dezip:frames 32 ; dezip:control 'pitch' ] ,"                                          \
          "[ dezip:frames 0 ; dezip:control 'cutoff' ] ."

enum {
  BLOCK = 512,
  STEP_FRAMES = 2400, ///< The default time
  N_FRAMES = 24000,
};

static Instance*
open_offline(const char* turtle, bool is_fixed)
{
  Instance* const probe = fixture_open_amended(turtle, (RunLimits){RATE, BLOCK, is_fixed});
  probe->controls[PORT_FREEWHEEL] = 1.0F;
  return probe;
}

/// Runs a block, and returns the length of each run at its first frame.
static const float*
cuts_of(Instance* probe, uint32_t n_frames)
{
  instance_run(probe, n_frames);
  return fixture_signal(probe, PROBE_CUTS);
}

static const struct {
  float slice_port;
  bool moves[3]; ///< The level, the pitch and the cutoff
  int length;
} mixes[] = {
  {0, {1, 0, 0}, 1}, {0, {0, 1, 0}, 32}, {0, {0, 0, 1}, BLOCK}, {0, {0, 1, 1}, 32},
  {0, {1, 1, 1}, 1}, {8, {1, 0, 0}, 8},  {8, {0, 1, 0}, 8},     {8, {0, 0, 1}, 8},
};

START_TEST(the_slice_is_the_users_or_the_shortest_that_a_moving_control_needs)
{
  Instance* const probe = open_offline(SLICES, false);
  probe->controls[PORT_SLICE] = mixes[_i].slice_port;
  for (int port = PROBE_LEVEL; port <= PROBE_CUTOFF; ++port) {
    probe->controls[port] *= mixes[_i].moves[port] ? 2.0F : 1.0F;
  }

  const float* const cuts = cuts_of(probe, BLOCK);
  for (int i = 0; i < BLOCK; i += mixes[_i].length) {
    EXPECT(cuts[i] == (float)mixes[_i].length, "the run at %d has %g frames", i, (double)cuts[i]);
  }
  fixture_close(probe);
}
END_TEST

START_TEST(slices_grow_as_soon_as_the_control_that_needs_short_ones_arrives)
{
  Instance* const probe = open_offline(SLICES, false);
  probe->controls[PROBE_LEVEL] = 1.0F;
  for (int i = 0; i < STEP_FRAMES / BLOCK; ++i) {
    instance_run(probe, BLOCK);
  }

  probe->controls[PROBE_PITCH] = 20.0F;
  const float* const cuts = cuts_of(probe, BLOCK);
  ck_assert_float_eq(cuts[STEP_FRAMES % BLOCK - 1], 1.0F);
  ck_assert_float_eq(cuts[STEP_FRAMES % BLOCK], 32.0F);
  fixture_close(probe);
}
END_TEST

START_TEST(a_control_keeps_to_its_own_slices_while_another_needs_shorter_ones)
{
  const uint32_t n_frames = _i % 2 ? 441 : BLOCK;
  const bool is_pitch = _i / 2;
  Instance* const probe = open_offline(SLICES, false);
  probe->controls[PROBE_WATCH] = is_pitch ? PROBE_PITCH : PROBE_CUTOFF;
  instance_run(probe, n_frames);
  float last = fixture_signal(probe, PROBE_TRACE)[0];

  for (int port = PROBE_LEVEL; port <= PROBE_CUTOFF; ++port) {
    probe->controls[port] *= 2.0F;
  }
  for (uint32_t start = n_frames; start < STEP_FRAMES; start += n_frames) {
    const float* const cuts = cuts_of(probe, n_frames);
    const float* const trace = fixture_signal(probe, PROBE_TRACE);
    for (uint32_t i = 0; i < n_frames; ++i) {
      const bool is_first = start == n_frames && !i;
      const bool is_due = is_pitch ? !((start + i) % 32) : !i;
      EXPECT(cuts[i] == 1.0F, "the run at %u has %g frames", start + i, (double)cuts[i]);
      EXPECT(is_first || (trace[i] > last) == is_due, "frame %u has %g after %g", start + i,
             (double)trace[i], (double)last);
      last = trace[i];
    }
  }
  fixture_close(probe);
}
END_TEST

/// Plays random goals for the level and the pitch, in blocks of up to `longest` frames.
static void
play(float* trace, uint64_t seed, uint32_t longest)
{
  Instance* const probe = open_offline(SLICES, false);
  Random lane = {seed};
  Random blocks = {longest};
  probe->controls[PORT_MODE] = (float)seed;
  probe->controls[PORT_TIME] = 10.0F;
  probe->controls[PROBE_WATCH] = PROBE_PITCH;

  for (uint32_t frame = 0; frame < N_FRAMES;) {
    const uint32_t end = frame + (uint32_t)fmin(random_between(&lane, 1, 700), N_FRAMES - frame);
    const bool is_level = !random_below(&lane, 3);
    probe->controls[is_level ? PROBE_LEVEL : PROBE_PITCH] =
      (float)(is_level ? random_between(&lane, 0, 1) : random_magnitude(&lane, 20, 20000));
    while (frame < end) {
      const uint32_t n = (uint32_t)fmin(1 + random_below(&blocks, longest), end - frame);
      instance_run(probe, n);
      memcpy(trace + frame, fixture_signal(probe, PROBE_TRACE), n * sizeof(float));
      frame += n;
    }
  }
  fixture_close(probe);
}

START_TEST(mixed_slices_ignore_the_hosts_blocks)
{
  static float expected[N_FRAMES];
  static float actual[N_FRAMES];
  play(expected, (uint64_t)_i, 1);
  play(actual, (uint64_t)_i, BLOCK);

  int n_changes = 0;
  for (int i = 1; i < N_FRAMES; ++i) {
    EXPECT(actual[i] == expected[i], "frame %d differs", i);
    n_changes += expected[i] != expected[i - 1];
  }
  ck_assert_int_gt(n_changes, 100);
}
END_TEST

static const struct {
  const char* turtle;
  int shortest, multiple;
} rules[] = {
  {OF_TWIN "dezip:shortestRun 16 .", 16, 1},
  {OF_TWIN "dezip:shortestRun 16 ; dezip:runMultiple 16 .", 16, 16},
  {OF_TWIN "dezip:runMultiple 4 .", 4, 4},
  {OF_PROBE "bufsz:minBlockLength 50 .", 50, 1},
  {OF_PROBE "bufsz:minBlockLength 50 . " OF_TWIN "dezip:runMultiple 16 .", 64, 16},
};

START_TEST(no_run_is_shorter_than_the_plugin_tolerates)
{
  const int shortest = rules[_i].shortest;
  Instance* const probe = open_offline(rules[_i].turtle, false);
  probe->controls[PORT_TIME] = 5.0F;
  Random random = {(uint64_t)_i};
  int n_cuts = 0;

  for (int block = 0; block < 2000; ++block) {
    const int unit = block % 2 ? rules[_i].multiple : 1;
    const int n_frames = unit * (1 + (int)random_below(&random, (uint32_t)(BLOCK / unit)));
    probe->controls[PORT_SLICE] = (float)random_below(&random, 100);
    probe->controls[random_below(&random, 6) ? PROBE_DELAY : PROBE_LEVEL] =
      (float)random_between(&random, 0, 1);
    const float* const cuts = cuts_of(probe, (uint32_t)n_frames);
    for (int i = 0; i < n_frames; i += (int)cuts[i]) {
      EXPECT((int)cuts[i] >= shortest || (int)cuts[i] == n_frames, "a run has %g frames",
             (double)cuts[i]);
      EXPECT(!(i % rules[_i].multiple), "a run starts at %d", i);
      EXPECT(!i || !(n_frames % rules[_i].multiple), "a block of %d is cut", n_frames);
      n_cuts += i > 0;
    }
  }
  ck_assert_int_gt(n_cuts, 100);
  fixture_close(probe);
}
END_TEST

START_TEST(the_original_is_told_its_shortest_run)
{
  Instance* const probe = open_offline(rules[_i].turtle, true);
  ck_assert_float_eq(probe->controls[PROBE_MIN_BLOCK], (float)rules[_i].shortest);
  ck_assert_float_eq(probe->controls[PROBE_N_PROMISES], 0.0F);
  fixture_close(probe);
}
END_TEST

#define REQUIRING(feature)                                                                         \
  OF_PROBE "lv2:requiredFeature " feature " . " OF_TWIN "lv2:requiredFeature " feature " ."

static const char* const uncuttable[] = {
  OF_TWIN "dezip:wholeBlocks true .",
  REQUIRING("bufsz:fixedBlockLength"),
  REQUIRING("bufsz:powerOf2BlockLength"),
};

START_TEST(a_plugin_that_cannot_be_sliced_gets_one_value_for_each_block)
{
  Instance* const probe = open_offline(uncuttable[_i / 2], true);
  ck_assert_float_eq(probe->controls[PROBE_N_PROMISES], 2.0F);
  ck_assert_float_eq(probe->controls[PROBE_MIN_BLOCK], BLOCK);

  probe->controls[PORT_SLICE] = (float)(_i % 2);
  probe->controls[PROBE_LEVEL] = 0.75F;
  for (int end = BLOCK; end < STEP_FRAMES + BLOCK; end += BLOCK) {
    const double u = fmin((double)end / STEP_FRAMES, 1.0);
    ck_assert_float_eq(cuts_of(probe, BLOCK)[0], BLOCK);
    ck_assert_double_eq_tol(fixture_signal(probe, PROBE_TRACE)[0], 0.25 + 0.5 * u * u * (3 - 2 * u),
                            1e-6);
  }
  fixture_close(probe);
}
END_TEST

static const char* const passed[] = {OF_TWIN "dezip:worse 'level' .",
                                     OF_TWIN "dezip:setsLatency 'level' ."};

START_TEST(a_control_that_smoothing_harms_passes_through)
{
  Instance* const probe = open_offline(passed[_i], false);
  probe->controls[PROBE_LEVEL] = 1.0F;
  ck_assert_float_eq(cuts_of(probe, BLOCK)[0], BLOCK);
  ck_assert_float_eq(fixture_signal(probe, PROBE_TRACE)[0], 1.0F);
  fixture_close(probe);
}
END_TEST

START_TEST(a_control_that_follows_runs_takes_a_value_in_each)
{
  Instance* const probe = open_offline(SLICES OF_TWIN "dezip:followsRuns 'pitch' .", false);
  probe->controls[PROBE_WATCH] = PROBE_PITCH;
  probe->controls[PROBE_PITCH] = 1280.0F;
  ck_assert_float_eq(cuts_of(probe, BLOCK)[0], 32.0F);

  probe->controls[PROBE_LEVEL] = 1.0F;
  ck_assert_float_eq(cuts_of(probe, BLOCK)[0], 1.0F);
  for (int i = 0; i < BLOCK; ++i) {
    const double u = (BLOCK + i + 1.0) / STEP_FRAMES;
    ck_assert_double_eq_tol(log2(fixture_signal(probe, PROBE_TRACE)[i] / 640.0),
                            u * u * (3 - 2 * u), 1e-6);
  }
  fixture_close(probe);
}
END_TEST

static const struct {
  const char* turtle;
  ProbePort port;
  float length;
} limiters[] = {
  {SLICES OF_TWIN "dezip:limitsRuns 'pitch' .", PROBE_PITCH, 32},
  {SLICES OF_TWIN "dezip:limitsRuns 'cutoff' .", PROBE_CUTOFF, BLOCK},
  {SLICES OF_TWIN "dezip:limitsRuns 'pitch' ; dezip:worse 'pitch' .", PROBE_PITCH, BLOCK},
};

START_TEST(a_control_that_limits_runs_does_so_only_while_it_moves)
{
  Instance* const probe = open_offline(limiters[_i].turtle, false);
  probe->controls[limiters[_i].port] *= 2.0F;
  for (int start = 0; start < STEP_FRAMES + 2 * BLOCK; start += BLOCK) {
    probe->controls[PROBE_LEVEL] += 0.1F;
    ck_assert_float_eq(cuts_of(probe, BLOCK)[0], start < STEP_FRAMES ? limiters[_i].length : 1.0F);
  }
  fixture_close(probe);
}
END_TEST

static const struct {
  bool is_live;
  int n_moving;
  float length;
} budgets[] = {{false, 1, 2}, {false, 3, 2}, {true, 1, 16}, {true, 2, 32}, {true, 3, 64}};

START_TEST(only_live_play_has_a_budget)
{
  Instance* const probe =
    open_offline(OF_TWIN "dezip:slice [ dezip:frames 2 ; dezip:liveFrames 16 ; dezip:cost 100 ;"
                         "dezip:control 'level' , 'pitch' , 'cutoff' ] .",
                 false);
  probe->controls[PORT_FREEWHEEL] = budgets[_i].is_live ? 0.0F : 1.0F;
  for (int port = 0; port < budgets[_i].n_moving; ++port) {
    probe->controls[port] *= 2.0F;
  }

  // No clock has a say in the first run of the first block that is cut.
  ck_assert_float_eq(cuts_of(probe, BLOCK)[0], budgets[_i].length);
  fixture_close(probe);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, the_slice_is_the_users_or_the_shortest_that_a_moving_control_needs, 0,
                      COUNT(mixes));
  tcase_add_test(tests, slices_grow_as_soon_as_the_control_that_needs_short_ones_arrives);
  tcase_add_loop_test(tests, a_control_keeps_to_its_own_slices_while_another_needs_shorter_ones, 0,
                      4);
  tcase_add_loop_test(tests, mixed_slices_ignore_the_hosts_blocks, 0, 10);
  tcase_add_loop_test(tests, no_run_is_shorter_than_the_plugin_tolerates, 0, COUNT(rules));
  tcase_add_loop_test(tests, the_original_is_told_its_shortest_run, 0, COUNT(rules));
  tcase_add_loop_test(tests, a_plugin_that_cannot_be_sliced_gets_one_value_for_each_block, 0,
                      2 * COUNT(uncuttable));
  tcase_add_loop_test(tests, a_control_that_smoothing_harms_passes_through, 0, COUNT(passed));
  tcase_add_test(tests, a_control_that_follows_runs_takes_a_value_in_each);
  tcase_add_loop_test(tests, a_control_that_limits_runs_does_so_only_while_it_moves, 0,
                      COUNT(limiters));
  tcase_add_loop_test(tests, only_live_play_has_a_budget, 0, COUNT(budgets));
}
