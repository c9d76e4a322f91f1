// SPDX-License-Identifier: ISC

// The trace mode in both MIDI plugins, where a value rests between its goals and is not run.

#include "fixture.h"

enum {
  HALF_WINDOW = 288, ///< Frames by which the rounding delays a line: 6 ms
  RISE = 400,        ///< Of the ramp, in each gap
  N_GAPS = 30,
};

static const int gaps[] = {256, 1024, 2000};

/// Fails unless the output is the ramp, one gap and half a window late, away from its two ends.
static void
assert_ramp(const Session* session, int gap)
{
  int held = 0;
  int n_checked = 0;
  for (const Event* event = session->out.at; event < session->out.at + session->out.count;
       ++event) {
    held = receive(held, event, true);
    const bool is_whole = event->bytes[0] == BEND || event->bytes[1] >= 32;
    if (is_whole && event->frame > 6 * (int64_t)gap && event->frame < (int64_t)N_GAPS * gap) {
      const double expected = (double)(event->frame + 1 - gap - HALF_WINDOW) * RISE / gap;
      ck_assert_double_eq_tol(held, expected, 2.0);
      ++n_checked;
    }
  }
  ck_assert_int_ge(n_checked, (N_GAPS - 6) * gap / 96 - 1);
  ck_assert_int_eq(held, (int64_t)N_GAPS * RISE);
}

START_TEST(steps_of_a_bend_or_of_a_pair_are_joined_into_their_ramp)
{
  const int gap = gaps[_i / 2];
  session_set(s, "mode", MODE_TRACE);
  for (int i = 0; i <= N_GAPS; ++i) {
    const int64_t frame = (int64_t)i * gap;
    if (_i % 2) {
      SEND(cc_event(frame, 0, 7, i * RISE / 128), cc_event(frame, 0, 39, i * RISE % 128));
    } else {
      SEND(bend_event(frame, 0, i * RISE));
    }
  }
  session_run_to(s, (int64_t)(N_GAPS + 5) * gap, 100);
  assert_ramp(s, gap);
}
END_TEST

START_TEST(a_lane_is_joined_into_its_ramp)
{
  Session* const lane = session_new(CONTROL_MIDI_URI, 48000.0);
  session_set(lane, "mode", MODE_TRACE);
  session_set(lane, "message", 2);
  for (int i = 0; i <= N_GAPS + 5; ++i) {
    session_set(lane, "in", (i < N_GAPS ? i : N_GAPS) * RISE / 16383.0);
    session_run(lane, (uint32_t)gaps[_i]);
  }
  assert_ramp(lane, gaps[_i]);
  session_free(lane);
}
END_TEST

START_TEST(a_step_after_a_rest_is_done_in_12_ms)
{
  session_set(s, "mode", MODE_TRACE);
  SEND(cc_event(0, 0, 7, 0), cc_event(4800, 0, 7, 60), cc_event(9600, 0, 7, 127));
  session_run_to(s, 19200, 256);

  const Event* const last = &s->out.at[s->out.count - 1];
  ck_assert_int_eq(last->bytes[2], 127);
  ck_assert(last->frame > 9600 + HALF_WINDOW && last->frame <= 9600 + 2 * HALF_WINDOW);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_checked_fixture(tests, start, finish);
  tcase_add_loop_test(tests, steps_of_a_bend_or_of_a_pair_are_joined_into_their_ramp, 0,
                      2 * COUNT(gaps));
  tcase_add_loop_test(tests, a_lane_is_joined_into_its_ramp, 0, COUNT(gaps));
  tcase_add_test(tests, a_step_after_a_rest_is_done_in_12_ms);
}
