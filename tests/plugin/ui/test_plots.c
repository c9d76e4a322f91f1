// SPDX-License-Identifier: ISC

// The numbers behind the plots, against the closed forms.

#include "closed_form.h"
#include "editor_rig.h"
#include "suite.h"

#include <math.h>

START_TEST(the_rise_and_the_fall_are_the_modes_curve_at_their_own_times)
{
  open_editor("control");
  host_sets("mode", (float)_i);
  host_sets("time", 200.0F);
  host_sets("split", 1.0F);
  host_sets("fall_time", 3000.0F);
  ck_assert_double_eq_tol(editor.rise.duration, 0.2, 1e-6);
  ck_assert_double_eq_tol(editor.fall.duration, 3.0, 1e-6);

  for (int i = 0; i < STEP_POINTS; ++i) {
    const double share = closed_form((DezipMode)_i, i / (STEP_POINTS - 1.0));
    EXPECT(fabs(editor.rise.values[i] - share) < 1e-5, "the rise is off at %d", i);
    EXPECT(fabs(editor.fall.values[i] - (1.0 - share)) < 1e-5, "the fall is off at %d", i);
  }
}
END_TEST

START_TEST(the_step_follows_limits_scale_and_range)
{
  open_editor("cv");
  host_sets("minimum", 100.0F);
  host_sets("maximum", 1600.0F);
  host_sets("scale", 1.0F);
  host_sets("range", 2.0F);
  ck_assert_double_eq_tol(editor.rise.duration, 0.1, 1e-6); // Four octaves are two ranges
  ck_assert_double_eq_tol(editor.rise.values[STEP_POINTS / 2], 400.0, 1e-3);
}
END_TEST

START_TEST(faders_and_midi_stop_at_their_limits)
{
  open_editor(_i ? "midi" : "gain");
  host_sets("mode", DEZIP_BOW);
  ck_assert_double_eq(editor.rise.values[STEP_POINTS / 4], 0.0);
  ck_assert_double_eq_tol(editor.fall.values[STEP_POINTS / 4], _i ? 1.0 : 1.0 + 0.5 / TEST_PI,
                          1e-6);
}
END_TEST

START_TEST(look_ahead_puts_the_goal_at_the_middle_of_the_move)
{
  open_editor("gain");
  ck_assert_double_eq(preview_lead(&editor.preview, 0.0, 1.0), 0.0);
  host_sets("lookahead", 1.0F);
  host_sets("gain", -6.0F);
  wait_for(0.01);
  ck_assert_double_eq_tol(history_point(&editor.history, HISTORY_POINTS - 1, 0).lead, 0.006, 1e-5);
}
END_TEST

START_TEST(the_history_scrolls_by_elapsed_time_alone)
{
  open_editor(_i % 2 ? "vector" : "control");
  host_sets("time", 200.0F);
  host_sets(_i % 2 ? "in_z" : "in", 0.5F);
  const int n_ticks = _i / 2 ? 77 : 1;
  for (int i = 0; i < n_ticks; ++i) {
    wait_for(0.251 / n_ticks);
  }

  // A second is 400 points, so 100 have passed, and the move took 80.
  for (int age = 0; age < HISTORY_POINTS; ++age) {
    const HistoryPoint point =
      history_point(&editor.history, HISTORY_POINTS - 1 - age, _i % 2 ? 2 : 0);
    const double share = closed_form(DEZIP_SMOOTHSTEP, fmax(100 - age, 0.0) / 80.0);
    EXPECT(point.goal == (age < 100 ? 0.5 : 0.0), "the goal is off at %d", age);
    EXPECT(fabs(point.value - 0.5 * share) < 1e-6, "the value is off at %d", age);
  }
}
END_TEST

START_TEST(the_history_stops_with_the_last_move_in_view)
{
  open_editor("gain");
  host_sets("mute", 1.0F);
  for (int i = 0; i < 100; ++i) {
    wait_for(0.03);
  }
  ck_assert_double_eq(history_point(&editor.history, 0, 0).value, 1.0);
  ck_assert_double_eq(history_point(&editor.history, HISTORY_POINTS - 1, 0).value, 0.0);
  ck_assert(!history_advance(&editor.history, 1.0));
}
END_TEST

START_TEST(reset_and_bypass_jump_to_the_goal)
{
  open_editor("control");
  host_sets("time", 10000.0F);
  host_sets("in", 1.0F);
  host_sets(_i ? "enabled" : "reset", _i ? 0.0F : 1.0F);
  wait_for(0.2);
  ck_assert_double_eq(history_point(&editor.history, HISTORY_POINTS - 1, 0).value, 1.0);
}
END_TEST

START_TEST(the_values_at_opening_are_no_move)
{
  ck_assert_pstr_eq(
    editor_init(&editor, (EditorHost){0}, BUILD_DIR "/lv2/dezip.lv2/", "urn:dezip:control"), NULL);
  host_sets("in", 0.75F);
  editor_tick(&editor, 1000.0);
  ck_assert_double_eq(history_point(&editor.history, 0, 0).value, 0.75);
  ck_assert(!history_advance(&editor.history, 1.0));
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, the_rise_and_the_fall_are_the_modes_curve_at_their_own_times, 0, 10);
  tcase_add_test(tests, the_step_follows_limits_scale_and_range);
  tcase_add_loop_test(tests, faders_and_midi_stop_at_their_limits, 0, 2);
  tcase_add_test(tests, look_ahead_puts_the_goal_at_the_middle_of_the_move);
  tcase_add_loop_test(tests, the_history_scrolls_by_elapsed_time_alone, 0, 4);
  tcase_add_test(tests, the_history_stops_with_the_last_move_in_view);
  tcase_add_loop_test(tests, reset_and_bypass_jump_to_the_goal, 0, 2);
  tcase_add_test(tests, the_values_at_opening_are_no_move);
}
