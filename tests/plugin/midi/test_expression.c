// SPDX-License-Identifier: ISC

// Values that belong to a note: key pressure, and MPE.

#include "fixture.h"

static bool
is_key_smoothed(int channel, uint8_t key)
{
  const uint8_t status = (uint8_t)(KEY_PRESSURE + channel);
  return is_smoothed(EVENT(0, status, key, 0), EVENT(0, status, key, 127));
}

static void
play_now(Event event)
{
  event.frame = s->now;
  session_send(s, event);
  session_run(s, 64);
}

static void
configure_zone(int master, int n_members)
{
  play_now(cc_event(0, master, 101, 0));
  play_now(cc_event(0, master, 100, 6));
  play_now(cc_event(0, master, 6, n_members));
}

/// Returns a bit for each channel that lets a bend pass while it holds no note.
static int
find_members(void)
{
  int members = 0;
  for (int channel = 0; channel < 16; ++channel) {
    play_now(cc_event(0, channel, 121, 0));
    members |= !is_smoothed(bend_event(0, channel, 0), bend_event(0, channel, 9000)) << channel;
  }
  return members;
}

START_TEST(pressure_glides_only_on_a_held_key_with_the_switch_on)
{
  play_now(EVENT(0, NOTE_ON + 2, 60, 1));
  play_now(EVENT(0, NOTE_ON + 2, 64, 1));
  play_now(EVENT(0, NOTE_ON + 2, 127, 1));
  ck_assert(!is_key_smoothed(2, 60));

  session_set(s, "key_pressure", 1);
  ck_assert(is_key_smoothed(2, 127));
  ck_assert(!is_key_smoothed(2, 61));
  ck_assert(!is_key_smoothed(3, 127));

  const Event releases[] = {EVENT(0, NOTE_OFF + 2, 64, 9), EVENT(0, NOTE_ON + 2, 64, 0),
                            cc_event(0, 2, 123, 0), cc_event(0, 2, 120, 0), EVENT(0, 0xFF)};
  play_now(releases[_i]);
  ck_assert(!is_key_smoothed(2, 64));
}
END_TEST

START_TEST(each_key_has_its_own_curve)
{
  session_set(s, "key_pressure", 1);
  session_set(s, "mode", 2);
  SEND(EVENT(0, NOTE_ON, 60, 1), EVENT(0, NOTE_ON, 64, 1), EVENT(0, KEY_PRESSURE, 60, 0),
       EVENT(0, KEY_PRESSURE, 64, 125), EVENT(960, KEY_PRESSURE, 60, 100),
       EVENT(960, KEY_PRESSURE, 64, 100));
  session_run_to(s, 9600, 100);

  ck_assert_int_eq(s->out.count, 4 + 2 * 25);
  for (int step = 1; step <= 25; ++step) {
    const Event expected[] = {EVENT(960 + 96 * step, KEY_PRESSURE, 60, (uint8_t)(4 * step)),
                              EVENT(960 + 96 * step, KEY_PRESSURE, 64, (uint8_t)(125 - step))};
    assert_events(&s->out.at[2 + 2 * step], 2, expected, 2);
  }
}
END_TEST

START_TEST(a_new_note_starts_its_pressure_afresh)
{
  session_set(s, "key_pressure", 1);
  SEND(EVENT(0, NOTE_ON, 60, 1), EVENT(0, KEY_PRESSURE, 60, 0), EVENT(100, KEY_PRESSURE, 60, 127),
       EVENT(900, NOTE_ON, 60, 2), EVENT(910, KEY_PRESSURE, 60, 5));
  ASSERT_ENDS_WITH(EVENT(900, KEY_PRESSURE, 60, 127), EVENT(900, NOTE_ON, 60, 2),
                   EVENT(910, KEY_PRESSURE, 60, 5));
}
END_TEST

START_TEST(a_note_does_not_inherit_a_bend)
{
  session_set(s, "mpe", 1);
  SEND(bend_event(0, 1, 8192), EVENT(1, NOTE_ON + 1, 60, 100), bend_event(4800, 1, 10240),
       EVENT(9600, NOTE_OFF + 1, 60, 0), bend_event(19200, 1, 8192),
       EVENT(19200, NOTE_ON + 1, 64, 100));
  ASSERT_ENDS_WITH(EVENT(9600, NOTE_OFF + 1, 60, 0), bend_event(19200, 1, 8192),
                   EVENT(19200, NOTE_ON + 1, 64, 100));
  ck_assert_int_gt(s->out.count, 25);
}
END_TEST

START_TEST(all_three_glide_while_the_note_is_held)
{
  session_set(s, "mpe", 1);
  session_set(s, "bend", 0);
  session_set(s, "controllers", 0);
  if (_i) {
    play_now(EVENT(0, NOTE_ON + 5, 60, 1));
  }
  ck_assert(is_smoothed(bend_event(0, 5, 0), bend_event(0, 5, 9000)) == _i);
  ck_assert(is_smoothed(EVENT(0, PRESSURE + 5, 0), EVENT(0, PRESSURE + 5, 99)) == _i);
  ck_assert(is_cc_smoothed(5, 74) == _i);
  ck_assert(!is_cc_smoothed(5, 73));
}
END_TEST

START_TEST(glides_arrive_before_a_note_ends_or_shares_their_channel)
{
  const Event note = _i ? EVENT(900, NOTE_ON + 1, 64, 1) : EVENT(900, NOTE_OFF + 1, 60, 1);
  session_set(s, "mpe", 1);
  SEND(bend_event(0, 1, 0), EVENT(0, PRESSURE + 1, 90), EVENT(0, NOTE_ON + 1, 60, 1),
       bend_event(100, 1, 9000), EVENT(900, PRESSURE + 1, 0), note);
  ASSERT_ENDS_WITH(bend_event(900, 1, 9000), EVENT(900, PRESSURE + 1, 0), note);
}
END_TEST

START_TEST(values_on_the_frame_of_a_note_are_its_first)
{
  session_set(s, "mpe", 1);
  SEND(bend_event(0, 1, 0), EVENT(500, NOTE_ON + 1, 60, 1), bend_event(500, 1, 9000));
  assert_all_passes();
}
END_TEST

START_TEST(the_master_follows_the_notes_of_its_whole_zone)
{
  session_set(s, "mpe", 1);
  session_set(s, "mode", MODE_LINEAR);
  SEND(bend_event(0, 0, 0), cc_event(0, 0, 7, 0), EVENT(0, _i ? NOTE_ON + 2 : NOTE_OFF + 2, 50, 1),
       bend_event(96, 0, 9000), cc_event(96, 0, 7, 127), EVENT(500, NOTE_ON + 1, 60, 1));
  session_run_to(s, 9600, 256);
  ck_assert(events_hold(&s->out, &EVENT(500, BEND, 9000 % 128, 9000 / 128)));
  ck_assert(events_hold(&s->out, &EVENT(_i ? 96 + 2400 : 500, CC, 7, 127)));
}
END_TEST

/// Plays two notes on one member channel, the first of them bent far up.
static void
send_take(Session* session)
{
  const Event take[] = {
    cc_event(0, 0, 101, 0),
    cc_event(0, 0, 100, 6),
    cc_event(0, 0, 6, 15),
    bend_event(10, 1, 8192),
    EVENT(10, PRESSURE + 1, 0),
    cc_event(10, 1, 74, 64),
    EVENT(10, NOTE_ON + 1, 60, 90),
    bend_event(1000, 1, 12288),
    EVENT(1000, PRESSURE + 1, 100),
    cc_event(1000, 1, 74, 127),
    EVENT(6000, NOTE_OFF + 1, 60, 0),
    bend_event(9000, 1, 8192),
    EVENT(9000, PRESSURE + 1, 0),
    EVENT(9048, NOTE_ON + 1, 62, 90),
  };
  for (int i = 0; i < COUNT(take); ++i) {
    session_send(session, take[i]);
  }
}

START_TEST(a_stream_that_declares_mpe_needs_no_switch)
{
  Session* const told = session_new(MIDI_URI, 48000.0);
  session_set(told, "mpe", 1);
  send_take(told);
  session_run_to(told, 19200, 256);

  send_take(s);
  ASSERT_ENDS_WITH(bend_event(9000, 1, 8192), EVENT(9000, PRESSURE + 1, 0),
                   EVENT(9048, NOTE_ON + 1, 62, 90));
  ck_assert_int_gt(s->out.count, 70);
  assert_events(s->out.at, s->out.count, told->out.at, told->out.count);
  session_free(told);
}
END_TEST

START_TEST(a_declared_zone_turns_on_nothing_that_the_user_turned_off)
{
  session_set(s, "bend", 0);
  session_set(s, "controllers", 0);
  send_take(s);
  assert_all_passes();
}
END_TEST

START_TEST(the_low_bits_of_mpe_plus_pass_in_a_zone_unless_they_are_named)
{
  ck_assert(is_cc_smoothed(1, 87));
  if (_i) {
    session_set(s, "mpe", 1);
  } else {
    configure_zone(0, 3);
  }
  play_now(EVENT(0, NOTE_ON + 2, 60, 1));
  ck_assert(!is_cc_smoothed(0, 87) && !is_cc_smoothed(2, 87));
  ck_assert(_i || is_cc_smoothed(4, 87));

  session_set(s, "controller", 87);
  ck_assert(is_cc_smoothed(2, 87));
}
END_TEST

START_TEST(configuration_messages_set_the_zones)
{
  session_set(s, "mpe", 1);
  ck_assert_int_eq(find_members(), 0xFFFE);
  configure_zone(15, 3);
  ck_assert_int_eq(find_members(), 0x7000);
  configure_zone(0, 7);
  ck_assert_int_eq(find_members(), 0x70FE);
  configure_zone(15, 11);
  ck_assert_int_eq(find_members(), 0x7FFE);
  configure_zone(15, 0);
  ck_assert_int_eq(find_members(), 0x000E);
  configure_zone(15, 14);
  ck_assert_int_eq(find_members(), 0x7FFE);
  configure_zone(15, 15);
  ck_assert_int_eq(find_members(), 0x7FFF);

  // Another channel, too many members, and data for a parameter that is not registered.
  configure_zone(3, 2);
  configure_zone(0, 16);
  play_now(cc_event(0, 0, 98, 6));
  play_now(cc_event(0, 0, 6, 2));
  ck_assert_int_eq(find_members(), 0x7FFF);

  play_now(EVENT(0, 0xFF));
  ck_assert_int_eq(find_members(), 0xFFFE);
}
END_TEST

START_TEST(the_master_resets_its_zone)
{
  const Event reset = cc_event(900, 0, _i ? 6 : 121, _i ? 4 : 0);
  session_set(s, "mpe", 1);
  SEND(cc_event(0, 0, 101, 0), cc_event(0, 0, 100, 6), bend_event(0, 2, 0),
       EVENT(0, NOTE_ON + 2, 60, 1), bend_event(100, 2, 9000), reset, bend_event(1000, 2, 5));
  ASSERT_ENDS_WITH(bend_event(900, 2, 9000), reset, bend_event(1000, 2, 5));
}
END_TEST

START_TEST(a_short_buffer_keeps_room_for_a_note_and_its_values)
{
  session_set(s, "mpe", 1);
  SEND(bend_event(0, 1, 0), EVENT(0, PRESSURE + 1, 90), EVENT(0, NOTE_ON + 1, 60, 1),
       bend_event(100, 1, 9000), EVENT(100, PRESSURE + 1, 0), EVENT(1500, NOTE_OFF + 1, 60, 0));
  session_run(s, 512);
  s->capacity = 8 + 4 * 24;
  session_run(s, 1024);
  ASSERT_ENDS_WITH(bend_event(1500, 1, 9000), EVENT(1500, PRESSURE + 1, 0),
                   EVENT(1500, NOTE_OFF + 1, 60, 0));
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_checked_fixture(tests, start, finish);
  tcase_add_loop_test(tests, pressure_glides_only_on_a_held_key_with_the_switch_on, 0, 5);
  tcase_add_test(tests, each_key_has_its_own_curve);
  tcase_add_test(tests, a_new_note_starts_its_pressure_afresh);
  tcase_add_test(tests, a_note_does_not_inherit_a_bend);
  tcase_add_loop_test(tests, all_three_glide_while_the_note_is_held, 0, 2);
  tcase_add_loop_test(tests, glides_arrive_before_a_note_ends_or_shares_their_channel, 0, 2);
  tcase_add_test(tests, values_on_the_frame_of_a_note_are_its_first);
  tcase_add_loop_test(tests, the_master_follows_the_notes_of_its_whole_zone, 0, 2);
  tcase_add_test(tests, a_stream_that_declares_mpe_needs_no_switch);
  tcase_add_test(tests, a_declared_zone_turns_on_nothing_that_the_user_turned_off);
  tcase_add_loop_test(tests, the_low_bits_of_mpe_plus_pass_in_a_zone_unless_they_are_named, 0, 2);
  tcase_add_test(tests, configuration_messages_set_the_zones);
  tcase_add_loop_test(tests, the_master_resets_its_zone, 0, 2);
  tcase_add_test(tests, a_short_buffer_keeps_room_for_a_note_and_its_values);
}
