// SPDX-License-Identifier: ISC

/* Slices that cost more than was measured.

   The twin reads this program's clock, which moves only when the probe runs. So the load is exactly
   what each test says, on any machine. */

#include "fixture_host.h"
#include "suite.h"

#include <time.h>

enum {
  BLOCK = 256,
  N_SLICES = BLOCK / 8,
  BLOCKS_PER_SECOND = RATE / BLOCK,
};

/// Times are in frames.
static struct {
  Instance* probe;
  double run_cost; ///< What each run takes, whatever its length
  double stall;    ///< What the next run takes on top of that
  double time;
  float n_runs; ///< Those that are in `time`
  int n_reads;
} machine;

static void
catch_up(void)
{
  const float n_runs = machine.probe ? machine.probe->controls[PROBE_N_RUNS] : 0.0F;
  if (n_runs > machine.n_runs) {
    machine.time += (double)(n_runs - machine.n_runs) * machine.run_cost + machine.stall;
    machine.stall = 0.0;
    machine.n_runs = n_runs;
  }
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved
__attribute__((visibility("default"))) int
clock_gettime(clockid_t clock, struct timespec* time)
{
  (void)clock;
  catch_up();
  ++machine.n_reads;
  const long long ns = (long long)(machine.time / RATE * 1e9);
  *time = (struct timespec){(time_t)(ns / 1000000000), (long)(ns % 1000000000)};
  return 0;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

typedef struct {
  int n_runs;
  double load;
} Outcome;

/// Plays blocks, and returns how the last went.
static Outcome
play(int n_blocks)
{
  Outcome outcome = {0};
  for (int i = 0; i < n_blocks; ++i) {
    const double start = machine.time;
    const float n_runs = machine.n_runs;
    instance_run(machine.probe, BLOCK);
    catch_up();
    outcome = (Outcome){(int)(machine.n_runs - n_runs), (machine.time - start) / BLOCK};
  }
  return outcome;
}

/// Rests for a while at the cost that gives `load` in slices of 8, and then starts a long move.
static void
start(double load)
{
  machine.probe = fixture_open_amended("<" PROBE_URI "#delay> lv2:designation lv2:freeWheeling .",
                                       (RunLimits){.rate = RATE, .max_frames = BLOCK});
  machine.n_runs = machine.probe->controls[PROBE_N_RUNS];
  machine.run_cost = load * BLOCK / N_SLICES;
  play(100);
  machine.probe->controls[PORT_TIME] = 60000.0F;
  machine.probe->controls[PROBE_LEVEL] = 1.0F;
}

static void
finish(void)
{
  fixture_close(machine.probe);
  machine.probe = NULL;
}

static const double high_loads[] = {0.3, 0.7, 2.59, 8.0};

START_TEST(costly_slices_grow_before_any_block_drops_out)
{
  start(high_loads[_i]);
  const double own = high_loads[_i] / N_SLICES;
  for (int block = 0; block < 3; ++block) {
    ck_assert_double_lt(play(1).load, 1.0);
  }

  // Every later try at shorter slices is given up in time too.
  int n_over = 0;
  for (int block = 0; block < 5 * BLOCKS_PER_SECOND; ++block) {
    const double load = play(1).load;
    EXPECT(load < 1.0, "block %d drops out", block);
    n_over += load > own + 0.25 + 1e-6;
  }
  ck_assert_int_le(n_over, BLOCKS_PER_SECOND / 10);
  finish();
}
END_TEST

START_TEST(slices_grow_no_more_than_they_must)
{
  start(0.4);
  const Outcome outcome = play(10);
  ck_assert(outcome.load <= 0.25 && outcome.load > 0.25 / 4.0);
  finish();
}
END_TEST

START_TEST(slices_within_a_quarter_of_the_time_stay)
{
  start(0.24);
  for (int block = 0; block < BLOCKS_PER_SECOND; ++block) {
    ck_assert_int_eq(play(1).n_runs, N_SLICES);
  }
  finish();
}
END_TEST

START_TEST(late_blocks_now_and_then_change_nothing)
{
  start(0.01);
  for (int block = 0; block < 100; ++block) {
    machine.stall = block % 5 ? 0.0 : 10.0 * BLOCK;
    ck_assert_int_eq(play(1).n_runs, N_SLICES);
  }
  finish();
}
END_TEST

START_TEST(a_block_that_is_slow_throughout_leaves_the_next_alone)
{
  start(0.01);
  machine.run_cost *= 500.0;
  ck_assert_double_lt(play(1).load, 1.0);
  machine.run_cost /= 500.0;
  ck_assert_int_eq(play(1).n_runs, N_SLICES);
  finish();
}
END_TEST

START_TEST(a_plugin_that_is_heavy_however_it_runs_keeps_its_slices)
{
  start(0.0);
  for (int block = 0; block < 200; ++block) {
    machine.probe->controls[PROBE_LEVEL] = block < 100 ? 0.25F : 1.0F;
    machine.stall = 0.4 * BLOCK;
    ck_assert_int_eq(play(1).n_runs, block < 100 ? 1 : N_SLICES);
  }
  finish();
}
END_TEST

START_TEST(slices_come_back_when_the_cost_is_gone)
{
  start(2.59);
  ck_assert_int_le(play(10).n_runs, 2);
  machine.run_cost /= 1000.0;
  ck_assert_int_eq(play(4 * BLOCKS_PER_SECOND).n_runs, N_SLICES);
  finish();
}
END_TEST

/// A host sets only the first port with a designation, and that may be the original's.
static const int overrides[] = {PORT_SLICE, PORT_FREEWHEEL, PROBE_DELAY};

START_TEST(freewheeling_or_a_chosen_slice_leaves_the_clock_out)
{
  start(2.59);
  ck_assert_int_le(play(10).n_runs, 2);
  machine.probe->controls[overrides[_i]] = 8.0F;
  machine.n_reads = 0;
  const int n_runs = play(10).n_runs;
  const int n_reads = machine.n_reads;
  ck_assert_int_eq(n_runs, N_SLICES);
  ck_assert_int_eq(n_reads, 0);
  finish();
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, costly_slices_grow_before_any_block_drops_out, 0, COUNT(high_loads));
  tcase_add_test(tests, slices_grow_no_more_than_they_must);
  tcase_add_test(tests, slices_within_a_quarter_of_the_time_stay);
  tcase_add_test(tests, late_blocks_now_and_then_change_nothing);
  tcase_add_test(tests, a_block_that_is_slow_throughout_leaves_the_next_alone);
  tcase_add_test(tests, a_plugin_that_is_heavy_however_it_runs_keeps_its_slices);
  tcase_add_test(tests, slices_come_back_when_the_cost_is_gone);
  tcase_add_loop_test(tests, freewheeling_or_a_chosen_slice_leaves_the_clock_out, 0,
                      COUNT(overrides));
}
