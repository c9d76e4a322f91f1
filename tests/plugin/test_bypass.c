// SPDX-License-Identifier: ISC

// The `enabled` control, whose fade is 240 frames at 48 kHz.

#include "driver.h"
#include "random.h"
#include "suite.h"

static Driver driver;

static void
close_driver(void)
{
  rig_free(driver.rig);
}

START_TEST(off_fades_to_the_input_and_then_passes_it)
{
  driver_open(&driver, _i);
  driver_hold(&driver, 0.0F, 1);
  driver_hold(&driver, 1.0F, 1200);

  driver_set(&driver, "enabled", 0.0F);
  ck_assert_float_eq_tol(driver_hold(&driver, 1.0F, 60), 0.5F + 0.5F * 0.15625F, 1e-6F);
  ck_assert_float_lt(driver_hold(&driver, 1.0F, 179), 1.0F);
  ck_assert_float_eq(driver_hold(&driver, 1.0F, 1), 1.0F);
  ck_assert_float_eq(driver_hold(&driver, -7.0F, 1), -7.0F);
  ck_assert_float_eq(driver_hold(&driver, NAN, 1), -7.0F);

  driver_set(&driver, "enabled", 1.0F);
  ck_assert_float_eq_tol(driver_hold(&driver, 7.0F, 1200), 0.0F, 1e-5F);
}
END_TEST

START_TEST(off_from_the_start_has_no_fade)
{
  driver_open(&driver, _i);
  driver_set(&driver, "enabled", 0.0F);
  ck_assert_float_eq(driver_hold(&driver, 3.0F, 1), 3.0F);
  ck_assert_float_eq(driver_hold(&driver, 4.0F, 1), 4.0F);
}
END_TEST

START_TEST(limits_are_bypassed_and_come_back_without_a_jump)
{
  driver_open(&driver, _i);
  driver_set(&driver, "maximum", 1.0F);
  ck_assert_float_eq(driver_hold(&driver, 3.0F, 1), 1.0F);

  for (int enabled = 0; enabled <= 1; ++enabled) {
    driver_set(&driver, "enabled", (float)enabled);
    ck_assert_float_eq_tol(driver_hold(&driver, 3.0F, 120), 2.0F, 1e-6F);
    ck_assert_float_eq(*rig_control(driver.rig, "moving"), 1.0F);
    ck_assert_float_eq(driver_hold(&driver, 3.0F, 120), enabled ? 1.0F : 3.0F);
    ck_assert_float_eq(*rig_control(driver.rig, "moving"), 0.0F);
  }
}
END_TEST

START_TEST(law_4_switching_never_jumps)
{
  Random random = {(uint64_t)_i};
  driver_open(&driver, _i);
  float goal = 0.0F;
  float last = driver_hold(&driver, goal, 1);

  for (int round = 0; round < 1000; ++round) {
    // A new goal may come with any switch, even in mid-fade.
    driver_set(&driver, "enabled", (float)(round % 2));
    driver_set(&driver, "mode", (float)random_below(&random, 7));
    goal = random_below(&random, 2) ? goal : (float)random_between(&random, 0.0, 1.0);

    for (int n = (int)random_magnitude(&random, 1.0, 600.0); n; --n) {
      const float value = driver_hold(&driver, goal, 1);
      EXPECT(fabsf(value - last) <= 1.51F / 240.0F && value >= 0.0F && value <= 1.0F,
             "%g follows %g in round %d", (double)value, (double)last, round);
      last = value;
    }
  }
}
END_TEST

START_TEST(law_1_the_fade_is_the_same_in_any_blocks)
{
  static float outputs[2][400];
  for (int sliced = 0; sliced < 2; ++sliced) {
    driver_open(&driver, _i);
    driver_hold(&driver, 0.0F, 1);
    driver_hold(&driver, 1.0F, 1000);
    driver_set(&driver, "enabled", 0.0F);

    for (int i = 0; i < 400 && _i == CV; ++i) {
      driver.in[i] = sinf((float)i * 0.1F);
    }
    for (uint32_t done = 0, n = 0; done < 400; done += n) {
      n = sliced ? (n + 1) % 5 : 400;
      rig_connect(driver.rig, "in", driver.in + (_i == CV ? done : 0));
      rig_connect(driver.rig, "out", outputs[sliced] + done);
      rig_run(driver.rig, n);
    }

    ck_assert_float_eq(outputs[sliced][239], driver.in[239]);
    if (!sliced) {
      close_driver();
    }
  }
  ck_assert_mem_eq(outputs[0], outputs[1], sizeof(outputs[0]));
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_checked_fixture(tests, NULL, close_driver);
  tcase_add_loop_test(tests, off_fades_to_the_input_and_then_passes_it, 0, N_PLUGINS);
  tcase_add_loop_test(tests, off_from_the_start_has_no_fade, 0, N_PLUGINS);
  tcase_add_loop_test(tests, limits_are_bypassed_and_come_back_without_a_jump, 0, N_LANE_PLUGINS);
  tcase_add_loop_test(tests, law_4_switching_never_jumps, 0, N_PLUGINS);
  tcase_add_loop_test(tests, law_1_the_fade_is_the_same_in_any_blocks, CONTROL_CV, CV + 1);
}
