// SPDX-License-Identifier: ISC

// A parameter's glide beside the original's echoes, its GUI, its state and its programs.

#include "fader_host.h"
#include "model/programs.h"
#include "suite.h"

#include <lv2/atom/util.h>
#include <lv2/midi/midi.h>
#include <lv2/patch/patch.h>
#include <lv2/state/state.h>

#include <math.h>
#include <string.h>

enum {
  BLOCK = 480, ///< 10 ms
};

static const char* const uris[] = {JUCE_LIKE_URI, OPEN_URI, ECHOING_URI};

/// Returns a twin whose gain is at −6 dB, a quarter of the way through 40 ms to −24.
static Fader
open_gliding(const char* uri)
{
  Fader fader = fader_open(uri, "");
  fader_glide_live(&fader, 40.0F);
  fader_set(&fader, 0, FADER_GAIN, -24.0F);
  fader_run(&fader, BLOCK);
  ck_assert_double_eq_tol(fader.view->values[FADER_GAIN], -6.0, 1e-5);
  return fader;
}

/// Checks that the gain has this value through the next 50 ms.
static void
check_stays(Fader* fader, double gain)
{
  for (int block = 0; block < 5; ++block) {
    fader_run(fader, BLOCK);
    for (uint32_t i = 0; i < BLOCK; ++i) {
      EXPECT(fabs(fader_db(fader, i) - gain) < 1e-4, "block %d has %g dB at %u", block,
             fader_db(fader, i), i);
    }
  }
}

static void
check_glides_from(Fader* fader, double gain)
{
  fader_glide_live(fader, 40.0F);
  fader_set(fader, 0, FADER_GAIN, (float)gain - 8.0F);
  fader_run(fader, BLOCK);
  ck_assert_double_eq_tol(fader->view->values[FADER_GAIN], gain - 2.0, 1e-5);
}

START_TEST(the_host_gets_one_echo_of_its_message_and_none_of_the_glide)
{
  Fader fader = open_gliding(ECHOING_URI);
  float value = 0.0F;
  ck_assert_int_eq(fader_count_reports(&fader, FADER_GAIN, &value), 1);
  ck_assert_float_eq(value, -24.0F);

  for (int block = 2; block <= 6; ++block) {
    fader_midi(&fader, 100, LV2_MIDI_MSG_CONTROLLER, 0);
    fader_run(&fader, BLOCK);
    ck_assert_int_eq(fader_count_reports(&fader, FADER_GAIN, &value), 0);
    ck_assert_int_eq(lv2_atom_sequence_begin(&fader.answers->body)->time.frames, 100);
    ck_assert_double_eq_tol(fader.view->values[FADER_GAIN], fmax(-6.0 * block, -24.0), 1e-5);
  }
  fader_close(&fader);
}
END_TEST

START_TEST(an_echo_that_is_rounded_does_not_end_the_glide)
{
  Fader fader = fader_open(ECHOING_URI, "");
  fader_glide_live(&fader, 40.0F);
  fader_set(&fader, 0, FADER_COARSE, 8.0F);
  for (int block = 1; block <= 4; ++block) {
    fader_run(&fader, BLOCK);
    ck_assert_double_eq(fader.view->values[FADER_COARSE], 2.0 * block);
  }
  fader_close(&fader);
}
END_TEST

START_TEST(a_workers_response_follows_an_echo_that_was_taken_out)
{
  Fader fader = open_gliding(ECHOING_URI);
  lv2_atom_forge_int(fader_forge(&fader, 0), 77);
  fader_run(&fader, BLOCK);

  int sum = 0;
  LV2_ATOM_SEQUENCE_FOREACH(fader.answers, event)
  {
    sum += event->body.type == fader_map(&fader, LV2_ATOM__Int) ? *(const int32_t*)(event + 1) : 0;
  }
  ck_assert_int_eq(sum, 77);
  ck_assert_int_eq(fader_count_reports(&fader, FADER_GAIN, &(float){0}), 0);
  fader_close(&fader);
}
END_TEST

START_TEST(a_get_is_answered_with_the_goal)
{
  Fader fader = open_gliding(JUCE_LIKE_URI);
  fader_send(&fader, 100, LV2_PATCH__Get);
  fader_run(&fader, BLOCK);

  const LV2_Atom_Object* body = NULL;
  const LV2_Atom_Float* gain = NULL;
  lv2_atom_object_get((const LV2_Atom_Object*)&lv2_atom_sequence_begin(&fader.answers->body)->body,
                      fader_map(&fader, LV2_PATCH__body), &body, 0);
  ck_assert(body && lv2_atom_object_get(body, fader.view->keys[FADER_GAIN], &gain, 0) && gain &&
            gain->body == -24.0F);
  fader_close(&fader);
}
END_TEST

static void
edit(const Fader* fader, uint32_t parameter, double value)
{
  fader->view->values[parameter] = value;
  fader->view->is_edited[parameter] = true;
}

START_TEST(the_gui_sets_a_value_and_no_glide_drags_it_back)
{
  Fader fader = _i % 2 ? open_gliding(uris[_i / 2]) : fader_open(uris[_i / 2], "");
  edit(&fader, FADER_GAIN, 3.0);
  fader_run(&fader, BLOCK);

  float value = 0.0F;
  ck_assert_int_eq(fader_count_reports(&fader, FADER_GAIN, &value), 1);
  ck_assert_float_eq(value, 3.0F);
  check_stays(&fader, 3.0);
  check_glides_from(&fader, 3.0);
  fader_close(&fader);
}
END_TEST

START_TEST(the_gui_ends_one_glide_and_the_others_keep_their_pace)
{
  Fader fader = open_gliding(JUCE_LIKE_URI);
  fader.controls[FADER_TRIM] = 0.0F;
  edit(&fader, FADER_GAIN, 0.0);
  fader_run(&fader, 2 * BLOCK);
  for (int end = 8; end <= 2 * BLOCK; end += 8) {
    ck_assert_double_eq_tol(fader.left[end - 1], 1.0 - end / (4.0 * BLOCK), 1e-6);
  }
  fader_close(&fader);
}
END_TEST

START_TEST(a_move_after_the_gui_has_ended_a_glide_starts_afresh)
{
  Fader fader = open_gliding(JUCE_LIKE_URI);
  edit(&fader, FADER_GAIN, 0.0);
  fader_run(&fader, BLOCK);
  fader.controls[FADER_TRIM] = 0.0F;
  fader_run(&fader, BLOCK);
  for (int end = 8; end <= BLOCK; end += 8) {
    ck_assert_double_eq_tol(fader.left[end - 1], 1.0 - end / (4.0 * BLOCK), 1e-6);
  }
  fader_close(&fader);
}
END_TEST

/// Returns a state as a project holds it, to be freed with lilv_free().
static char*
save(const Fader* fader)
{
  Instance* const instance = fader->instance;
  FeatureSet* const features = &instance->features;
  LilvState* const state =
    lilv_state_new_from_instance(instance->plugin->lilv, instance->lilv, &features->map, NULL, NULL,
                                 NULL, NULL, NULL, NULL, LV2_STATE_IS_POD, NULL);
  char* const text = lilv_state_to_string(instance->plugin->world, &features->map, &features->unmap,
                                          state, "urn:dezip:test:project", NULL);
  lilv_state_free(state);
  return text;
}

/// Frees the text.
static void
restore(const Fader* fader, char* text)
{
  Instance* const instance = fader->instance;
  LilvState* const state =
    lilv_state_new_from_string(instance->plugin->world, &instance->features.map, text);
  lilv_state_restore(state, instance->lilv, NULL, NULL, 0, NULL);
  lilv_state_free(state);
  lilv_free(text);
}

static char*
state_with(const char* uri, FaderParameter parameter, double value)
{
  const Fader bare = fader_new(uri, NULL);
  bare.view->values[parameter] = value;
  char* const text = save(&bare);
  fader_close(&bare);
  return text;
}

START_TEST(a_restored_state_ends_a_glide)
{
  Fader fader = open_gliding(uris[_i]);
  restore(&fader, state_with(uris[_i], FADER_GAIN, 3.0));
  check_stays(&fader, 3.0);

  // Where the original does not say what it has restored, the next value is a step.
  if (!strcmp(uris[_i], OPEN_URI)) {
    fader_set(&fader, 0, FADER_GAIN, 3.0F);
    fader_run(&fader, BLOCK);
  }
  check_glides_from(&fader, 3.0);
  fader_close(&fader);
}
END_TEST

START_TEST(what_a_state_is_reported_to_leave_alone_still_glides)
{
  Fader fader = fader_new(JUCE_LIKE_URI, "");
  restore(&fader, state_with(JUCE_LIKE_URI, FADER_INVERT, 1.0));
  fader_run(&fader, BLOCK);
  check_glides_from(&fader, 0.0);
  fader_close(&fader);
}
END_TEST

START_TEST(what_is_saved_in_mid_glide_is_the_goal)
{
  Fader before = open_gliding(uris[_i]);
  Fader after = fader_new(uris[_i], "");
  restore(&after, save(&before));
  fader_run(&before, BLOCK);
  ck_assert_double_eq_tol(before.view->values[FADER_GAIN], -12.0, 1e-5);

  // A project may be saved again before it has played.
  restore(&after, save(&after));
  fader_run(&after, BLOCK);
  ck_assert_double_eq_tol(fader_db(&after, 0), -24.0, 1e-4);
  float value = -24.0F;
  ck_assert(fader_count_reports(&after, FADER_GAIN, &value) || !strcmp(uris[_i], OPEN_URI));
  ck_assert_float_eq(value, -24.0F);
  check_stays(&after, -24.0);
  fader_close(&after);
  fader_close(&before);
}
END_TEST

START_TEST(a_number_under_its_own_uri_is_the_goal_for_the_original_too)
{
  const Fader twin = open_gliding(OPEN_URI);
  const Fader bare = fader_new(OPEN_URI, NULL);
  restore(&bare, save(&twin));
  ck_assert_double_eq(bare.view->values[FADER_GAIN], -24.0);
  fader_close(&bare);
  fader_close(&twin);
}
END_TEST

START_TEST(at_rest_the_state_is_the_originals)
{
  Fader fader = open_gliding(JUCE_LIKE_URI);
  fader_run(&fader, MAX_BLOCK);
  char* const text = save(&fader);
  ck_assert_ptr_null(strstr(text, "urn:dezip:goal:"));
  lilv_free(text);
  fader_close(&fader);
}
END_TEST

START_TEST(a_program_lands_at_once)
{
  Fader fader = open_gliding(ECHOING_URI);
  fader.controls[FADER_TRIM] = 0.0F;
  if (_i) {
    restore(&fader, save(&fader));
  } else {
    fader_run(&fader, BLOCK);
  }

  const ProgramsInterface* const programs =
    lilv_instance_get_extension_data(fader.instance->lilv, PROGRAMS__Interface);
  programs->select_program(lilv_instance_get_handle(fader.instance->lilv), 0, 3);
  ck_assert_float_eq(fader.controls[FADER_TRIM], 0.5F);
  check_stays(&fader, -3.0 + 20.0 * log10(0.5));
  fader_close(&fader);
}
END_TEST

START_TEST(a_glide_ends_before_a_message_that_may_set_anything)
{
  const char* const type = _i ? LV2_PATCH__Put : LV2_MIDI__MidiEvent;
  Fader fader = open_gliding(JUCE_LIKE_URI);
  fader.controls[FADER_TRIM] = 0.5F;
  _i ? fader_send(&fader, 0, type) : fader_midi(&fader, 0, LV2_MIDI_MSG_PGM_CHANGE, 0);
  fader_run(&fader, BLOCK);

  const FaderEntry* const program = fader_find(&fader, NULL, type);
  ck_assert_double_eq(program->gain, -24.0);
  ck_assert_ptr_null(fader_find(&fader, program, LV2_PATCH__Set));
  fader_close(&fader);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, the_host_gets_one_echo_of_its_message_and_none_of_the_glide);
  tcase_add_test(tests, an_echo_that_is_rounded_does_not_end_the_glide);
  tcase_add_test(tests, a_workers_response_follows_an_echo_that_was_taken_out);
  tcase_add_test(tests, a_get_is_answered_with_the_goal);
  tcase_add_loop_test(tests, the_gui_sets_a_value_and_no_glide_drags_it_back, 0, 2 * COUNT(uris));
  tcase_add_test(tests, the_gui_ends_one_glide_and_the_others_keep_their_pace);
  tcase_add_test(tests, a_move_after_the_gui_has_ended_a_glide_starts_afresh);
  tcase_add_loop_test(tests, a_restored_state_ends_a_glide, 0, COUNT(uris));
  tcase_add_test(tests, what_a_state_is_reported_to_leave_alone_still_glides);
  tcase_add_loop_test(tests, what_is_saved_in_mid_glide_is_the_goal, 0, COUNT(uris));
  tcase_add_test(tests, a_number_under_its_own_uri_is_the_goal_for_the_original_too);
  tcase_add_test(tests, at_rest_the_state_is_the_originals);
  tcase_add_loop_test(tests, a_program_lands_at_once, 0, 2);
  tcase_add_loop_test(tests, a_glide_ends_before_a_message_that_may_set_anything, 0, 2);
}
