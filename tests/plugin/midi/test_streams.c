// SPDX-License-Identifier: ISC

// What urn:dezip:midi smooths, what it passes, and on which frames.

#include "fixture.h"
#include "random.h"

#include <math.h>
#include <string.h>

START_TEST(a_step_is_the_curve_every_two_milliseconds)
{
  session_send(s, cc_event(5, 3, 74, 0));
  session_send(s, cc_event(1001, 3, 74, 127));
  session_run_to(s, 9600, 64);

  Event expected[32] = {s->in.at[0]};
  int n = 1;
  for (int elapsed = 0; elapsed <= 2400; elapsed += 96) {
    const double u = fmin((elapsed + 1) / 2400.0, 1.0);
    const int value = (int)lround(127.0 * u * u * (3.0 - 2.0 * u));
    if (value != expected[n - 1].bytes[2]) {
      expected[n++] = cc_event(1001 + elapsed, 3, 74, value);
    }
  }
  assert_events(s->out.at, s->out.count, expected, n);
}
END_TEST

START_TEST(only_continuous_controllers_are_smoothed)
{
  static const uint8_t never[] = {0,   6,   32,  38,  64,  65,  66,  67,  68,  69,
                                  80,  81,  82,  83,  84,  88,  96,  97,  98,  99,
                                  100, 101, 120, 121, 122, 123, 124, 125, 126, 127};

  session_set(s, "fine", _i);
  for (int number = 0; number < 128; ++number) {
    const bool expected = !memchr(never, number, sizeof(never));
    ck_assert_msg(is_cc_smoothed(number % 16, number) == expected, "controller %d", number);
  }
}
END_TEST

START_TEST(the_default_is_bend_but_not_pressure)
{
  ck_assert(is_smoothed(bend_event(0, 15, 0), bend_event(0, 15, 16383)));
  ck_assert(!is_smoothed(EVENT(0, PRESSURE, 0), EVENT(0, PRESSURE, 127)));

  session_set(s, "bend", 0);
  session_set(s, "pressure", 1);
  ck_assert(!is_smoothed(bend_event(0, 1, 0), bend_event(0, 1, 16383)));
  ck_assert(is_smoothed(EVENT(0, PRESSURE + 1, 0), EVENT(0, PRESSURE + 1, 127)));
  assert_events(&s->out.at[s->out.count - 1], 1,
                &EVENT(s->out.at[s->out.count - 1].frame, PRESSURE + 1, 127), 1);
}
END_TEST

START_TEST(controls_narrow_it_to_a_channel_or_a_controller)
{
  session_set(s, "channel", 16);
  ck_assert(is_cc_smoothed(15, 1));
  ck_assert(!is_cc_smoothed(14, 1));
  ck_assert(!is_smoothed(bend_event(0, 0, 0), bend_event(0, 0, 16383)));

  session_set(s, "channel", 0);
  session_set(s, "controller", 74);
  ck_assert(is_cc_smoothed(2, 74));
  ck_assert(!is_cc_smoothed(2, 73));

  session_set(s, "controller", 64);
  ck_assert(!is_cc_smoothed(3, 64));

  session_set(s, "controller", 0);
  session_set(s, "controllers", 0);
  ck_assert(!is_cc_smoothed(4, 74));
  ck_assert(is_smoothed(bend_event(0, 4, 0), bend_event(0, 4, 16383)));
}
END_TEST

START_TEST(a_controller_glides_from_what_passed_while_it_was_not_selected)
{
  session_set(s, "controllers", 0);
  ck_assert(!is_cc_smoothed(0, 7));
  session_set(s, "controllers", 1);
  session_send(s, cc_event(s->now, 0, 7, 125));
  session_run_to(s, s->now + 4800, 512);
  ck_assert_int_eq(s->out.count, 4);
  ck_assert_int_eq(s->out.at[2].bytes[2], 126);
}
END_TEST

START_TEST(everything_else_passes_byte_for_byte)
{
  const Event events[] = {
    EVENT(0, NOTE_ON, 60, 100),
    EVENT(0, CC, 64, 0),
    EVENT(0, CC, 64, 127),
    EVENT(0, CC, 64, 127),
    EVENT(255, 0xA0, 60, 0),
    EVENT(256, 0xA0, 60, 127),
    EVENT(300, 0xC5, 9),
    EVENT(301, 0xF8),
    EVENT(302, 0xF0, 0x7D, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0xF7),
    EVENT(303, CC, 7, 0),
    {304, {3, URID_OTHER}, {CC, 7, 127}},
    EVENT(305, 0x80, 60, 0),
  };
  for (int i = 0; i < COUNT(events); ++i) {
    session_send(s, events[i]);
  }
  assert_all_passes();
}
END_TEST

START_TEST(bypassed_from_the_start_it_changes_nothing)
{
  session_set(s, "enabled", 0);
  session_set(s, "fine", _i);
  for (int i = 0; i < 300; ++i) {
    session_send(s, cc_event(i, 0, i % 3 ? 39 : 7, i / 2 % 128));
  }
  assert_all_passes();
}
END_TEST

START_TEST(pitch_returns_exactly_to_the_centre)
{
  session_set(s, "mode", _i);
  session_send(s, bend_event(0, 0, 16383));
  session_send(s, bend_event(500, 0, 8192));
  session_run_to(s, 500 + 4 * 2400 + 97, 256);
  const int count = s->out.count;
  ck_assert_int_eq(receive(0, &s->out.at[count - 1], true), 8192);

  session_run_to(s, 96000, 1024);
  ck_assert_int_eq(s->out.count, count);
}
END_TEST

START_TEST(reset_all_controllers_ends_what_it_resets)
{
  session_set(s, "pressure", 1);
  for (int value = 0; value < 128; value += 127) {
    session_send(s, cc_event(value, 2, 1, value));
    session_send(s, cc_event(value, 2, 11, value));
    session_send(s, bend_event(value, 2, value * 128));
    session_send(s, EVENT(value, PRESSURE + 2, (uint8_t)value));
    session_send(s, cc_event(value, 2, 7, value));
    session_send(s, cc_event(value, 3, 1, value));
  }
  session_send(s, cc_event(1200, 2, 121, 0));
  session_run_to(s, 9600, 100);

  for (int i = 0; i < s->out.count; ++i) {
    const Event* const event = &s->out.at[i];
    const bool goes_on =
      event->bytes[0] == CC + 3 ||
      (event->bytes[0] == CC + 2 && (event->bytes[1] == 7 || event->bytes[1] == 121));
    ck_assert(event->frame < 1200 || goes_on);
  }
  ck_assert_int_eq(last_value(&s->out, 2, 121), 0);
  ck_assert_int_eq(last_value(&s->out, 2, 7), 127);
  ck_assert_int_eq(last_value(&s->out, 3, 1), 127);

  // The next value is a first one, even if it is the old goal.
  const int count = s->out.count;
  session_send(s, cc_event(9700, 2, 1, 127));
  session_run_to(s, 19200, 100);
  assert_events(&s->out.at[count], s->out.count - count, &s->in.at[s->in.count - 1], 1);
}
END_TEST

START_TEST(system_reset_ends_every_glide)
{
  session_send(s, cc_event(0, 9, 7, 0));
  session_send(s, cc_event(100, 9, 7, 127));
  session_send(s, EVENT(1000, 0xFF));
  session_send(s, cc_event(5000, 9, 7, 3));
  session_run_to(s, 9600, 64);
  assert_events(&s->out.at[s->out.count - 2], 2, &s->in.at[2], 2);
}
END_TEST

START_TEST(a_new_msb_clears_the_lsb)
{
  session_set(s, "fine", 1);
  session_set(s, "controller", _i * 7);
  session_send(s, cc_event(0, 0, 7, 45));
  session_send(s, cc_event(48, 0, 39, 60));
  session_send(s, cc_event(1000, 0, 7, 46));
  session_run_to(s, 9600, 64);

  assert_events(s->out.at, 2, s->in.at, 2);
  assert_events(&s->out.at[s->out.count - 1], 1,
                &EVENT(s->out.at[s->out.count - 1].frame, CC, 39, 0), 1);
  int held = 0;
  for (int i = 0; i < s->out.count; ++i) {
    const int value = receive(held, &s->out.at[i], true);
    ck_assert_int_ge(value, held);
    held = value;
  }
  ck_assert_int_eq(held, 5888);
}
END_TEST

START_TEST(a_7_bit_knob_becomes_fine)
{
  session_set(s, "fine", 1);
  session_set(s, "mode", 2);
  session_send(s, cc_event(0, 0, 1, 10));
  session_send(s, cc_event(960, 0, 1, 11));
  session_run_to(s, 9600, 64);

  Event expected[27] = {s->in.at[0]};
  for (int i = 1; i < 25; ++i) {
    expected[i] = cc_event(960 + 96 * i, 0, 33, (int)lround(128.0 * (96 * i + 1) / 2400.0));
  }
  expected[25] = cc_event(3360, 0, 1, 11);
  expected[26] = cc_event(3360, 0, 33, 0);
  assert_events(s->out.at, s->out.count, expected, COUNT(expected));
}
END_TEST

START_TEST(an_lsb_with_no_msb_passes)
{
  session_set(s, "fine", 1);
  ck_assert(!is_cc_smoothed(0, 39));
}
END_TEST

/// Queues a busy performance on six controllers, with notes on another channel between.
static void
send_random(Session* session, Random random)
{
  for (int64_t frame = 0; frame < 24000; frame += random_below(&random, 200)) {
    const int channel = (int)random_below(&random, 3);
    const int value = (int)random_below(&random, 128);
    const Event choices[] = {cc_event(frame, channel, 74, value),
                             bend_event(frame, channel, value * 129),
                             EVENT(frame, NOTE_ON + 3, (uint8_t)value, 1)};
    session_send(session, choices[random_below(&random, 3)]);
  }
}

START_TEST(events_do_not_depend_on_the_blocks_and_keep_their_distance)
{
  Random random = {(uint64_t)_i};
  const uint32_t interval = 48 * (1 + random_below(&random, 10));
  Session* const both[] = {s, session_new(MIDI_URI, 48000.0)};
  for (int i = 0; i < 2; ++i) {
    session_set(both[i], "mode", _i % N_MODES);
    session_set(both[i], "interval", interval / 48.0);
    send_random(both[i], random);
  }

  session_run(s, 36000);
  while (both[1]->now < s->now) {
    session_run(both[1], (uint32_t)random_magnitude(&random, 0.5, 500.0));
  }
  assert_events(both[1]->out.at, both[1]->out.count, s->out.at, s->out.count);
  session_free(both[1]);

  const Event* last[256] = {NULL};
  for (const Event* event = s->out.at; event < s->out.at + s->out.count; ++event) {
    const Event* const before = last[event->bytes[0]];
    if (before && receive(0, event, false) == receive(0, before, false)) {
      EXPECT(events_hold(&s->in, event), "a value is sent twice, and the input did not repeat it");
      continue;
    }
    if (before && event->bytes[0] != NOTE_ON + 3) {
      ck_assert_int_ge(event->frame - before->frame, interval);
    }
    last[event->bytes[0]] = event;
  }
  for (int channel = 0; channel < 3; ++channel) {
    ck_assert_int_eq(last_value(&s->out, channel, 74), last_value(&s->in, channel, 74));
  }
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_checked_fixture(tests, start, finish);
  tcase_add_test(tests, a_step_is_the_curve_every_two_milliseconds);
  tcase_add_loop_test(tests, only_continuous_controllers_are_smoothed, 0, 2);
  tcase_add_test(tests, the_default_is_bend_but_not_pressure);
  tcase_add_test(tests, controls_narrow_it_to_a_channel_or_a_controller);
  tcase_add_test(tests, a_controller_glides_from_what_passed_while_it_was_not_selected);
  tcase_add_test(tests, everything_else_passes_byte_for_byte);
  tcase_add_loop_test(tests, bypassed_from_the_start_it_changes_nothing, 0, 2);
  tcase_add_loop_test(tests, pitch_returns_exactly_to_the_centre, 0, N_MODES);
  tcase_add_test(tests, reset_all_controllers_ends_what_it_resets);
  tcase_add_test(tests, system_reset_ends_every_glide);
  tcase_add_loop_test(tests, a_new_msb_clears_the_lsb, 0, 2);
  tcase_add_test(tests, a_7_bit_knob_becomes_fine);
  tcase_add_test(tests, an_lsb_with_no_msb_passes);
  tcase_add_loop_test(tests, events_do_not_depend_on_the_blocks_and_keep_their_distance, 0,
                      2 * N_MODES);
}
