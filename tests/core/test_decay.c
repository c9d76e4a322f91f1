// SPDX-License-Identifier: ISC

// The exponential helpers.

#include "dezip.h"
#include "random.h"
#include "suite.h"

#include <float.h>

static DezipSmoother
falling_from_one(double time)
{
  DezipSmoother smoother;
  dezip_init(&smoother, (DezipSettings){.mode = DEZIP_EXPONENTIAL, .time = time});
  dezip_set_goal(&smoother, 1.0);
  dezip_set_goal(&smoother, 0.0);
  return smoother;
}

static double
left_after(double time, double seconds)
{
  DezipSmoother smoother = falling_from_one(time);
  return dezip_advance(&smoother, seconds);
}

START_TEST(each_description_gives_its_decay)
{
  ck_assert_double_eq_tol(left_after(dezip_time_from_beta(3.0), 0.7), exp(-2.1), 1e-14);
  ck_assert_double_eq_tol(left_after(dezip_time_from_time_constant(0.2), 0.2), exp(-1.0), 1e-14);
  ck_assert_double_eq_tol(left_after(dezip_time_from_half_life(0.3), 0.9), 0.125, 1e-14);
  ck_assert_double_eq_tol(left_after(dezip_time_from_weight(4.0, 0.1), 0.2), 0.64, 1e-14);
}
END_TEST

START_TEST(extreme_descriptions_are_defined)
{
  ck_assert_double_eq(dezip_time_from_beta(0.0), DEZIP_MAX_TIME);
  ck_assert_double_eq(dezip_time_from_beta(INFINITY), 0.0);
  ck_assert_double_eq(dezip_time_from_half_life(0.0), 0.0);
  ck_assert_double_eq(dezip_time_from_weight(0.0, 0.1), 0.0);
  ck_assert_double_eq(dezip_time_from_weight(INFINITY, 0.1), DEZIP_MAX_TIME);
  ck_assert_double_nan(dezip_time_from_beta(-1.0));
  ck_assert_double_nan(dezip_time_from_time_constant(NAN));
  ck_assert_double_nan(dezip_time_from_half_life(-1.0));
  ck_assert_double_nan(dezip_time_from_weight(4.0, -0.1));

  ck_assert_double_eq(dezip_decay(1.0, -1.0), 1.0);
  ck_assert_double_eq(dezip_decay(NAN, 1.0), 1.0);
  ck_assert_double_eq(dezip_decay(0.0, 1.0), 0.0);
  ck_assert_double_eq(dezip_decay_linear(0.0, 1.0), 0.0);
  ck_assert_double_eq(dezip_decay_linear(1.0, INFINITY), 1.0);
}
END_TEST

START_TEST(the_old_loop_agrees_at_any_frame_rate)
{
  const int frames_per_second[] = {24, 144, 0}; // 0 is uneven
  const double weight = 40.0;
  Random random = {7};
  DezipSmoother smoother = falling_from_one(dezip_time_from_weight(weight, 1.0 / 60.0));
  double old = 1.0;

  for (int second = 0; second < 5; ++second) {
    const double goal = random_between(&random, -1.0, 1.0);
    for (int frame = 0; frame < 60; ++frame) {
      old = (old * weight + goal) / (weight + 1.0);
    }

    dezip_set_goal(&smoother, goal);
    for (double left = 1.0; left > 0.0;) {
      const int rate = frames_per_second[_i];
      const double dt = fmin(rate ? 1.0 / rate : random_magnitude(&random, 1e-4, 0.2), left);
      dezip_advance(&smoother, dt);
      left -= dt;
    }
    ck_assert_double_eq_tol(dezip_value(&smoother), old, 1e-12);
  }
}
END_TEST

START_TEST(the_shortcut_keeps_its_stated_error)
{
  Random random = {1};
  for (int round = 0; round < 1000; ++round) {
    const double beta_dt = random_magnitude(&random, 1e-4, 10.0);
    const double seconds = beta_dt * 0.5 / log(100.0);
    const double shortcut = dezip_decay_linear(0.5, seconds);

    ck_assert_double_eq_tol(dezip_decay(0.5, seconds), exp(-beta_dt), 1e-14);
    ck_assert_double_eq_tol(shortcut, fmax(1.0 - beta_dt, 0.0), 1e-14);
    ck_assert_double_le(exp(-beta_dt) - shortcut, beta_dt * beta_dt / 2.0);
  }
}
END_TEST

START_TEST(particles_approach_their_goals)
{
  enum {
    N = 40
  };
  Random random = {2};

  for (size_t n = 0; n < N; ++n) {
    float before[N];
    float values[N];
    float goals[N];
    for (size_t i = 0; i < N; ++i) {
      values[i] = before[i] = (float)random_between(&random, -1.0, 1.0);
      goals[i] = (float)random_between(&random, -1.0, 1.0);
    }

    dezip_approach(values, goals, n, 0.7);
    for (size_t i = 0; i < N; ++i) {
      const double moved = (double)goals[i] + 0.7 * ((double)before[i] - (double)goals[i]);
      EXPECT(i < n ? fabs((double)values[i] - moved) < 2e-7 : values[i] == before[i], "%zu of %zu",
             i, n);
    }
  }
}
END_TEST

START_TEST(particles_survive_bad_numbers)
{
  float values[] = {1.0F, 2.0F, 3.0F, FLT_MAX, 0.1F, 1.0F, 1.0F, 1.0F, 4.0F};
  const float goals[] = {NAN, INFINITY, -INFINITY, -FLT_MAX, 0.1F, 0.0F, 0.0F, 0.0F, NAN};

  dezip_approach(values, goals, COUNT(values), NAN);
  dezip_approach(values, goals, COUNT(values), 2.0);
  ck_assert_float_eq(values[5], 1.0F);

  for (int frame = 0; frame < 300; ++frame) {
    dezip_approach(values, goals, COUNT(values), 0.6);
    ck_assert(isfinite(values[3]) && values[4] == 0.1F &&
              (values[5] == 0.0F || isnormal(values[5])));
  }
  ck_assert(values[0] == 1.0F && values[1] == 2.0F && values[2] == 3.0F && values[8] == 4.0F);
  ck_assert_float_eq(values[5], 0.0F);

  dezip_approach(values, goals, COUNT(values), -1.0);
  ck_assert_float_eq(values[3], -FLT_MAX);
}
END_TEST

START_TEST(particles_arrive)
{
  float values[] = {0.0F, 2000.0F, 0.0F, -1.0F, 1.0F, 0.0F, 0.0F, 1024.5F, -FLT_MAX};
  const float goals[] = {1000.0F, 1000.0F, -1e-3F, 1.0F, 0.0F, 3e-38F, FLT_MAX, 1023.5F, 3e38F};
  const int per_second = (const int[]){24, 240, 48000}[_i];

  // From 1 to 0 takes longest: 100⁻¹⁹ is under FLT_MIN.
  for (int step = 1; step <= 20 * per_second; ++step) {
    const float before = values[0];
    dezip_approach(values, goals, COUNT(values), dezip_decay(1.0, 1.0 / per_second));

    // Each step errs by at most a float's spacing, and those errors decay too.
    const double ideal = 1000.0 * (1.0 - pow(100.0, -(double)step / per_second));
    EXPECT(fabs((double)values[0] - ideal) <= 0x1p-14 * (2.0 + per_second / log(100.0)) &&
             (values[0] > before || before == 1000.0F),
           "step %d is at %.9g", step, (double)values[0]);
    EXPECT(step < 4 * per_second || values[0] == 1000.0F, "late at step %d", step);
  }
  for (size_t i = 0; i < COUNT(values); ++i) {
    ck_assert_float_eq(values[i], goals[i]);
  }
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, each_description_gives_its_decay);
  tcase_add_test(tests, extreme_descriptions_are_defined);
  tcase_add_loop_test(tests, the_old_loop_agrees_at_any_frame_rate, 0, 3);
  tcase_add_test(tests, the_shortcut_keeps_its_stated_error);
  tcase_add_test(tests, particles_approach_their_goals);
  tcase_add_test(tests, particles_survive_bad_numbers);
  tcase_add_loop_test(tests, particles_arrive, 0, 3);
}
