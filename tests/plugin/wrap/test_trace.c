// SPDX-License-Identifier: ISC

// A twin in its default mode: on time, with the host's blocks, and at notes.

#include "fader_host.h"
#include "suite.h"

#include <lv2/midi/midi.h>

#include <math.h>

enum {
  BLOCK = 1024,
  DELAY = 6 * RATE / 1000, ///< Of a trace's window
};

START_TEST(a_step_is_traced_by_default)
{
  Fader fader = fader_new(JUCE_LIKE_URI, SLICES_OF_1);
  if (_i) {
    instance_connect(fader.instance, FADER_MODE, NULL);
  }
  fader_run(&fader, BLOCK);
  fader.controls[FADER_TRIM] = 0.0F;
  fader_run(&fader, BLOCK);
  for (int i = 0; i < BLOCK; ++i) {
    ck_assert_double_eq_tol(fader.left[i], 1.0 - trace_step(i + 1), 1e-6);
  }
  ck_assert_float_lt(fader.left[13 * RATE / 2000], 0.5F);
  ck_assert_float_eq(fader.left[13 * RATE / 1000], 0.0F);
  fader_close(&fader);
}
END_TEST

/// The host sets a goal, and then runs these. They end at the first 0.
static const uint32_t splits[][4] = {{64}, {256}, {1024}, {4096}, {4000, 90, 6}, {6, 90, 4000}};

START_TEST(a_ramp_is_one_gap_and_six_milliseconds_late_however_short_the_time)
{
  const uint32_t* const split = splits[_i];
  const uint32_t gap = split[0] + split[1] + split[2];
  const double slope = 1e-5;
  Fader fader = fader_new(JUCE_LIKE_URI, SLICES_OF_1);
  fader.controls[FADER_TIME] = 0.5F;

  while (fader.n_done < 80000) {
    fader.controls[FADER_TRIM] = (float)(slope * (double)fader.n_done);
    for (const uint32_t* length = split; *length; ++length) {
      fader_run(&fader, *length);
      for (uint32_t i = 0; fader.start > 4 * gap + 1000 && i < *length; ++i) {
        const double lateness = (double)(fader.start + i + 1) - (double)fader.left[i] / slope;
        EXPECT(fabs(lateness - gap - DELAY) < 0.1, "it is %g frames late", lateness);
      }
    }
  }
  fader_close(&fader);
}
END_TEST

START_TEST(long_blocks_are_forgotten)
{
  Fader fader = fader_new(JUCE_LIKE_URI, SLICES_OF_1);
  fader_run(&fader, MAX_BLOCK);
  while (fader.n_done < INT64_C(3) * RATE) {
    fader_run(&fader, BLOCK);
  }

  // These are 64 ms apart, and so two steps.
  for (int step = 0; step < 2; ++step) {
    fader.controls[FADER_TRIM] -= 0.25F;
    fader_run(&fader, BLOCK);
    ck_assert_float_eq(fader.left[BLOCK - 1], fader.controls[FADER_TRIM]);
    fader_run(&fader, BLOCK);
    fader_run(&fader, BLOCK);
  }
  fader_close(&fader);
}
END_TEST

static const struct {
  const char* record;
  int note, landing;
} notes[] = {
  {SLICES_OF_1, 0, 0},
  {SLICES_OF_1, 101, 101},
  {"", 101, 101},
  {"dezip:runMultiple 16 ;", 101, 96},
  {"dezip:shortestRun 64 ;", 50, 0},
  {"dezip:shortestRun 64 ;", 250, 192},
  {"dezip:wholeBlocks true ;", 101, 0},
};

START_TEST(a_value_with_or_before_a_note_is_the_notes)
{
  const int note = notes[_i / 4].note;
  const int landing = notes[_i / 4].landing;
  const int kind = _i % 4;
  Fader fader = fader_open(JUCE_LIKE_URI, notes[_i / 4].record);

  // A port; a message on the first frame; one after the note on its frame; one as Ardour stamps it
  fader.controls[FADER_TRIM] = kind ? 1.0F : 0.1F;
  if (kind == 1) {
    fader_set(&fader, 0, FADER_GAIN, -20.0F);
  }
  fader_midi(&fader, note, LV2_MIDI_MSG_NOTE_ON | 5, 100);
  if (kind > 1) {
    fader_set(&fader, kind == 2 ? note : 255, FADER_GAIN, -20.0F);
  }
  fader_run(&fader, 256);

  const FaderEntry* const entry = fader_find(&fader, NULL, LV2_MIDI__MidiEvent);
  ck_assert_int_eq(entry->frame, fader.start + note);
  ck_assert_double_eq(entry->gain, kind ? -20.0 : 0.0);
  ck_assert_double_eq_tol(fader_db(&fader, (uint32_t)landing), -20.0, 1e-4);
  ck_assert(!landing || fader_db(&fader, (uint32_t)landing - 1) > -10.0);
  fader_close(&fader);
}
END_TEST

START_TEST(a_note_gets_no_later_value)
{
  Fader fader = fader_open(JUCE_LIKE_URI, SLICES_OF_1);
  fader_midi(&fader, 100, LV2_MIDI_MSG_NOTE_ON, 100);
  fader_set(&fader, 101, FADER_GAIN, -20.0F);
  fader_run(&fader, BLOCK);
  ck_assert_double_eq(fader_find(&fader, NULL, LV2_MIDI__MidiEvent)->gain, 0.0);
  ck_assert_double_eq_tol(fader_db(&fader, 100 + DELAY), -10.0, 1e-4);
  fader_close(&fader);
}
END_TEST

static const struct {
  DezipMode mode;
  uint8_t status, velocity;
} bystanders[] = {{DEZIP_TRACE, LV2_MIDI_MSG_NOTE_ON, 0},
                  {DEZIP_TRACE, LV2_MIDI_MSG_NOTE_OFF, 64},
                  {DEZIP_SMOOTHSTEP, LV2_MIDI_MSG_NOTE_ON, 64}};

START_TEST(only_a_trace_lands_and_only_for_a_note_that_starts)
{
  Fader fader = fader_open(JUCE_LIKE_URI, "");
  fader.controls[FADER_MODE] = (float)bystanders[_i].mode;
  fader.controls[FADER_TIME] = 12.0F;
  fader.controls[FADER_TRIM] = 0.0F;
  fader_midi(&fader, 100, bystanders[_i].status, bystanders[_i].velocity);
  fader_run(&fader, BLOCK);
  ck_assert_double_eq_tol(fader.left[DELAY - 1], 0.5, 1e-6);
  fader_close(&fader);
}
END_TEST

START_TEST(with_a_time_of_0_a_note_cuts_no_block)
{
  Fader fader = fader_open(JUCE_LIKE_URI, SLICES_OF_1);
  fader.controls[FADER_TIME] = 0.0F;
  fader.controls[FADER_TRIM] = 0.25F;
  fader_midi(&fader, 100, LV2_MIDI_MSG_NOTE_ON, 100);
  fader_run(&fader, BLOCK);
  ck_assert_int_eq(fader_count_runs(&fader), 1);
  ck_assert_float_eq(fader.left[0], 0.25F);
  fader_close(&fader);
}
END_TEST

START_TEST(an_angle_takes_the_short_way)
{
  Fader fader = fader_new(JUCE_LIKE_URI, SLICES_OF_1 "dezip:angle 'trim' ;");
  fader.controls[FADER_TRIM] = 0.875F;
  fader_run(&fader, BLOCK);
  fader.controls[FADER_TRIM] = 0.125F;
  fader_run(&fader, BLOCK);
  for (int i = 0; i < BLOCK; ++i) {
    const double miss = (double)fader.left[i] - (0.875 + 0.25 * trace_step(i + 1));
    ck_assert(fader.left[i] >= 0.0F && fader.left[i] <= 1.0F && fabs(remainder(miss, 1.0)) < 1e-6);
  }
  ck_assert_float_eq(fader.left[BLOCK - 1], 0.125F);
  fader_close(&fader);
}
END_TEST

START_TEST(what_gains_nothing_from_a_trace_glides_only_in_the_other_modes)
{
  const bool is_trace = _i / 2;
  Fader fader = fader_open(JUCE_LIKE_URI, "dezip:noGain 'trim' , " GAIN_KEY " ;");
  fader.controls[FADER_MODE] = is_trace ? DEZIP_TRACE : DEZIP_LINEAR;
  fader.controls[FADER_TIME] = 10.0F;
  if (_i % 2) {
    fader_set(&fader, 0, FADER_GAIN, -20.0F);
  } else {
    fader.controls[FADER_TRIM] = 0.1F;
  }
  fader_run(&fader, BLOCK);
  ck_assert_int_eq(fader_count_runs(&fader), is_trace ? 1 : 60);
  ck_assert_double_eq_tol(fader.left[239], is_trace ? 0.1 : _i % 2 ? sqrt(0.1) : 0.55, 1e-6);
  fader_close(&fader);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, a_step_is_traced_by_default, 0, 2);
  tcase_add_loop_test(tests, a_ramp_is_one_gap_and_six_milliseconds_late_however_short_the_time, 0,
                      COUNT(splits));
  tcase_add_test(tests, long_blocks_are_forgotten);
  tcase_add_loop_test(tests, a_value_with_or_before_a_note_is_the_notes, 0, 4 * COUNT(notes));
  tcase_add_test(tests, a_note_gets_no_later_value);
  tcase_add_loop_test(tests, only_a_trace_lands_and_only_for_a_note_that_starts, 0,
                      COUNT(bystanders));
  tcase_add_test(tests, with_a_time_of_0_a_note_cuts_no_block);
  tcase_add_test(tests, an_angle_takes_the_short_way);
  tcase_add_loop_test(tests, what_gains_nothing_from_a_trace_glides_only_in_the_other_modes, 0, 4);
}
