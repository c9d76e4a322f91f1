// SPDX-License-Identifier: ISC

// Mode 10: what it joins, what it takes for a step, and how late and how quiet it is.

#include "dezip.h"
#include "random.h"
#include "suite.h"

#include <math.h>
#include <stdlib.h>

#define RATE 48000.0
#define PI 3.141592653589793

enum {
  DELAY = 288,    ///< Frames in 6 ms
  WINDOW = 576,   ///< and in 12 ms
  PERIOD = 24000, ///< Of a lane at 2 Hz
};

static const uint32_t blocks[] = {64, 256, 1024, 4096};
static float out[8192];

static DezipSmoother
start(double time, double value)
{
  DezipSmoother smoother;
  ck_assert_int_eq(dezip_init(&smoother, (DezipSettings){.mode = DEZIP_TRACE, .time = time}), 0);
  dezip_set_goal(&smoother, value);
  return smoother;
}

static double
hold(DezipSmoother* smoother, double goal, uint32_t n_frames)
{
  dezip_set_goal(smoother, goal);
  return dezip_skip(smoother, RATE, n_frames);
}

/// Checks that a new goal is half reached after 6 ms, and reached by 12 ms.
static void
check_is_step(DezipSmoother* smoother, double goal, double tolerance)
{
  const double from = dezip_goal(smoother);
  ck_assert_double_eq_tol(hold(smoother, goal, DELAY), (from + goal) / 2.0,
                          tolerance * fabs(goal - from));
  ck_assert_double_eq(hold(smoother, goal, WINDOW - DELAY), goal);
  ck_assert(!dezip_is_moving(smoother));
}

START_TEST(a_step_takes_no_longer_for_a_longer_time)
{
  DezipSmoother smoother = start((const double[]){1e-4, 0.05, 60.0}[_i], -24.0);
  check_is_step(&smoother, 0.0, 1e-9);
}
END_TEST

START_TEST(a_ramp_is_straight_and_a_block_and_6_ms_late)
{
  // A gap of exactly `time` counts, even where that was a float.
  const uint32_t block = blocks[_i];
  DezipSmoother smoother = start((double)nextafterf((float)(block / RATE), 0.0F), 0.0);
  for (uint32_t done = 0; done < 40000; done += block) {
    dezip_set_goal(&smoother, done);
    dezip_render(&smoother, RATE, out, block);
    for (uint32_t i = 0; done > 2 * block + WINDOW && i < block; ++i) {
      const double ideal = done + i + 1.0 - block - DELAY;
      EXPECT(fabs((double)out[i] - ideal) < 0.01, "%g, not %g", (double)out[i], ideal);
    }
  }
}
END_TEST

START_TEST(a_longer_gap_is_a_step)
{
  DezipSmoother smoother = start(0.05, 0.0);
  for (int stair = 1; stair < 5; ++stair) {
    check_is_step(&smoother, stair, 1e-9);
    dezip_skip(&smoother, RATE, 2401 - WINDOW);
  }
}
END_TEST

START_TEST(time_at_rest_counts_however_it_passes)
{
  DezipSmoother smoother = start(0.15, 0.0);
  check_is_step(&smoother, 1.0, 1e-9);

  // 100 ms after the first goal, through a new time and a new rate
  dezip_render(&smoother, RATE, out, 1200 - WINDOW);
  dezip_configure(&smoother, (DezipSettings){.mode = DEZIP_TRACE, .time = 0.2});
  dezip_advance(&smoother, 0.025);
  dezip_skip(&smoother, 1000.0, 25);
  dezip_follow(&smoother, 80.0, (const float[]){1.0F, 1.0F}, out, 2);

  ck_assert_double_eq_tol(hold(&smoother, 2.0, 2400 + DELAY), 1.5, 1e-9);
  ck_assert_double_eq_tol(dezip_velocity(&smoother), 10.0, 1e-6);
}
END_TEST

START_TEST(a_cut_in_a_slow_ramp_is_on_time)
{
  for (int sign = -1; sign <= 1; sign += 2) {
    DezipSmoother smoother = start(0.1, 0.0);
    for (int block = 0; block < 20; ++block) {
      hold(&smoother, 0.001 * block, blocks[_i]);
    }
    check_is_step(&smoother, sign, 0.01);
  }
}
END_TEST

START_TEST(a_cut_soon_after_a_ramp_is_on_time)
{
  DezipSmoother smoother = start(0.05, 0.0);
  for (int block = 0; block <= 10; ++block) {
    hold(&smoother, 1.0 - 0.1 * block, 256);
  }
  dezip_skip(&smoother, RATE, 1500);
  check_is_step(&smoother, 1.0, 1e-9);
}
END_TEST

START_TEST(a_fast_gate_stays_square)
{
  DezipSmoother smoother = start(0.05, 0.0);
  for (int edge = 1; edge < 10; ++edge) {
    check_is_step(&smoother, edge % 2, 1e-9);
    dezip_skip(&smoother, RATE, 1000);
  }
}
END_TEST

START_TEST(blocks_that_are_always_split_are_still_joined)
{
  DezipSmoother smoother = start(0.05, 0.0);
  for (int block = 1; block < 20; ++block) {
    hold(&smoother, 1024.0 * block, 24);
    hold(&smoother, 1024.0 * block + 24.0, 1000);
    EXPECT(block < 4 || fabs(dezip_velocity(&smoother) / RATE - 1.0) < 0.1, "block %d", block);
  }
}
END_TEST

START_TEST(a_step_over_the_range_is_no_faster_than_one_of_the_range)
{
  DezipSmoother smoother = start(0.05, 0.0);
  dezip_configure(&smoother, (DezipSettings){.mode = DEZIP_TRACE, .time = 0.05, .range = 1.0});
  hold(&smoother, 1.0, DELAY);
  const double top = dezip_velocity(&smoother);
  ck_assert_double_eq_tol(top, 1.0 / 0.0048, 1e-6);

  dezip_reset(&smoother, 0.0);
  ck_assert_double_eq_tol(hold(&smoother, 10.0, 1152 + DELAY), 5.0, 1e-9);
  ck_assert_double_eq_tol(dezip_velocity(&smoother), top, 1e-6);
  ck_assert_double_eq(hold(&smoother, 10.0, 1152 + DELAY), 10.0);
}
END_TEST

START_TEST(a_shorter_time_hurries_the_line)
{
  DezipSmoother smoother = start(60.0, 0.0);
  hold(&smoother, 1.0, 480000);
  ck_assert_double_eq_tol(hold(&smoother, 2.0, 48000 + DELAY), 1.1, 1e-9);
  dezip_configure(&smoother, (DezipSettings){.mode = DEZIP_TRACE, .time = 0.01});
  ck_assert_double_eq(hold(&smoother, 2.0, 480 + WINDOW), 2.0);
}
END_TEST

START_TEST(a_day_is_skipped_at_once_and_to_the_same_bits)
{
  DezipSmoother whole = start(DEZIP_MAX_TIME, 0.0);
  hold(&whole, 1.0, 4000000000U);
  dezip_set_goal(&whole, 2.0);
  DezipSmoother parts = whole;

  Random random = {1};
  uint32_t done = 0;
  for (int i = 0; i < 1000; ++i) {
    const uint32_t n = (uint32_t)random_magnitude(&random, 1.0, 1e7);
    dezip_skip(&parts, RATE, n);
    done += n;
  }
  ck_assert_double_eq(dezip_skip(&whole, RATE, done), dezip_value(&parts));
  ck_assert_double_eq_tol(dezip_value(&whole), 1.0 + (done - DELAY) / 4e9, 1e-12);
}
END_TEST

/// A sine or straight ramps between −24 and 0 dB, and then the same two in 7 bits.
static double
lane_at(int lane, uint32_t frame)
{
  const double turn = (double)(frame % PERIOD) / PERIOD;
  const double share = lane % 2 ? 2.0 * fabs(turn - 0.5) : 0.5 + 0.5 * sin(2.0 * PI * turn);
  return 24.0 * (lane < 2 ? share : round(share * 127.0) / 127.0) - 24.0;
}

/// The share of a gain's power that lies above 200 Hz, in dB: what it would add to a tone as noise.
static double
noise_of(const double* gain, int n_frames)
{
  // The noise is the gain less its low-pass: a Blackman-Harris sinc that is half down at 185 Hz.
  enum {
    HALF = 1920
  };
  static double taps[2 * HALF + 1];
  double sum = 0.0;
  for (int k = -HALF; k <= HALF; ++k) {
    const double x = PI * k / HALF;
    const double window =
      0.35875 + 0.48829 * cos(x) + 0.14128 * cos(2.0 * x) + 0.01168 * cos(3.0 * x);
    sum += taps[k + HALF] =
      window * (k ? sin(2.0 * PI * 185.0 * k / RATE) / k : 2.0 * PI * 185.0 / RATE);
  }

  double noise = 0.0;
  double total = 0.0;
  for (int i = HALF; i < n_frames - HALF; i += 37) {
    double rest = gain[i];
    for (int k = -HALF; k <= HALF; ++k) {
      rest -= taps[k + HALF] / sum * gain[i + k];
    }
    noise += rest * rest;
    total += gain[i] * gain[i];
  }
  return 10.0 * log10(noise / total);
}

START_TEST(a_lane_leaves_little_noise)
{
  static double gain[16 * 4096];
  const uint32_t block = blocks[_i % COUNT(blocks)];
  const int lane = _i / COUNT(blocks);

  DezipSmoother smoother = start(fmax(0.05, block / RATE), lane_at(lane, 0));
  for (uint32_t i = 0; i < COUNT(gain); ++i) {
    gain[i] = pow(10.0, hold(&smoother, lane_at(lane, i - i % block), 1) / 20.0);
  }
  ck_assert_double_lt(noise_of(gain + 12288, COUNT(gain) - 12288), lane < 2 ? -95.0 : -85.0);
}
END_TEST

START_TEST(banks_and_vectors_move_as_a_smoother_does)
{
  const DezipSettings settings = {.mode = DEZIP_TRACE, .time = 0.03, .range = _i};
  const size_t size = dezip_bank_size(2, DEZIP_TRACE);
  DezipBank* const bank = malloc(size);
  DezipVectorSmoother vector;
  DezipSmoother smoother;
  dezip_bank_init(bank, size, 2, settings);
  dezip_vector_init(&vector, settings);
  dezip_init(&smoother, settings);

  Random random = {2};
  float goal = 0.0F;
  for (int round = 0; round < 3000; ++round) {
    goal += (float)(random_between(&random, -1.0, 1.0) * (round % 17 ? 0.1 : 3.0));
    const uint32_t n = (uint32_t)random_magnitude(&random, 1.0, 3000.0);
    const double rate = round % 50 < 25 ? RATE : 44100.0;

    float values[] = {-goal, goal};
    dezip_bank_set_goals(bank, 0, 2, values);
    dezip_bank_skip(bank, 0, 2, rate, n, values);
    dezip_set_goal(&smoother, (double)goal);
    const double value = dezip_skip(&smoother, rate, n);
    ck_assert_float_eq(values[0], (float)-value);
    ck_assert_float_eq(values[1], (float)value);

    dezip_vector_set_goal(&vector, (DezipVec3){0.6 * (double)goal, 5.0, -0.8 * (double)goal});
    ck_assert_double_eq_tol(dezip_vector_advance(&vector, n / rate).z, -0.8 * value, 1e-6);
  }
  free(bank);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, a_step_takes_no_longer_for_a_longer_time, 0, 3);
  tcase_add_loop_test(tests, a_ramp_is_straight_and_a_block_and_6_ms_late, 0, COUNT(blocks));
  tcase_add_test(tests, a_longer_gap_is_a_step);
  tcase_add_test(tests, time_at_rest_counts_however_it_passes);
  tcase_add_loop_test(tests, a_cut_in_a_slow_ramp_is_on_time, 0, COUNT(blocks));
  tcase_add_test(tests, a_cut_soon_after_a_ramp_is_on_time);
  tcase_add_test(tests, a_fast_gate_stays_square);
  tcase_add_test(tests, blocks_that_are_always_split_are_still_joined);
  tcase_add_test(tests, a_step_over_the_range_is_no_faster_than_one_of_the_range);
  tcase_add_test(tests, a_shorter_time_hurries_the_line);
  tcase_add_test(tests, a_day_is_skipped_at_once_and_to_the_same_bits);
  tcase_add_loop_test(tests, a_lane_leaves_little_noise, 0, 4 * COUNT(blocks));
  tcase_add_loop_test(tests, banks_and_vectors_move_as_a_smoother_does, 0, 2);
}
