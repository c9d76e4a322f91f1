// SPDX-License-Identifier: ISC

// 14-bit pairs that only the stream shows, and controllers that merely look like their halves.

#include "fixture.h"
#include "receiver.h"

typedef struct {
  int gap;        ///< Frames from one value to the next
  int lag;        ///< Frames from an MSB to its LSB
  int step;       ///< Of the value
  bool is_sparse; ///< It leaves out an MSB that has not changed, and an LSB of 0
} Fade;

static const Fade fades[] = {
  {480, 0, 74, false},    {480, 48, 74, false}, {480, 250, 74, false},
  {4800, 48, 900, false}, {240, 48, 50, true},  {240, 0, 32, true},
};

/// Sends a rising fade in controllers 7 and 39, runs it, and returns its last value.
static int
play_fade(Session* session, Fade fade, int mode)
{
  session_set(session, "mode", mode);
  int value = 5 * fade.step;
  for (int frame = 0; frame < 48000; frame += fade.gap) {
    const bool is_all = !fade.is_sparse || !frame;
    if (is_all || (value + fade.step) / 128 != value / 128) {
      session_send(session, cc_event(frame, 0, 7, (value + fade.step) / 128));
    }
    value += fade.step;
    if (is_all || value % 128) {
      session_send(session, cc_event(frame + fade.lag, 0, 39, value % 128));
    }
  }
  session_run_to(session, 60000, 256);
  return value;
}

START_TEST(a_fade_in_pairs_only_rises_and_is_the_same_as_with_fine)
{
  const Fade fade = fades[_i / 3];
  const int mode = (int[]){0, MODE_LINEAR, MODE_TRACE}[_i % 3];
  const int last = play_fade(s, fade, mode);

  int held = 0;
  int before = 0;
  for (int i = 0; i < s->out.count; ++i) {
    held = receive(held, &s->out.at[i], true);
    if (i + 1 == s->out.count || s->out.at[i + 1].frame > s->out.at[i].frame) {
      EXPECT(held >= before, "it falls on frame %d", (int)s->out.at[i].frame);
      before = held;
    }
  }
  ck_assert_int_eq(held, last);

  Session* const told = session_new(MIDI_URI, 48000.0);
  session_set(told, "fine", 1);
  play_fade(told, fade, mode);
  assert_events(s->out.at, s->out.count, told->out.at, told->out.count);
  session_free(told);
}
END_TEST

START_TEST(a_knob_that_once_looked_like_a_pair_leaves_the_other_alone)
{
  // A device sends all its knobs at once, and later one is turned.
  SEND(cc_event(0, 0, 16, 10), cc_event(0, 0, 48, 77), cc_event(9600, 0, 16, 100));
  session_run_to(s, 19200, 256);
  ck_assert_int_gt(s->out.count, 20);
  for (int i = 2; i < s->out.count; ++i) {
    ck_assert_int_eq(s->out.at[i].bytes[1], 16);
    ck_assert(i == 2 || s->out.at[i].bytes[2] > s->out.at[i - 1].bytes[2]);
  }
  ck_assert_int_eq(last_value(&s->out, 0, 16), 100);
}
END_TEST

START_TEST(two_knobs_that_move_together_end_on_their_own_values)
{
  SEND(cc_event(0, 0, 16, 10), cc_event(0, 0, 48, 77), cc_event(960, 0, 16, 30),
       cc_event(960, 0, 48, 55));
  for (int i = 1; i <= _i; ++i) {
    SEND(cc_event(960 + 700 * (int64_t)i, 0, 16, 30 + 10 * i));
  }
  session_run_to(s, 19200, 256);
  ck_assert_int_eq(last_value(&s->out, 0, 16), 30 + 10 * _i);
  ck_assert_int_eq(last_value(&s->out, 0, 48), 55);
}
END_TEST

START_TEST(a_late_or_excluded_lsb_makes_no_pair)
{
  const int lag = _i ? 0 : 600;
  session_set(s, "exclude_1_from", _i ? 48 : 0);
  SEND(cc_event(0, 0, 16, 10), cc_event(lag, 0, 48, 77), cc_event(4800, 0, 16, 90),
       cc_event(4800 + lag, 0, 48, 77));
  session_run_to(s, 19200, 256);
  ck_assert_int_gt(s->out.count, 20);
  for (int i = 0; i < s->out.count; ++i) {
    ck_assert(s->out.at[i].bytes[1] == 16 || s->out.at[i].bytes[2] == 77);
  }
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_checked_fixture(tests, start, finish);
  tcase_add_loop_test(tests, a_fade_in_pairs_only_rises_and_is_the_same_as_with_fine, 0,
                      3 * COUNT(fades));
  tcase_add_test(tests, a_knob_that_once_looked_like_a_pair_leaves_the_other_alone);
  tcase_add_loop_test(tests, two_knobs_that_move_together_end_on_their_own_values, 0, 4);
  tcase_add_loop_test(tests, a_late_or_excluded_lsb_makes_no_pair, 0, 2);
}
