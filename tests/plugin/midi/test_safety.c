// SPDX-License-Identifier: ISC

// What urn:dezip:midi must not take for a move: repeats, resets, buttons, encoders and halves.

#include "fixture.h"
#include "receiver.h"

#include <math.h>
#include <stdio.h>

/// Returns the pair of controllers 16 and 48, as a receiver holds it after `n` events.
static int
pair_after(int n)
{
  Receiver receiver = receiver_new((Dialect){.msb_clears_lsb = true});
  for (int i = 0; i < n; ++i) {
    receiver_take(&receiver, &s->out.at[i]);
  }
  return receiver.channels[0].controllers[16] * 128 + receiver.channels[0].controllers[48];
}

START_TEST(a_repeat_passes_on_its_frame)
{
  session_set(s, "pressure", 1);
  session_set(s, "fine", _i);
  for (int frame = 0; frame <= 9600; frame += 4800) {
    SEND(EVENT(frame, CC, 0x75, 0x7F), bend_event(frame, 0, 5), EVENT(frame + 1, PRESSURE, 9),
         cc_event(frame + 1, 0, 7, 45), cc_event(frame + 1, 0, 39, 60),
         cc_event(frame + 2, 0, 1, 3), cc_event(frame + 2, 0, 1, 3));
  }
  assert_all_passes();
}
END_TEST

START_TEST(a_repeat_passes_once_the_receiver_has_its_value)
{
  // The exponential's tail lasts four times as long as its messages.
  session_set(s, "mode", _i);
  SEND(cc_event(0, 0, 7, 0), cc_event(100, 0, 7, 127), cc_event(4000, 0, 7, 127));
  ASSERT_ENDS_WITH(cc_event(4000, 0, 7, 127));
  ck_assert_int_eq(s->out.at[s->out.count - 2].bytes[2], 127);
}
END_TEST

static const Event resets[] = {
  {0, {6, URID_MIDI_EVENT}, "\xF0\x7E\x7F\x09\x01\xF7"},
  {0, {6, URID_MIDI_EVENT}, "\xF0\x7E\x00\x09\x02\xF7"},
  {0, {6, URID_MIDI_EVENT}, "\xF0\x7E\x10\x09\x03\xF7"},
  {0, {6, URID_MIDI_EVENT}, "\xF0\x7E\x7F\x0A\x01\xF7"},
  {0, {11, URID_MIDI_EVENT}, "\xF0\x41\x10\x42\x12\x40\x00\x7F\x00\x41\xF7"},
  {0, {11, URID_MIDI_EVENT}, "\xF0\x41\x7F\x42\x12\x40\x00\x7F\x7F\x42\xF7"},
  {0, {11, URID_MIDI_EVENT}, "\xF0\x41\x11\x42\x12\x00\x00\x7F\x01\x00\xF7"},
  {0, {11, URID_MIDI_EVENT}, "\xF0\x41\x10\x16\x12\x7F\x00\x00\x01\x00\xF7"},
  {0, {13, URID_MIDI_EVENT}, "\xF0\x41\x10\x00\x48\x12\x00\x00\x00\x00\x00\x00\xF7"},
  {0, {9, URID_MIDI_EVENT}, "\xF0\x43\x10\x4C\x00\x00\x7E\x00\xF7"},
  {0, {9, URID_MIDI_EVENT}, "\xF0\x43\x1F\x4C\x00\x00\x7F\x00\xF7"},
  {0, {11, URID_MIDI_EVENT}, "\xF0\x40\x00\x10\x00\x08\x00\x00\x00\x00\xF7"},
  {0, {10, URID_MIDI_EVENT}, "\xF0\x47\x10\x42\x5D\x40\x00\x7F\x00\xF7"},
};

START_TEST(a_reset_by_sysex_ends_glides_at_their_goals_and_the_next_value_is_a_first)
{
  Event reset = resets[_i];
  reset.frame = 9000;
  SEND(cc_event(0, 0, 7, 60), cc_event(0, 9, 10, 0), cc_event(8000, 9, 10, 127), reset,
       cc_event(18000, 0, 7, 60), cc_event(18000, 9, 10, 0));
  ASSERT_ENDS_WITH(cc_event(9000, 9, 10, 127), reset, cc_event(18000, 0, 7, 60),
                   cc_event(18000, 9, 10, 0));
}
END_TEST

START_TEST(other_sysex_leaves_glides_alone)
{
  SEND(cc_event(0, 0, 7, 0), cc_event(96, 0, 7, 127), EVENT(200, 0xF0, 0x7E, 0x7F, 6, 1, 0xF7),
       EVENT(200, 0xF0, 0x41, 0x10, 0x42, 0x12, 0x40, 0, 4, 0x7F, 0x3D, 0xF7),
       EVENT(200, 0xF0, 0x43, 0x10, 0x4C, 0, 0, 0x7D, 0, 0xF7), EVENT(200, 0xF0, 0x7E, 0x7F, 9),
       EVENT(200, 0xF0));

  // 127 (3u² − 2u³) first rounds to 127 at u = 0.963, and the next sample is at u = 1.
  ASSERT_ENDS_WITH(cc_event(96 + 2400, 0, 7, 127));
}
END_TEST

START_TEST(what_only_some_receivers_reset_arrives_before_reset_all_controllers)
{
  SEND(cc_event(0, 0, 2, 0), cc_event(100, 0, 2, 127), cc_event(500, 0, 121, 0),
       cc_event(600, 0, 2, 5));
  ASSERT_ENDS_WITH(cc_event(500, 0, 2, 127), cc_event(500, 0, 121, 0), cc_event(600, 0, 2, 5));
}
END_TEST

START_TEST(a_button_is_smoothed_only_when_it_is_named)
{
  ck_assert(!is_cc_smoothed(0, _i));
  session_set(s, "controller", _i);
  ck_assert(is_cc_smoothed(1, _i));
}
END_TEST

START_TEST(an_endless_encoder_that_is_left_out_is_unchanged)
{
  char symbol[32];
  snprintf(symbol, sizeof(symbol), "exclude_%d_from", _i);
  session_set(s, symbol, 20);
  for (int i = 0; i < 5; ++i) {
    SEND(cc_event(480 * (int64_t)i, 0, 20, i < 3 ? 1 : 127));
  }
  assert_all_passes();
}
END_TEST

START_TEST(ranges_are_left_out_in_either_order)
{
  static const int ends[] = {20, 23, 119, 117, 0, 2, 74, 0};
  for (int i = 0; i < COUNT(ends); ++i) {
    char symbol[32];
    snprintf(symbol, sizeof(symbol), "exclude_%d_%s", i / 2 + 1, i % 2 ? "to" : "from");
    session_set(s, symbol, ends[i]);
  }

  static const int left_out[] = {1, 2, 20, 21, 23, 74, 117, 119};
  static const int smoothed[] = {3, 19, 24, 73, 75, 116, 70, 52};
  for (int i = 0; i < COUNT(left_out); ++i) {
    ck_assert(!is_cc_smoothed(0, left_out[i]) && is_cc_smoothed(1, smoothed[i]));
  }

  // Either half stands for a pair.
  session_set(s, "fine", 1);
  session_set(s, "exclude_4_from", 39);
  ck_assert(!is_cc_smoothed(2, 7));
}
END_TEST

START_TEST(a_low_half_that_comes_first_is_kept_if_the_user_says_so)
{
  session_set(s, "fine", 1);
  session_set(s, "lsb_first", _i);
  SEND(cc_event(0, 0, 48, 100), cc_event(0, 0, 16, 64));
  session_run_to(s, 4800, 64);
  ck_assert_int_eq(pair_after(s->out.count), _i ? 8292 : 8192);
}
END_TEST

START_TEST(a_pair_with_its_low_half_first_glides_as_one_value)
{
  session_set(s, "fine", 1);
  session_set(s, "lsb_first", 1);
  session_set(s, "mode", 2);
  SEND(cc_event(0, 0, 48, 100), cc_event(0, 0, 16, 64), cc_event(960, 0, 48, 4),
       cc_event(960, 0, 16, 84), cc_event(9600, 0, 16, 10));
  session_run_to(s, 19200, 64);

  for (int i = 3; i < s->out.count && s->out.at[i].frame < 9600; ++i) {
    const double u = fmin((double)(s->out.at[i].frame - 959) / 2400.0, 1.0);
    if (s->out.at[i].bytes[1] == 48) {
      ck_assert_double_eq_tol(pair_after(i + 1), 8292.0 + u * (84 * 128 + 4 - 8292), 0.51);
    }
  }
  ck_assert_int_gt(s->out.count, 80);
  ck_assert_int_eq(pair_after(s->out.count), 10 * 128 + 4);
}
END_TEST

START_TEST(a_late_lsb_still_outlasts_the_glide_of_its_msb)
{
  SEND(cc_event(0, 0, 16, 45), cc_event(900, 0, 48, 60), cc_event(960, 0, 16, 90),
       cc_event(1920, 0, 48, 60));
  session_run_to(s, 9600, 64);
  ck_assert_int_eq(pair_after(s->out.count), 90 * 128 + 60);
}
END_TEST

START_TEST(ports_from_15_on_are_frozen_optional_and_off)
{
  static const char* const symbols[] = {
    "key_pressure",   "mpe",          "lsb_first",      "exclude_1_from", "exclude_1_to",
    "exclude_2_from", "exclude_2_to", "exclude_3_from", "exclude_3_to",   "exclude_4_from",
    "exclude_4_to"};

  Rig* const rig = s->rig;
  LilvNode* const optional = lilv_new_uri(rig->world, LV2_CORE__connectionOptional);
  for (uint32_t i = 0; i < COUNT(symbols); ++i) {
    ck_assert_uint_eq(rig_index(rig, symbols[i]), 15 + i);
    ck_assert(lilv_port_has_property(rig->plugin,
                                     lilv_plugin_get_port_by_index(rig->plugin, 15 + i), optional));
    ck_assert_float_eq(*rig_control(rig, symbols[i]), 0.0F);
    rig_connect(rig, symbols[i], NULL);
  }
  lilv_node_free(optional);
  ck_assert(is_cc_smoothed(1, 1));
  ck_assert(is_smoothed(bend_event(0, 1, 0), bend_event(0, 1, 9000)));
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_checked_fixture(tests, start, finish);
  tcase_add_test(tests, ports_from_15_on_are_frozen_optional_and_off);
  tcase_add_loop_test(tests, a_repeat_passes_on_its_frame, 0, 2);
  tcase_add_loop_test(tests, a_repeat_passes_once_the_receiver_has_its_value, 0, 2);
  tcase_add_loop_test(tests,
                      a_reset_by_sysex_ends_glides_at_their_goals_and_the_next_value_is_a_first, 0,
                      COUNT(resets));
  tcase_add_test(tests, other_sysex_leaves_glides_alone);
  tcase_add_test(tests, what_only_some_receivers_reset_arrives_before_reset_all_controllers);
  tcase_add_loop_test(tests, a_button_is_smoothed_only_when_it_is_named, 80, 84);
  tcase_add_loop_test(tests, an_endless_encoder_that_is_left_out_is_unchanged, 1, 5);
  tcase_add_test(tests, ranges_are_left_out_in_either_order);
  tcase_add_loop_test(tests, a_low_half_that_comes_first_is_kept_if_the_user_says_so, 0, 2);
  tcase_add_test(tests, a_pair_with_its_low_half_first_glides_as_one_value);
  tcase_add_test(tests, a_late_lsb_still_outlasts_the_glide_of_its_msb);
}
