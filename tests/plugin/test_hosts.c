// SPDX-License-Identifier: ISC

// What hosts really do with ports, and the controls that the core does not have.

#include "driver.h"
#include "suite.h"

#include <math.h>

static Driver driver;

static void
open_at_zero(int plugin)
{
  driver_open(&driver, plugin);
  driver_hold(&driver, 0.0F, 1);
}

static void
close_driver(void)
{
  rig_free(driver.rig);
}

START_TEST(any_port_may_be_null)
{
  driver_open(&driver, _i);
  LilvInstance* const instance = driver.rig->instance;
  const uint32_t n_ports = lilv_plugin_get_num_ports(driver.rig->plugin);

  // Activated before anything is connected, and with ports that do not exist
  for (uint32_t i = 0; i < n_ports + 3; ++i) {
    lilv_instance_connect_port(instance, i, NULL);
  }
  lilv_instance_deactivate(instance);
  lilv_instance_activate(instance);
  rig_run(driver.rig, 480);

  // Time passes without an output, and the goal stands without an input.
  rig_connect(driver.rig, driver.in_symbol, driver.in);
  driver_hold(&driver, 2.0F, 1);
  driver_hold(&driver, 4.0F, 600);
  rig_connect(driver.rig, driver.in_symbol, NULL);
  rig_connect(driver.rig, driver.out_symbol, driver.out);
  ck_assert_float_eq_tol(driver_hold(&driver, 9.0F, 600), 3.0F, 1e-6F);
}
END_TEST

START_TEST(the_output_may_be_any_input)
{
  const char* const symbols[] = {NULL, "time", "mode", "enabled"};
  const float values[] = {1.0F, 50.0F, 0.0F, 1.0F};
  open_at_zero(_i);

  for (int i = 0; i < COUNT(symbols); ++i) {
    const char* const symbol = i ? symbols[i] : driver.in_symbol;
    for (int frame = 0; frame < 300; ++frame) {
      driver.out[frame] = values[i];
    }
    rig_connect(driver.rig, symbol, driver.out);

    const float u = (float)(i + 1) / 8.0F;
    ck_assert_float_eq_tol(driver_hold(&driver, 1.0F, 300), u * u * (3.0F - 2.0F * u), 1e-6F);
    rig_connect(driver.rig, symbol, i ? rig_control(driver.rig, symbol) : driver.in);
  }
}
END_TEST

START_TEST(moving_may_share_a_port_with_an_input)
{
  open_at_zero(_i);
  rig_connect(driver.rig, "moving", driver.in);
  ck_assert_float_eq_tol(driver_hold(&driver, 6.0F, 1200), 3.0F, 1e-6F);
  ck_assert_float_eq(driver.in[0], 1.0F);
}
END_TEST

START_TEST(vector_axes_may_be_crossed)
{
  open_at_zero(VECTOR);
  float shared[3] = {2.0F, 4.0F, 6.0F};
  const char* const symbols[] = {"in_x", "in_y", "in_z", "out_z", "out_x", "out_y"};
  for (int i = 0; i < COUNT(symbols); ++i) {
    rig_connect(driver.rig, symbols[i], &shared[i % 3]);
  }
  rig_run(driver.rig, 1200);
  ck_assert(shared[0] == 3.0F && shared[1] == 1.0F && shared[2] == 2.0F);
}
END_TEST

START_TEST(ports_may_move_between_runs)
{
  static float other_in[600];
  static float other_out[600];
  float other_time = 50.0F;
  open_at_zero(_i);
  const float before = driver_hold(&driver, 1.0F, 600);

  for (int i = 0; i < 600; ++i) {
    other_in[i] = 1.0F;
  }
  rig_connect(driver.rig, driver.in_symbol, other_in);
  rig_connect(driver.rig, driver.out_symbol, other_out);
  rig_connect(driver.rig, "time", &other_time);
  driver_set(&driver, "time", 1.0F);

  ck_assert_float_eq(driver_hold(&driver, -5.0F, 600), before);
  ck_assert_float_eq_tol(other_out[driver_last(&driver, 600)], 0.5F, 1e-6F);
}
END_TEST

START_TEST(an_empty_run_writes_no_sample_and_takes_no_time)
{
  open_at_zero(_i);
  const float before = driver_hold(&driver, 1.0F, 600);

  driver.out[0] = 77.0F;
  rig_run(driver.rig, 0);
  ck_assert_float_eq(driver.out[0], _i == CONTROL || _i == VECTOR ? before : 77.0F);
  ck_assert_float_eq_tol(driver_hold(&driver, 1.0F, 600), 0.5F, 1e-6F);
}
END_TEST

START_TEST(reactivation_starts_afresh_and_reads_no_port)
{
  open_at_zero(_i);
  driver_hold(&driver, 1.0F, 600);
  driver_set(&driver, "enabled", 0.0F);
  driver_hold(&driver, 1.0F, 10);

  driver.in[0] = 5.0F; // Stale
  lilv_instance_deactivate(driver.rig->instance);
  lilv_instance_activate(driver.rig->instance);

  driver_set(&driver, "enabled", 1.0F);
  ck_assert_float_eq(driver_hold(&driver, 1000.0F, 1), 1000.0F);
  ck_assert_float_eq_tol(driver_hold(&driver, 0.0F, 1200), 500.0F, 1e-3F);
}
END_TEST

START_TEST(a_rate_that_is_no_rate_is_refused)
{
  driver_open(&driver, _i);
  const double rates[] = {0.0, -48000.0, NAN, INFINITY};
  for (int i = 0; i < COUNT(rates); ++i) {
    ck_assert_ptr_null(lilv_plugin_instantiate(driver.rig->plugin, rates[i], NULL));
  }
}
END_TEST

START_TEST(controls_beyond_their_limits_take_the_nearest)
{
  open_at_zero(_i);
  driver_set(&driver, "time", 1e9F);
  driver_set(&driver, "mode", 2.3F);
  ck_assert_float_eq_tol(driver_hold(&driver, 600.0F, 4800), 1.0F, 1e-6F);

  // One that is no number leaves the last good one standing.
  driver_set(&driver, "mode", NAN);
  driver_set(&driver, "enabled", NAN);
  ck_assert_float_eq_tol(driver_hold(&driver, 600.0F, 4800), 2.0F, 1e-6F);

  // Bounce is at its goal half way.
  driver_set(&driver, "time", 50.0F);
  driver_set(&driver, "mode", 1e30F);
  ck_assert_float_eq(driver_hold(&driver, 600.0F, 1200), 600.0F);
}
END_TEST

START_TEST(reset_jumps_and_moving_reports)
{
  open_at_zero(_i);
  const float* const moving = rig_control(driver.rig, "moving");
  ck_assert_float_eq(*moving, 0.0F);
  driver_hold(&driver, 1.0F, 2399);
  ck_assert_float_eq(*moving, 1.0F);
  driver_hold(&driver, 1.0F, 1);
  ck_assert_float_eq(*moving, 0.0F);

  driver_hold(&driver, 2.0F, 100);
  driver_set(&driver, "reset", 1.0F);
  driver_hold(&driver, 3.0F, 100);
  ck_assert(driver.out[0] == 3.0F && *moving == 0.0F);

  driver_set(&driver, "reset", NAN);
  ck_assert_float_eq_tol(driver_hold(&driver, 1.0F, 1200), 2.0F, 1e-6F);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_checked_fixture(tests, NULL, close_driver);
  tcase_add_loop_test(tests, any_port_may_be_null, 0, N_PLUGINS);
  tcase_add_loop_test(tests, the_output_may_be_any_input, 0, N_PLUGINS);
  tcase_add_loop_test(tests, moving_may_share_a_port_with_an_input, 0, N_LANE_PLUGINS);
  tcase_add_test(tests, vector_axes_may_be_crossed);
  tcase_add_loop_test(tests, ports_may_move_between_runs, 0, N_PLUGINS);
  tcase_add_loop_test(tests, an_empty_run_writes_no_sample_and_takes_no_time, 0, N_PLUGINS);
  tcase_add_loop_test(tests, reactivation_starts_afresh_and_reads_no_port, 0, N_PLUGINS);
  tcase_add_loop_test(tests, a_rate_that_is_no_rate_is_refused, 0, N_PLUGINS);
  tcase_add_loop_test(tests, controls_beyond_their_limits_take_the_nearest, 0, N_PLUGINS);
  tcase_add_loop_test(tests, reset_jumps_and_moving_reports, 0, N_LANE_PLUGINS);
}
