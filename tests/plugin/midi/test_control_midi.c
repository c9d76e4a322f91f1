// SPDX-License-Identifier: ISC

// What urn:dezip:control-midi sends, and where.

#include "session.h"
#include "suite.h"

static const struct {
  int message, channel, controller;
  float in;
  int n_events;
  uint8_t bytes[2][3];
} firsts[] = {
  {0, 1, 1, 0.0F, 1, {{CC, 1, 0}}},
  {0, 16, 74, 1.0F, 1, {{CC + 15, 74, 127}}},
  {0, 1, 7, 0.5F, 1, {{CC, 7, 64}}},
  {1, 2, 7, 0.25F, 2, {{CC + 1, 7, 32}, {CC + 1, 39, 0}}},
  {1, 2, 31, 1.0F, 2, {{CC + 1, 31, 127}, {CC + 1, 63, 127}}},
  {1, 2, 32, 1.0F, 1, {{CC + 1, 32, 127}}},
  {2, 3, 7, 0.5F, 1, {{BEND + 2, 0, 64}}},
  {2, 3, 7, 1e30F, 1, {{BEND + 2, 127, 127}}},
  {3, 4, 7, 1.0F, 1, {{PRESSURE + 3, 127}}},
  {-5, 99, 123, -3.0F, 1, {{CC + 15, 119, 0}}},
};

START_TEST(the_first_value_goes_out_once_at_frame_0)
{
  Session* const s = session_new(CONTROL_MIDI_URI, 48000.0);
  session_set(s, "message", firsts[_i].message);
  session_set(s, "channel", firsts[_i].channel);
  session_set(s, "controller", firsts[_i].controller);
  session_set(s, "in", firsts[_i].in);
  session_run_to(s, 9600, 64);

  ck_assert_int_eq(s->out.count, firsts[_i].n_events);
  for (int i = 0; i < s->out.count; ++i) {
    ck_assert_int_eq(s->out.at[i].frame, 0);
    ck_assert_int_eq(s->out.at[i].body.size, firsts[_i].message == 3 ? 2 : 3);
    ck_assert_mem_eq(s->out.at[i].bytes, firsts[_i].bytes[i], 3);
  }
  session_free(s);
}
END_TEST

START_TEST(a_new_destination_gets_the_value)
{
  Session* const s = session_new(CONTROL_MIDI_URI, 48000.0);
  session_set(s, "in", 1.0);
  session_run(s, 480);
  session_set(s, "controller", 11);
  session_run(s, 1);
  session_set(s, "channel", 5);
  session_run(s, 4800);

  const Event expected[] = {cc_event(0, 0, 1, 127), cc_event(480, 0, 11, 127),
                            cc_event(480 + 96, 4, 11, 127)};
  assert_events(s->out.at, s->out.count, expected, COUNT(expected));
  session_free(s);
}
END_TEST

START_TEST(a_switch_is_not_smoothed)
{
  Session* const s = session_new(CONTROL_MIDI_URI, 48000.0);
  session_set(s, "controller", 64);
  session_run(s, 480);
  session_set(s, "in", 1.0);
  session_run(s, 4800);

  const Event expected[] = {cc_event(0, 0, 64, 0), cc_event(480, 0, 64, 127)};
  assert_events(s->out.at, s->out.count, expected, COUNT(expected));
  session_free(s);
}
END_TEST

START_TEST(the_interval_holds_against_a_goal_in_every_frame)
{
  Session* const s = session_new(CONTROL_MIDI_URI, 44100.0);
  session_set(s, "message", 2);
  session_set(s, "enabled", _i);
  for (int i = 0; i <= 4000; ++i) {
    session_set(s, "in", i / 4000.0);
    session_run(s, 1);
  }
  session_run(s, 4800);

  // 2 ms is 88.2 frames.
  ck_assert_int_gt(s->out.count, 40);
  for (int i = 1; i < s->out.count; ++i) {
    ck_assert_int_ge(s->out.at[i].frame - s->out.at[i - 1].frame, 89);
  }
  ck_assert_int_eq(receive(0, &s->out.at[s->out.count - 1], true), 16383);
  session_free(s);
}
END_TEST

START_TEST(the_value_waits_for_a_buffer)
{
  Session* const s = session_new(CONTROL_MIDI_URI, 48000.0);
  session_set(s, "in", 1.0);
  rig_run(s->rig, 64);
  s->capacity = 31;
  session_run(s, 64);
  s->capacity = 32;
  session_run_to(s, 4800, 64);
  assert_events(s->out.at, s->out.count, &EVENT(64, CC, 1, 127), 1);
  session_free(s);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, the_first_value_goes_out_once_at_frame_0, 0, COUNT(firsts));
  tcase_add_test(tests, a_new_destination_gets_the_value);
  tcase_add_test(tests, a_switch_is_not_smoothed);
  tcase_add_loop_test(tests, the_interval_holds_against_a_goal_in_every_frame, 0, 2);
  tcase_add_test(tests, the_value_waits_for_a_buffer);
}
