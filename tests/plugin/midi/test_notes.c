// SPDX-License-Identifier: ISC

// The values that a note starts with, and those that follow a new program or bend range.

#include "fixture.h"
#include "receiver.h"

#define NOTE(frame, key) EVENT(frame, NOTE_ON, key, 100)
#define RELEASE(frame, key) EVENT(frame, NOTE_OFF, key, 0)

/// Runs until all rests, and returns what channel 1 holds at the end of a frame.
static ChannelValues
values_at(int64_t frame)
{
  session_run_to(s, s->in.at[s->in.count - 1].frame + 9600, 256);
  Receiver receiver = receiver_new((Dialect){.msb_clears_lsb = true});
  for (int i = 0; i < s->out.count && s->out.at[i].frame <= frame; ++i) {
    receiver_take(&receiver, &s->out.at[i]);
  }
  return receiver.channels[0];
}

START_TEST(a_note_starts_on_the_bend_that_was_sent_for_it)
{
  session_set(s, "mode", _i);
  SEND(bend_event(0, 0, 16383), bend_event(9000, 0, 8192), NOTE(9000, 0x45));
  assert_all_passes();
}
END_TEST

START_TEST(a_note_starts_on_the_volume_that_was_sent_for_it)
{
  SEND(cc_event(0, 0, 7, 127), cc_event(0, 0, 7, 40), NOTE(0, 60));
  assert_all_passes();
}
END_TEST

START_TEST(a_glide_on_its_way_arrives_just_before_a_note_on_a_silent_channel)
{
  session_set(s, "mode", _i);
  session_set(s, "pressure", 1);
  SEND(cc_event(0, 0, 74, 0), EVENT(0, PRESSURE, 99), NOTE(0, 50), RELEASE(500, 50),
       cc_event(1000, 0, 74, 127), EVENT(1000, PRESSURE, 0), NOTE(1200, 60));
  ASSERT_ENDS_WITH(cc_event(1200, 0, 74, 127), EVENT(1200, PRESSURE, 0), NOTE(1200, 60));
}
END_TEST

START_TEST(values_after_a_note_or_within_its_chord_pass_on_its_frame)
{
  SEND(bend_event(0, 0, 0), cc_event(0, 0, 7, 0), cc_event(0, 0, 10, 0), NOTE(900, 60),
       cc_event(900, 0, 7, 99), NOTE(900, 64), cc_event(900, 0, 10, 99), bend_event(900, 0, 9000));
  assert_all_passes();
}
END_TEST

START_TEST(a_note_leaves_the_glides_of_other_channels_alone)
{
  session_set(s, "mode", MODE_LINEAR);
  SEND(bend_event(0, 0, 0), bend_event(96, 0, 9000), EVENT(500, NOTE_ON + 1, 60, 1));
  ASSERT_ENDS_WITH(bend_event(96 + 2400, 0, 9000));
}
END_TEST

/// What comes between a note on frame 0 and a second one, and whether the first then sounds.
static const struct {
  uint8_t messages[3][3];
  bool sounds;
} pasts[] = {
  {{{0}}, true},
  {{{NOTE_OFF, 50, 0}}, false},
  {{{NOTE_ON, 50, 0}}, false},
  {{{CC, 123, 0}}, false},
  {{{CC, 64, 127}, {NOTE_OFF, 50, 0}}, true},
  {{{CC, 66, 127}, {NOTE_OFF, 50, 0}}, false},
  {{{CC, 64, 127}, {CC, 123, 0}}, true},
  {{{CC, 64, 127}, {CC, 120, 0}}, false},
  {{{NOTE_OFF, 50, 0}, {CC, 64, 127}}, false},
  {{{CC, 64, 127}, {NOTE_OFF, 50, 0}, {CC, 64, 63}}, false},
  {{{CC, 64, 127}, {NOTE_OFF, 50, 0}, {CC, 121, 0}}, false},
};

START_TEST(under_a_sounding_note_a_level_glides_on_but_pitch_and_attack_arrive)
{
  session_set(s, "mode", MODE_LINEAR);
  SEND(NOTE(0, 50));
  for (int i = 0; i < 3 && pasts[_i].messages[i][0]; ++i) {
    const uint8_t* const bytes = pasts[_i].messages[i];
    SEND(EVENT(10, bytes[0], bytes[1], bytes[2]));
  }
  SEND(bend_event(20, 0, 0), cc_event(20, 0, 11, 0), cc_event(20, 0, 73, 0),
       bend_event(960, 0, 9000), cc_event(960, 0, 11, 100), cc_event(960, 0, 73, 100),
       NOTE(960 + 480, 60));

  const ChannelValues values = values_at(960 + 480);
  ck_assert_int_eq(values.bend, 9000);
  ck_assert_int_eq(values.controllers[73], 100);
  ck_assert_int_eq(values.controllers[11], pasts[_i].sounds ? 20 : 100);
}
END_TEST

START_TEST(a_note_that_ends_on_the_frame_of_the_next_does_not_count)
{
  SEND(cc_event(0, 0, 7, 0), NOTE(0, 50), cc_event(800, 0, 7, 99), NOTE(900, 60), RELEASE(900, 50));
  ck_assert_int_eq(values_at(900).controllers[7], 99);
}
END_TEST

START_TEST(a_held_note_keeps_its_pitch_through_a_new_bend_range)
{
  // 8875 of a range of 24 semitones is the 2 semitones that 16383 was.
  const Event bend = bend_event(9000, 0, 8875);
  SEND(NOTE(0, 60), bend_event(0, 0, 16383), cc_event(9000, 0, 101, 0), cc_event(9000, 0, 100, 0));
  const Event ranges[] = {
    cc_event(9000, 0, 6, 24),
    cc_event(9000, 0, 96, 0),
    EVENT(9000, 0xF0, 0x41, 0x10, 0x42, 0x12, 0x40, 0x21, 0x10, 0x58, 0x37, 0xF7),
    EVENT(9000, 0xF0, 0x43, 0x10, 0x4C, 0x08, 0x00, 0x23, 0x58, 0xF7),
  };
  SEND(_i % 2 ? bend : ranges[_i / 2], _i % 2 ? ranges[_i / 2] : bend);
  assert_all_passes();
}
END_TEST

START_TEST(a_bend_glides_through_data_for_other_parameters)
{
  session_set(s, "mode", MODE_LINEAR);
  SEND(bend_event(0, 0, 0), cc_event(0, 0, _i ? 99 : 101, _i ? 0 : 127), bend_event(96, 0, 9000),
       cc_event(200, 0, 6, 24));
  ASSERT_ENDS_WITH(bend_event(96 + 2400, 0, 9000));
}
END_TEST

START_TEST(nothing_glides_from_the_value_of_the_program_before)
{
  session_set(s, "fine", _i);
  SEND(cc_event(0, 0, 74, 120), cc_event(0, 0, 7, 9), cc_event(0, 0, 39, 9), EVENT(9000, 0xC0, 5),
       cc_event(9000, 0, 74, 20), cc_event(9500, 0, 7, 99), cc_event(9548, 0, 39, 99));
  assert_all_passes();
  ck_assert(is_smoothed(cc_event(0, 0, 74, 20), cc_event(0, 0, 74, 90)));
}
END_TEST

START_TEST(a_glide_arrives_before_a_new_program)
{
  SEND(cc_event(0, 0, 74, 120), cc_event(100, 0, 74, 0), EVENT(500, 0xC0, 5));
  ASSERT_ENDS_WITH(cc_event(500, 0, 74, 0), EVENT(500, 0xC0, 5));
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_checked_fixture(tests, start, finish);
  tcase_add_loop_test(tests, a_note_starts_on_the_bend_that_was_sent_for_it, 0, N_MODES);
  tcase_add_test(tests, a_note_starts_on_the_volume_that_was_sent_for_it);
  tcase_add_loop_test(tests, a_glide_on_its_way_arrives_just_before_a_note_on_a_silent_channel, 0,
                      N_MODES);
  tcase_add_test(tests, values_after_a_note_or_within_its_chord_pass_on_its_frame);
  tcase_add_test(tests, a_note_leaves_the_glides_of_other_channels_alone);
  tcase_add_loop_test(tests, under_a_sounding_note_a_level_glides_on_but_pitch_and_attack_arrive, 0,
                      COUNT(pasts));
  tcase_add_test(tests, a_note_that_ends_on_the_frame_of_the_next_does_not_count);
  tcase_add_loop_test(tests, a_held_note_keeps_its_pitch_through_a_new_bend_range, 0, 8);
  tcase_add_loop_test(tests, a_bend_glides_through_data_for_other_parameters, 0, 2);
  tcase_add_loop_test(tests, nothing_glides_from_the_value_of_the_program_before, 0, 2);
  tcase_add_test(tests, a_glide_arrives_before_a_new_program);
}
