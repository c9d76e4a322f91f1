// SPDX-License-Identifier: ISC

// urn:dezip:midi with short, missing, shared and malformed buffers.

#include "random.h"
#include "session.h"
#include "suite.h"

#include <stdlib.h>
#include <string.h>

enum {
  HEADER = 8,  ///< Bytes of a sequence's body before its events
  MESSAGE = 24 ///< Bytes of a three-byte event
};

/// Returns a session in which controllers 70 to 79 have had the value 0 on `n_channels`.
static Session*
start_at_zero(int n_channels)
{
  Session* const s = session_new(MIDI_URI, 48000.0);
  for (int i = 0; i < 10 * n_channels; ++i) {
    session_send(s, cc_event(0, i / 10, 70 + i % 10, 0));
  }
  session_run(s, 256);
  s->out.count = 0;
  return s;
}

static void
send_to_all(Session* s, int n_channels, int value)
{
  for (int i = 0; i < 10 * n_channels; ++i) {
    session_send(s, cc_event(s->now, i / 10, 70 + i % 10, value));
  }
}

static void
assert_all_hold(const Session* s, int n_channels, int value)
{
  for (int i = 0; i < 10 * n_channels; ++i) {
    ck_assert_int_eq(last_value(&s->out, i / 10, 70 + i % 10), value);
  }
}

START_TEST(every_final_value_follows_through_a_small_buffer)
{
  Session* const s = start_at_zero(10);
  send_to_all(s, 10, 127);
  s->capacity = (uint32_t)_i;
  session_run_to(s, 48000, 256);

  if (_i < HEADER + MESSAGE) {
    ck_assert_int_eq(s->out.count, 0);
    s->capacity = 4096;
    session_run(s, 256);
  }
  assert_all_hold(s, 10, 127);
  session_free(s);
}
END_TEST

START_TEST(passing_events_come_first)
{
  Session* const s = start_at_zero(10);
  send_to_all(s, 10, 127);
  session_run_to(s, 1024, 256);

  // A note, a first value, and a value that is first only because of the reset before it.
  const Event passing[] = {EVENT(1270, NOTE_ON + 12, 60, 1), cc_event(1271, 12, 1, 5),
                           cc_event(1272, 12, 121, 0), cc_event(1279, 12, 1, 99)};
  for (int i = 0; i < COUNT(passing); ++i) {
    session_send(s, passing[i]);
  }
  s->out.count = 0;
  s->capacity = HEADER + (COUNT(passing) + 1) * MESSAGE;
  session_run(s, 256);
  ck_assert_int_eq(s->out.count, COUNT(passing) + 1);
  assert_events(s->out.at, COUNT(passing), passing, COUNT(passing));
  session_free(s);
}
END_TEST

START_TEST(a_note_and_the_goals_that_it_needs_come_first)
{
  Session* const s = start_at_zero(3);
  send_to_all(s, 3, 127);
  session_run_to(s, 512, 256);

  const Event note = EVENT(1400, NOTE_ON + 1, 60, 1);
  session_send(s, note);
  s->capacity = HEADER + 40 * MESSAGE;
  session_run(s, 1024);
  ck_assert(events_hold(&s->out, &note));
  for (int controller = 70; controller < 80; ++controller) {
    ck_assert(events_hold(&s->out, &EVENT(1400, CC + 1, (uint8_t)controller, 127)));
  }
  session_free(s);
}
END_TEST

START_TEST(a_busy_controller_does_not_starve_the_others)
{
  Session* const s = start_at_zero(2);
  s->capacity = HEADER + MESSAGE;
  send_to_all(s, 2, 127);
  for (int block = 0; block < 100; ++block) {
    session_send(s, bend_event(s->now, 0, block * 160));
    session_send(s, cc_event(s->now, 0, 1, block));
    session_run(s, 256);
  }
  assert_all_hold(s, 2, 127);
  session_free(s);
}
END_TEST

START_TEST(a_pair_gets_through_one_message_at_a_time)
{
  Session* const s = session_new(MIDI_URI, 48000.0);
  session_set(s, "fine", 1);
  s->capacity = HEADER + MESSAGE;
  session_send(s, cc_event(0, 0, 7, 0));
  session_send(s, cc_event(500, 0, 7, 100));
  session_send(s, cc_event(500, 0, 39, 77));
  session_run_to(s, 9600, 1024);
  ck_assert_int_eq(last_value(&s->out, 0, 7), 100);
  ck_assert_int_eq(s->out.at[s->out.count - 1].bytes[1], 39);
  ck_assert_int_eq(last_value(&s->out, 0, 39), 77);
  session_free(s);
}
END_TEST

START_TEST(notes_that_do_not_fit_follow_in_order)
{
  Session* const s = session_new(MIDI_URI, 48000.0);
  s->capacity = HEADER + 3 * MESSAGE;
  for (int i = 0; i < 100; ++i) {
    session_send(s, EVENT(2 * (int64_t)i, NOTE_ON, (uint8_t)i, 0));
  }
  session_run_to(s, 4800, 64);

  ck_assert_int_eq(s->out.count, 100);
  for (int i = 0; i < 100; ++i) {
    ck_assert_int_eq(s->out.at[i].bytes[1], i);
  }
  session_free(s);
}
END_TEST

START_TEST(an_event_larger_than_the_buffer_blocks_nothing)
{
  Session* const s = session_new(MIDI_URI, 48000.0);
  s->capacity = HEADER + MESSAGE;
  session_send(s, (Event){0, {40, URID_MIDI_EVENT}, {0xF0}});
  session_send(s, EVENT(1, NOTE_ON, 60, 0));
  session_run_to(s, 640, 64);
  assert_events(s->out.at, s->out.count, &EVENT(64, NOTE_ON, 60, 0), 1);
  session_free(s);
}
END_TEST

START_TEST(a_first_value_outlives_a_flood)
{
  Session* const s = session_new(MIDI_URI, 48000.0);
  s->capacity = 4096;
  for (int i = 0; i < 3000; ++i) {
    session_send(s, EVENT(0, 0xF8));
  }
  session_send(s, cc_event(0, 0, 7, 99));
  session_run_to(s, 4800, 64);
  ck_assert_int_eq(last_value(&s->out, 0, 7), 99);
  session_free(s);
}
END_TEST

START_TEST(every_controller_can_move_at_once)
{
  Session* const s = session_new(MIDI_URI, 48000.0);
  for (int i = 0; i < 2 * 16 * 120; ++i) {
    const int place = i % (16 * 120);
    session_send(s, cc_event(i, place / 120, place % 120, i == place ? 0 : 1 + place % 127));
  }
  session_run_to(s, 9600, 256);
  for (int place = 0; place < 16 * 120; ++place) {
    ck_assert_int_eq(last_value(&s->out, place / 120, place % 120), 1 + place % 127);
  }
  session_free(s);
}
END_TEST

START_TEST(malformed_messages_pass_and_move_nothing)
{
  const Event events[] = {
    {300, {0, URID_MIDI_EVENT}, {0}},
    EVENT(300, CC),
    EVENT(300, CC, 70),
    EVENT(300, CC, 70, 128),
    EVENT(300, CC, 198, 9),
    EVENT(300, CC, 70, 99, 0),
    EVENT(300, 70, 99),
    EVENT(300, BEND, 1),
    EVENT(300, PRESSURE, 1, 1),
  };

  Session* const s = start_at_zero(1);
  for (int i = 0; i < COUNT(events); ++i) {
    session_send(s, events[i]);
  }
  session_run_to(s, 4800, 256);
  assert_events(s->out.at, s->out.count, events, COUNT(events));
  session_free(s);
}
END_TEST

START_TEST(bad_times_are_brought_into_the_block)
{
  static const int64_t given[] = {INT64_MIN, -1, 30, 20, 64, INT64_MAX};
  static const int64_t expected[] = {0, 0, 30, 30, 63, 63};

  Event events[COUNT(given)];
  for (int i = 0; i < COUNT(given); ++i) {
    events[i] = EVENT(given[i], NOTE_ON, (uint8_t)i, 1);
  }
  Session* const s = session_new(MIDI_URI, 48000.0);
  LV2_Atom_Sequence* const in = sequence_new(events, COUNT(events), 0);
  session_run_raw(s, in, 64);

  for (int i = 0; i < COUNT(given); ++i) {
    events[i].frame = expected[i];
  }
  assert_events(s->out.at, s->out.count, events, COUNT(events));
  free(in);
  session_free(s);
}
END_TEST

START_TEST(a_cut_off_sequence_gives_its_whole_events)
{
  const Event events[] = {EVENT(0, NOTE_ON, 1, 1), EVENT(0, NOTE_ON, 2, 1)};
  Session* const s = session_new(MIDI_URI, 48000.0);
  LV2_Atom_Sequence* const in = sequence_new(events, 2, 0);

  for (int size = 0; size <= HEADER + 2 * MESSAGE; ++size) {
    in->atom.size = (uint32_t)size;
    s->out.count = 0;
    session_run_raw(s, in, 0);
    assert_events(s->out.at, s->out.count, events, (size - HEADER + 5) / MESSAGE);
  }

  s->out.count = 0;
  ((LV2_Atom_Event*)(in + 1))->body.size = UINT32_MAX;
  session_run_raw(s, in, 0);
  ck_assert_int_eq(s->out.count, 0);
  free(in);
  session_free(s);
}
END_TEST

START_TEST(random_bytes_and_settings_leave_it_working)
{
  static const char* const switches[] = {"fine", "enabled", "pressure", "split", "channel", "mode"};

  Random random = {(uint64_t)_i};
  Session* const s = session_new(MIDI_URI, 48000.0);
  for (int block = 0; block < 500; ++block) {
    for (uint32_t n = random_below(&random, 12); n; --n) {
      Event event = EVENT(s->now, (uint8_t)(0x70 + 16 * random_below(&random, 9)),
                          (uint8_t)random_below(&random, 132), (uint8_t)random_below(&random, 132));
      event.body.size = random_below(&random, 4) ? 3 : random_below(&random, 41);
      session_send(s, event);
    }
    session_set(s, switches[random_below(&random, COUNT(switches))], random_below(&random, 2));
    s->capacity = random_below(&random, 400);
    session_run(s, random_below(&random, 300));
  }

  s->capacity = 4096;
  send_to_all(s, 1, 42);
  session_run_to(s, s->now + 48000, 256);
  assert_all_hold(s, 1, 42);
  session_free(s);
}
END_TEST

START_TEST(ports_may_be_missing_or_shared)
{
  Session* const s = start_at_zero(1);
  send_to_all(s, 1, 127);
  session_run(s, 64);

  rig_connect(s->rig, "midi_in", NULL);
  rig_connect(s->rig, "midi_out", NULL);
  rig_run(s->rig, 4800);
  session_run_raw(s, NULL, 64);
  assert_all_hold(s, 1, 127);

  const Event events[] = {cc_event(3, 0, 70, 5), EVENT(9, NOTE_ON, 60, 1)};
  LV2_Atom_Sequence* const shared = sequence_new(events, 2, 0);
  LV2_Atom_Sequence* const copy = sequence_new(events, 2, 0);
  rig_connect(s->rig, "midi_in", shared);
  rig_connect(s->rig, "midi_out", shared);
  rig_run(s->rig, 64);
  ck_assert_mem_eq(shared, copy, sizeof(LV2_Atom) + copy->atom.size);

  // The receiver now holds 5, so 127 is not a repeat.
  s->out.count = 0;
  session_send(s, cc_event(s->now, 0, 70, 127));
  session_run(s, 64);
  ck_assert_int_eq(last_value(&s->out, 0, 70), 127);
  free(copy);
  free(shared);
  session_free(s);
}
END_TEST

START_TEST(it_refuses_a_host_without_urid_map)
{
  LilvWorld* const world = rig_load_world();
  const LilvPlugin* const plugin = rig_find_plugin(world, _i ? MIDI_URI : CONTROL_MIDI_URI);
  ck_assert_ptr_null(lilv_plugin_instantiate(plugin, 48000.0, NULL));
  lilv_world_free(world);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, every_final_value_follows_through_a_small_buffer, 0, 66);
  tcase_add_test(tests, passing_events_come_first);
  tcase_add_test(tests, a_note_and_the_goals_that_it_needs_come_first);
  tcase_add_test(tests, a_busy_controller_does_not_starve_the_others);
  tcase_add_test(tests, a_pair_gets_through_one_message_at_a_time);
  tcase_add_test(tests, notes_that_do_not_fit_follow_in_order);
  tcase_add_test(tests, an_event_larger_than_the_buffer_blocks_nothing);
  tcase_add_test(tests, a_first_value_outlives_a_flood);
  tcase_add_test(tests, every_controller_can_move_at_once);
  tcase_add_test(tests, malformed_messages_pass_and_move_nothing);
  tcase_add_test(tests, bad_times_are_brought_into_the_block);
  tcase_add_test(tests, a_cut_off_sequence_gives_its_whole_events);
  tcase_add_loop_test(tests, random_bytes_and_settings_leave_it_working, 0, 20);
  tcase_add_test(tests, ports_may_be_missing_or_shared);
  tcase_add_loop_test(tests, it_refuses_a_host_without_urid_map, 0, 2);
}
