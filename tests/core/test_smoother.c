// SPDX-License-Identifier: ISC

// The smoother's interface, and that its ways of passing time agree.

#include "closed_form.h"
#include "dezip.h"
#include "random.h"
#include "suite.h"

#include <float.h>
#include <string.h>

#define RATE 48000.0

enum {
  N_MODES = DEZIP_TRACE + 1,
};

static DezipSmoother
moving(DezipSettings settings, double from, double to)
{
  DezipSmoother smoother;
  ck_assert_int_eq(dezip_init(&smoother, settings), DEZIP_SUCCESS);
  dezip_set_goal(&smoother, from);
  dezip_set_goal(&smoother, to);
  return smoother;
}

START_TEST(the_velocity_is_the_slope_of_the_value)
{
  for (int scale = 0; scale <= DEZIP_SCALE_CIRCULAR; ++scale) {
    const DezipSettings settings = {.mode = (DezipMode)_i, .scale = (DezipScale)scale, .time = 2.0};
    DezipSmoother smoother = moving(settings, 1.0, 5.0);
    dezip_advance(&smoother, 0.62);
    dezip_set_goal(&smoother, 9.0);

    const double before = dezip_advance(&smoother, 0.46);
    dezip_advance(&smoother, 1e-5);
    const double velocity = dezip_velocity(&smoother);
    ck_assert_double_eq_tol(velocity, (dezip_advance(&smoother, 1e-5) - before) / 2e-5, 1e-5);

    ck_assert_double_eq(dezip_advance(&smoother, 1e9), 9.0);
    ck_assert_double_eq(dezip_velocity(&smoother), 0.0);
  }
}
END_TEST

START_TEST(bad_times_and_rates_let_no_time_pass)
{
  const double bad[] = {0.0, -1.0, NAN, INFINITY};
  DezipSmoother smoother = moving((DezipSettings){.mode = (DezipMode)_i, .time = 1.0}, 0.0, 1.0);
  const double value = dezip_advance(&smoother, 0.3);

  for (int i = 0; i < COUNT(bad); ++i) {
    float out[2] = {1.0F, 1.0F};
    ck_assert_double_eq(dezip_advance(&smoother, bad[i]), value);
    ck_assert_double_eq(dezip_skip(&smoother, bad[i], 100), value);
    dezip_follow(&smoother, bad[i], out, out, 2);
    ck_assert_float_eq(out[1], (float)value);
    dezip_render(&smoother, bad[i], out, 2);
    ck_assert_float_eq(out[1], (float)value);
  }
}
END_TEST

START_TEST(the_largest_arguments_do_no_harm)
{
  for (int scale = 0; scale <= DEZIP_SCALE_LOGARITHMIC; ++scale) {
    const DezipSettings settings = {
      .mode = (DezipMode)_i, .scale = (DezipScale)scale, .time = 1e-9, .range = DBL_MAX};
    DezipSmoother smoother = moving(settings, -DBL_MAX, DBL_MAX);
    DezipSmoother copy = smoother;
    ck_assert_double_eq(dezip_advance(&smoother, DBL_MAX), DEZIP_MAX_VALUE);
    ck_assert_double_eq(dezip_skip(&copy, DBL_TRUE_MIN, UINT32_MAX), DEZIP_MAX_VALUE);

    float out = 0.0F;
    dezip_render(&smoother, RATE, &out, 1);
    ck_assert_float_eq(out, FLT_MAX);
  }
}
END_TEST

START_TEST(a_time_above_the_maximum_is_the_maximum)
{
  DezipSmoother smoother = moving((DezipSettings){.mode = DEZIP_LINEAR, .time = 1e300}, 0.0, 1.0);
  ck_assert_double_eq_tol(dezip_advance(&smoother, DEZIP_MAX_TIME / 4.0), 0.25, 1e-15);
}
END_TEST

START_TEST(a_change_of_rate_keeps_the_curve)
{
  float out[100];
  DezipSmoother smoother = moving((DezipSettings){.mode = DEZIP_LINEAR, .time = 1.0}, 0.0, 1.0);
  dezip_render(&smoother, 1000.0, out, 100);
  dezip_render(&smoother, 500.0, out, 100);
  ck_assert_float_eq_tol(out[99], 0.3F, 1e-7F);
  ck_assert_double_eq_tol(dezip_advance(&smoother, 0.1), 0.4, 1e-15);
  dezip_render(&smoother, 500.0, out, 100);
  ck_assert_float_eq_tol(out[99], 0.6F, 1e-7F);
}
END_TEST

START_TEST(the_status_names_what_was_ignored)
{
  const struct {
    DezipSettings settings;
    DezipStatus status;
    const char* word;
  } cases[] = {
    {{.mode = (DezipMode)11}, DEZIP_BAD_MODE, "mode"},
    {{.scale = (DezipScale)-1}, DEZIP_BAD_SCALE, "scale"},
    {{.time = NAN}, DEZIP_BAD_TIME, "time"},
    {{.fall_time = INFINITY}, DEZIP_BAD_TIME, "fall time"},
    {{.range = NAN}, DEZIP_BAD_RANGE, "range"},
    {{.maximum = -INFINITY}, DEZIP_BAD_LIMIT, "maximum"},
    {{.minimum = INFINITY}, DEZIP_BAD_LIMIT, "minimum"},
    {{.minimum = NAN}, DEZIP_BAD_LIMIT, "minimum"},
  };

  DezipSmoother smoother;
  for (int i = 0; i < COUNT(cases); ++i) {
    ck_assert_int_eq(dezip_init(&smoother, cases[i].settings), cases[i].status);
    ck_assert_ptr_nonnull(strstr(dezip_strerror(cases[i].status), cases[i].word));
  }
  ck_assert_int_eq(dezip_set_goal(&smoother, NAN), DEZIP_BAD_GOAL);
  ck_assert_str_eq(dezip_strerror((DezipStatus)99), "unknown status");
}
END_TEST

START_TEST(reset_jumps)
{
  const DezipSettings settings = {.mode = (DezipMode)_i, .time = 1.0, .maximum = 4.0};
  DezipSmoother smoother = moving(settings, 0.0, 9.0);
  ck_assert(dezip_is_moving(&smoother) && dezip_goal(&smoother) == 4.0);

  ck_assert_int_eq(dezip_reset(&smoother, NAN), DEZIP_BAD_GOAL);
  ck_assert(!dezip_is_moving(&smoother) && dezip_value(&smoother) == 4.0);

  dezip_set_goal(&smoother, 1.0);
  ck_assert_int_eq(dezip_reset(&smoother, 2.0), DEZIP_SUCCESS);
  ck_assert_double_eq(dezip_advance(&smoother, 0.1), 2.0);
}
END_TEST

START_TEST(a_limit_may_be_on_one_side)
{
  for (int side = -1; side <= 1; side += 2) {
    const DezipSettings settings = {.mode = (DezipMode)_i,
                                    .time = 1.0,
                                    .minimum = side > 0 ? 2.0 : -(double)INFINITY,
                                    .maximum = side > 0 ? (double)INFINITY : -2.0};

    // One limit gives no range: no step is slowed, and slew covers one unit in the adjust time.
    const double step = side * (_i == DEZIP_SLEW ? 1.0 : 1e30);
    DezipSmoother smoother = moving(settings, side * -50.0, side * 2.0 + step);
    ck_assert_double_eq(dezip_value(&smoother), side * 2.0);
    for (int i = 1; i <= 16; ++i) {
      const double share =
        (dezip_advance(&smoother, step_time(_i, 1.0) / 16.0) - side * 2.0) / step;
      ck_assert_double_eq_tol(share, fmax(closed_form(_i, i / 16.0), 0.0), 1e-9);
    }
  }
}
END_TEST

START_TEST(a_circle_needs_both_limits)
{
  const DezipSettings settings = {.scale = DEZIP_SCALE_CIRCULAR, .maximum = (double)INFINITY};
  const DezipSmoother smoother = moving(settings, 0.0, 190.0);
  ck_assert_double_eq(dezip_value(&smoother), -170.0);
}
END_TEST

// The limits are no floats, and the steps are small beside them.
START_TEST(a_wrap_keeps_law_2)
{
  static float out[2000];
  const double limit = acos(-1.0);
  Random random = {(uint64_t)_i};
  for (int round = 0; round < 100; ++round) {
    const double way = random_magnitude(&random, 1e-3, 3.0) * (round % 2 ? 1.0 : -1.0);
    const double from = copysign(limit, way) - way * random_between(&random, 0.0, 1.0);
    const DezipSettings settings = {.mode = _i,
                                    .scale = DEZIP_SCALE_CIRCULAR,
                                    .time = COUNT(out) / RATE,
                                    .range = _i == DEZIP_SLEW ? fabs(way) : 0.0,
                                    .minimum = -limit,
                                    .maximum = limit};
    DezipSmoother smoother = moving(settings, from, from + way);
    dezip_render(&smoother, RATE, out, COUNT(out));

    for (int i = 0; i < COUNT(out); ++i) {
      const double ideal =
        from + way * closed_form(_i, (i + 1.0) / RATE / step_time(_i, settings.time));
      EXPECT(fabsf(out[i]) <= (float)limit &&
               fabs(remainder((double)out[i] - ideal, 2.0 * limit)) <= 1e-6 * fabs(way) + 0x1p-23,
             "round %d: frame %d is %.9g, not %.9g", round, i, (double)out[i], ideal);
    }
  }
}
END_TEST

START_TEST(a_move_to_a_limit_of_the_circle_does_not_wrap)
{
  static float out[20000];
  const DezipSettings settings = {
    .mode = _i, .scale = DEZIP_SCALE_CIRCULAR, .time = 0.1, .range = 90.0};
  for (int side = -1; side <= 1; side += 2) {
    DezipSmoother smoother = moving(settings, side * 100.0, side * 180.0);
    dezip_render(&smoother, RATE, out, COUNT(out));
    for (int i = 0; i < COUNT(out); ++i) {
      EXPECT(side * (double)out[i] >= 100.0, "frame %d is %.9g", i, (double)out[i]);
    }
  }
}
END_TEST

// A fit that misjudges its error does so for about one step in a thousand.
START_TEST(many_wobbles_on_the_logarithmic_scale_keep_law_2)
{
  static float out[1000];
  Random random = {(uint64_t)_i};
  for (int round = 0; round < 2000; ++round) {
    const uint32_t n = (uint32_t)random_between(&random, 100.0, COUNT(out));
    const double to = exp2(random_between(&random, 0.2, 2.0) * (round % 2 ? 1.0 : -1.0));
    const DezipSettings settings = {.mode = _i, .scale = DEZIP_SCALE_LOGARITHMIC, .time = n / RATE};
    DezipSmoother smoother = moving(settings, 1.0, to);
    dezip_render(&smoother, RATE, out, n);

    for (uint32_t i = 0; i < n; i += 5) {
      const double ideal =
        pow(to, closed_form(_i, (i + 1.0) / RATE / step_time(_i, settings.time)));
      EXPECT(fabs((double)out[i] - ideal) <= 1e-6 * fabs(to - 1.0) + 0x1p-24 * ideal,
             "mode %d, to %.17g in %u frames: frame %u is %.9g", _i, to, n, i, (double)out[i]);
    }
  }
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, the_velocity_is_the_slope_of_the_value, 0, N_MODES);
  tcase_add_loop_test(tests, bad_times_and_rates_let_no_time_pass, 0, N_MODES);
  tcase_add_loop_test(tests, the_largest_arguments_do_no_harm, 0, N_MODES);
  tcase_add_loop_test(tests, reset_jumps, 0, N_MODES);
  tcase_add_loop_test(tests, many_wobbles_on_the_logarithmic_scale_keep_law_2, DEZIP_ELASTIC,
                      N_MODES);
  tcase_add_test(tests, a_time_above_the_maximum_is_the_maximum);
  tcase_add_loop_test(tests, a_limit_may_be_on_one_side, 0, N_MODES);
  tcase_add_loop_test(tests, a_wrap_keeps_law_2, 0, N_MODES);
  tcase_add_loop_test(tests, a_move_to_a_limit_of_the_circle_does_not_wrap, 0, DEZIP_BOW);
  tcase_add_test(tests, a_circle_needs_both_limits);
  tcase_add_test(tests, a_change_of_rate_keeps_the_curve);
  tcase_add_test(tests, the_status_names_what_was_ignored);
}
