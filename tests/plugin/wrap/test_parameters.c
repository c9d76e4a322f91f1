// SPDX-License-Identifier: ISC

// What the original gets when the host sets its parameters by patch:Set.

#include "fader_host.h"
#include "host/host.h"
#include "measure/zipper.h"
#include "random.h"
#include "suite.h"

#include <lv2/atom/util.h>
#include <lv2/midi/midi.h>
#include <lv2/patch/patch.h>
#include <lv2/time/time.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
  BLOCK = 1024,
};

static const char* const uris[] = {JUCE_LIKE_URI, ECHOING_URI, TIMELY_URI, OPEN_URI};

/// Checks a step of the gain from 0 to −24 dB at `start`, in slices of 1.
static void
check_step(const Fader* fader, int start)
{
  for (int i = 0; i < BLOCK; ++i) {
    const double expected = -24.0 * trace_step(i + 1 - start);
    EXPECT(fabs(fader_db(fader, (uint32_t)i) - expected) < 1e-4, "frame %d has %g dB, not %g", i,
           fader_db(fader, (uint32_t)i), expected);
  }
}

static const struct {
  int stamp, start;
} stamps[] = {{0, 0}, {BLOCK - 1, 0}, {301, 301}};

START_TEST(a_step_is_on_time_wherever_it_is_stamped)
{
  Fader fader = fader_open(uris[_i / 3], SLICES_OF_1);
  const int start = stamps[_i % 3].start;
  fader_set(&fader, stamps[_i % 3].stamp, FADER_GAIN, -24.0F);
  fader_run(&fader, BLOCK);
  check_step(&fader, start);
  ck_assert(fader_db(&fader, (uint32_t)start + RATE / 1000) > -12.0);
  ck_assert(fader_db(&fader, (uint32_t)start + 7 * RATE / 1000) < -12.0);
  ck_assert_double_eq(fader.view->values[FADER_GAIN], -24.0);
  fader_close(&fader);
}
END_TEST

/// The host sends a value every BLOCK frames, stamped on the first or the last frame of a block.
typedef struct {
  uint32_t n_frames, stamp;
  bool is_live;
  double limit_db;
} Lane;

static double
zipper_of(const char* record, Lane lane)
{
  static float tone[ZIPPER_N_FRAMES + BLOCK];
  static float out[ZIPPER_N_FRAMES + BLOCK];

  Fader fader = fader_new(JUCE_LIKE_URI, record);
  if (record && lane.is_live) {
    fader.controls[FADER_FREEWHEEL] = 0.0F;
    fader.controls[FADER_SLICE] = 1.0F;
  }
  zipper_tone(tone, ZIPPER_N_FRAMES);
  for (size_t frame = 0; frame < ZIPPER_N_FRAMES; frame += lane.n_frames) {
    memcpy(fader.in, tone + frame, lane.n_frames * sizeof(float));
    if (!(frame % BLOCK)) {
      fader_set(&fader, lane.stamp, FADER_GAIN, (float)zipper_sweep(frame, -24.0, 0.0));
    }
    fader_run(&fader, lane.n_frames);
    memcpy(out + frame, fader.left, lane.n_frames * sizeof(float));
  }
  fader_close(&fader);
  return zipper_measure(out, ZIPPER_N_FRAMES);
}

// In the last, the glide pauses for the GUI in each block that has no message.
static const Lane lanes[] = {{BLOCK, 0, false, -95.0},
                             {BLOCK, BLOCK - 1, true, -95.0},
                             {64, 63, false, -95.0},
                             {64, 63, true, -85.0}};

START_TEST(a_lane_loses_its_zipper_in_an_export_and_live)
{
  ck_assert_double_eq_tol(zipper_of(NULL, lanes[_i]), -34.0, 1.5);
  ck_assert_double_lt(zipper_of(SLICES_OF_1, lanes[_i]), lanes[_i].limit_db);
}
END_TEST

START_TEST(the_subject_may_be_the_twin_or_the_original_and_no_other)
{
  static const char* const subjects[] = {JUCE_LIKE_URI, TWIN(JUCE_LIKE_URI), TIMELY_URI};

  Fader fader = fader_open(JUCE_LIKE_URI, "");
  fader.subject = fader_map(&fader, subjects[_i]);
  fader_set(&fader, 0, FADER_GAIN, -24.0F);
  fader_set(&fader, 0, FADER_INVERT, 1.0F);
  fader_run(&fader, BLOCK);
  ck_assert_double_eq_tol(fader_db(&fader, 287), _i < 2 ? -12.0 : 0.0, 1e-4);
  ck_assert_double_eq(fader.view->values[FADER_INVERT], _i < 2);
  fader_close(&fader);
}
END_TEST

START_TEST(a_parameter_that_another_bundle_describes_glides_too)
{
  Fader fader =
    fader_open(OPEN_URI, "dezip:smoothed '" LV2_PARAMETERS__gain "' . <" LV2_PARAMETERS__gain
                         "> <" LILV_NS_RDFS "range> <" LV2_ATOM__Float "> ; lv2:default 0 ;");
  fader.view->keys[FADER_GAIN] = fader_map(&fader, LV2_PARAMETERS__gain);
  fader_set(&fader, 0, FADER_GAIN, -24.0F);
  fader_run(&fader, BLOCK);
  ck_assert_double_eq_tol(fader_db(&fader, 287), -12.0, 1e-4);
  fader_close(&fader);
}
END_TEST

static void
send_path(const Fader* fader, int64_t frame)
{
  LV2_Atom_Forge* const forge = fader_forge(fader, frame);
  LV2_Atom_Forge_Frame object;
  lv2_atom_forge_object(forge, &object, 0, fader_map(fader, LV2_PATCH__Set));
  lv2_atom_forge_key(forge, fader_map(fader, LV2_PATCH__property));
  lv2_atom_forge_urid(forge, fader_map(fader, FADER_PREFIX "file"));
  lv2_atom_forge_key(forge, fader_map(fader, LV2_PATCH__value));
  lv2_atom_forge_path(forge, "/a.wav", 6);
  lv2_atom_forge_pop(forge, &object);
}

static void
send_anything(const Fader* fader, Random* random, int64_t frame)
{
  switch (random_below(random, 4)) {
  case 0:
    fader_midi(fader, frame,
               random_below(random, 2) ? LV2_MIDI_MSG_NOTE_ON : LV2_MIDI_MSG_CONTROLLER, 100);
    break;
  case 1:
    fader_set(fader, frame, FADER_INVERT, (float)random_below(random, 2));
    break;
  case 2:
    send_path(fader, frame);
    break;
  default:
    fader_send(fader, frame, "urn:dezip:test:message");
  }
}

/// Returns the next event in the log that is no value for the gain, or NULL.
static const FaderEntry*
next_other(const FaderView* view, const FaderEntry* entry)
{
  entry = entry ? entry + 1 : view->log;
  while (entry < view->log + view->n_entries &&
         (!entry->type || entry->key == view->keys[FADER_GAIN])) {
    ++entry;
  }
  return entry < view->log + view->n_entries ? entry : NULL;
}

START_TEST(everything_else_passes_in_order_and_on_its_frame)
{
  Fader faders[] = {fader_open(TIMELY_URI, NULL), fader_open(TIMELY_URI, "")};
  faders[1].controls[FADER_SLICE] = (float)_i;
  int n_events = 0;
  for (uint64_t block = 0; block < 50; ++block) {
    for (int i = 0; i < 2; ++i) {
      Random random = {block};
      for (int frame = 0; frame < 256;
           frame += (int)(random_below(&random, 2) * random_below(&random, 40))) {
        random_below(&random, 5) ? send_anything(&faders[i], &random, frame)
                                 : fader_set(&faders[i], frame, FADER_GAIN, -(float)frame / 8.0F);
      }
      fader_set(&faders[i], 255, FADER_INVERT, 0.0F);
      fader_run(&faders[i], 256);
    }

    const FaderEntry* got = next_other(faders[1].view, NULL);
    for (const FaderEntry* sent = NULL; (sent = next_other(faders[0].view, sent)); ++n_events) {
      EXPECT(got && got->frame == sent->frame && got->size == sent->size && !got->key == !sent->key,
             "event %d differs", n_events);
      got = next_other(faders[1].view, got);
    }
    ck_assert_ptr_null(got);
    ck_assert_int_gt(fader_count_runs(&faders[1]), 1);
  }
  ck_assert_int_gt(n_events, 500);
  fader_close(&faders[0]);
  fader_close(&faders[1]);
}
END_TEST

START_TEST(what_cannot_glide_is_not_a_block_late_where_times_are_ignored)
{
  Fader fader = fader_open(JUCE_LIKE_URI, IGNORES_TIMES);
  fader_set(&fader, BLOCK - 1, FADER_GAIN, -24.0F);
  fader_set(&fader, BLOCK - 1, FADER_INVERT, 1.0F);
  fader_run(&fader, BLOCK);
  ck_assert_float_lt(fader.left[0], 0.0F);

  // After a program the gain is not known, so it cannot glide from there.
  fader_midi(&fader, 0, LV2_MIDI_MSG_PGM_CHANGE, 0);
  fader_run(&fader, BLOCK);
  fader.controls[FADER_TRIM] = 0.5F;
  fader_set(&fader, BLOCK - 1, FADER_GAIN, -6.0F);
  fader_run(&fader, BLOCK);
  ck_assert_double_eq_tol(fader_db(&fader, 0), -6.0, 1e-4);
  fader_close(&fader);
}
END_TEST

/// Sends beat 3.99 of bar 6, in four. Unless `is_whole`, it leaves the speed and the metre out.
static void
send_position(const Fader* fader, int64_t frame, float speed, bool is_whole)
{
  LV2_Atom_Forge* const forge = fader_forge(fader, frame);
  LV2_Atom_Forge_Frame object;
  lv2_atom_forge_object(forge, &object, 0, fader_map(fader, LV2_TIME__Position));
  lv2_atom_forge_key(forge, fader_map(fader, LV2_TIME__frame));
  lv2_atom_forge_long(forge, INT64_C(5000000000));
  lv2_atom_forge_key(forge, fader_map(fader, LV2_TIME__bar));
  lv2_atom_forge_long(forge, 6);

  const char* const keys[] = {LV2_TIME__barBeat, LV2_TIME__speed, LV2_TIME__beatsPerBar,
                              LV2_TIME__beatsPerMinute};
  const float values[] = {3.99F, speed, 4.0F, 120.0F};
  for (int i = 0; i < (is_whole ? COUNT(keys) : 1); ++i) {
    lv2_atom_forge_key(forge, fader_map(fader, keys[i]));
    lv2_atom_forge_float(forge, values[i]);
  }
  lv2_atom_forge_pop(forge, &object);
}

static const struct {
  float speed;
  int frame;
  bool is_whole;
} positions[] = {{1, 0, true}, {0, 0, true}, {-1, 0, true}, {2, 96, true}, {1, 0, false}};

START_TEST(the_transport_runs_on_through_slices_and_over_a_bar_line)
{
  const double speed = (double)positions[_i].speed;
  Fader fader = fader_open(JUCE_LIKE_URI, "");
  send_position(&fader, 0, positions[_i].speed, true);
  fader_run(&fader, BLOCK);

  fader_glide_live(&fader, 1000.0F);
  fader_set(&fader, 0, FADER_GAIN, -24.0F);
  send_position(&fader, positions[_i].frame, positions[_i].speed, positions[_i].is_whole);
  fader_run(&fader, BLOCK);

  const FaderEntry* entry = NULL;
  for (int elapsed = 0; elapsed < BLOCK - positions[_i].frame; elapsed += 8) {
    const double beats = 24.0 + (double)3.99F + speed * elapsed * 2.0 / RATE;
    ck_assert((entry = fader_find(&fader, entry, LV2_TIME__Position)));
    ck_assert_int_eq(entry->frame, fader.start + positions[_i].frame + elapsed);
    ck_assert_double_eq(entry->position.frame, 5e9 + speed * elapsed);
    ck_assert_double_eq(entry->position.bar, floor(beats / 4.0));
    ck_assert_double_eq_tol(entry->position.bar_beat, fmod(beats, 4.0), 1e-6);
  }

  // The original would have had none in this block.
  fader_run(&fader, BLOCK);
  ck_assert_ptr_null(fader_find(&fader, NULL, LV2_TIME__Position));
  fader_close(&fader);
}
END_TEST

START_TEST(at_rest_it_is_one_run_and_bit_identical)
{
  const char* const record = _i % 2 || !strcmp(uris[_i / 2], TIMELY_URI) ? "" : IGNORES_TIMES;
  Fader faders[] = {fader_new(uris[_i / 2], NULL), fader_new(uris[_i / 2], record)};
  for (uint64_t block = 0; block < 100; ++block) {
    uint32_t n_frames = 0;
    for (int i = 0; i < 2; ++i) {
      Random random = {block};
      n_frames = block % 10 == 9 ? 0 : 1 + random_below(&random, BLOCK);
      for (uint32_t frame = 0; frame < n_frames; ++frame) {
        faders[i].in[frame] = (float)random_between(&random, -1.0, 1.0);
      }

      // Hosts send the value that it starts with, and some send it again in every block.
      send_anything(&faders[i], &random, 0);
      fader_set(&faders[i], n_frames ? n_frames - 1 : 0, FADER_GAIN, -7.3F);
      fader_run(&faders[i], n_frames);
    }
    ck_assert_int_eq(fader_count_runs(&faders[1]), 1);
    ck_assert_mem_eq(faders[0].left, faders[1].left, n_frames * sizeof(float));
    ck_assert_uint_eq(faders[0].answers->atom.size, faders[1].answers->atom.size);
  }
  fader_close(&faders[0]);
  fader_close(&faders[1]);
}
END_TEST

START_TEST(every_parameter_can_move_in_a_full_buffer)
{
  Fader fader = fader_open(CROWDED_URI, "");
  fader_glide_live(&fader, 4.0F);
  for (uint32_t i = FADER_N_NAMED; i < FADER_MAX_PARAMETERS; ++i) {
    fader_set(&fader, 0, i, 1.0F);
  }
  fader_run(&fader, 96);
  float value = 0.0F;
  for (uint32_t i = FADER_N_NAMED; i < FADER_MAX_PARAMETERS; ++i) {
    ck_assert_double_eq_tol(fader.view->values[i], 0.5, 1e-6);
    ck_assert_int_eq(fader_count_reports(&fader, i, &value), 1);
  }

  const uint32_t size = instance_atom_size(&fader.instance->plugin->ports[FADER_CONTROL]);
  int n_left = 0;
  send_position(&fader, 0, 1.0F, true);
  for (; lv2_atom_total_size(&fader.events->atom) + 24 <= size; ++n_left) {
    fader_send(&fader, 9, "urn:dezip:test:message");
  }
  fader_run(&fader, 48);
  for (const FaderEntry* entry = NULL;
       (entry = fader_find(&fader, entry, "urn:dezip:test:message"));) {
    n_left -= entry->frame == fader.start + 9;
  }
  ck_assert_int_eq(n_left, 0);
  ck_assert_int_eq(fader_count_runs(&fader), 6);
  for (uint32_t i = FADER_N_NAMED; i < FADER_MAX_PARAMETERS; ++i) {
    ck_assert_double_eq_tol(fader.view->values[i], 0.75, 1e-6);
  }
  fader_close(&fader);
}
END_TEST

START_TEST(a_tiny_output_loses_no_goal)
{
  Fader fader = fader_open(ECHOING_URI, SLICES_OF_1);
  LV2_Atom* const out = malloc(sizeof(LV2_Atom) + (size_t)_i * 12);
  *out = (LV2_Atom){(uint32_t)_i * 12, fader.instance->chunk_type};
  instance_connect(fader.instance, FADER_NOTIFY, out);
  fader_set(&fader, 0, FADER_GAIN, -24.0F);
  fader_run(&fader, BLOCK);

  // One echo fills half of these, so the twin smooths less.
  if (_i == 12 || _i == 13) {
    ck_assert_int_lt(fader_count_runs(&fader), 100);
  } else {
    check_step(&fader, 0);
  }
  ck_assert_double_eq(fader.view->values[FADER_GAIN], -24.0);
  free(out);
  fader_close(&fader);
}
END_TEST

START_TEST(more_events_than_the_host_declared_all_arrive)
{
  enum {
    N_EVENTS = 8000
  };

  Fader fader = fader_open(JUCE_LIKE_URI, "");
  LV2_Atom_Sequence* const huge = calloc(N_EVENTS + 10, 24);
  *huge = *fader.events;
  instance_connect(fader.instance, FADER_CONTROL, fader.events = huge);
  fader.subject = _i ? fader_map(&fader, TWIN(JUCE_LIKE_URI)) : 0;
  fader_set(&fader, 0, FADER_GAIN, -6.0F);
  fader_run(&fader, 64);

  fader_set(&fader, 0, FADER_GAIN, -24.0F);
  for (int i = 0; i < N_EVENTS; ++i) {
    fader_midi(&fader, i * BLOCK / N_EVENTS, LV2_MIDI_MSG_CONTROLLER, 0);
  }
  fader_run(&fader, BLOCK);
  ck_assert_uint_eq(fader.view->n_entries, 2 + N_EVENTS);
  fader_run(&fader, MAX_BLOCK);
  ck_assert_double_eq(fader.view->values[FADER_GAIN], -24.0);
  free(huge);
  fader_close(&fader);
}
END_TEST

START_TEST(a_malformed_message_sets_nothing)
{
  // Where a patch:Set has its own size, and the sizes and types of its property and its value
  static const size_t offsets[] = {8, 32, 36, 56, 60};
  static const uint32_t lies[] = {0, 1000, 0x7FFFFFFF, UINT32_MAX};

  Fader fader = fader_open(JUCE_LIKE_URI, "");
  for (int i = 0; i < COUNT(offsets) * COUNT(lies); ++i) {
    fader_set(&fader, 5, FADER_GAIN, -24.0F);
    memcpy((char*)(fader.events + 1) + offsets[i / COUNT(lies)], &lies[i % COUNT(lies)], 4);
    fader_run(&fader, 64);
    ck_assert_uint_eq(fader.view->log[0].size, 64);
  }
  fader_set(&fader, 0, FADER_GAIN, NAN);
  fader_set(&fader, 0, FADER_GAIN, INFINITY);
  fader_run(&fader, BLOCK);
  ck_assert_float_eq(fader.left[BLOCK - 1], 1.0F);
  fader_close(&fader);
}
END_TEST

START_TEST(a_goal_outside_its_block_is_not_lost)
{
  static const int64_t frames[] = {INT64_MIN, -1, 0, 64, INT64_MAX};

  Fader fader = fader_open(JUCE_LIKE_URI, SLICES_OF_1);
  fader_set(&fader, frames[_i], FADER_GAIN, -24.0F);
  fader_run(&fader, frames[_i] > 0 ? 64 : 0);
  ck_assert_int_eq(fader_count_runs(&fader), 1);
  fader_run(&fader, 0);
  fader_run(&fader, BLOCK);
  check_step(&fader, 0);
  fader_close(&fader);
}
END_TEST

START_TEST(a_glide_survives_ports_that_are_not_connected)
{
  Fader fader = fader_open(JUCE_LIKE_URI, "");
  instance_connect(fader.instance, FADER_NOTIFY, NULL);
  instance_connect(fader.instance, FADER_RIGHT, NULL);
  fader_set(&fader, 0, FADER_GAIN, -24.0F);
  fader_run(&fader, 288);
  instance_connect(fader.instance, FADER_CONTROL, NULL);
  fader_run(&fader, BLOCK);
  ck_assert_double_eq_tol(fader_db(&fader, BLOCK - 1), -12.0, 1e-4);

  instance_connect(fader.instance, FADER_CONTROL, fader.events);
  fader_run(&fader, 1);
  ck_assert_double_eq(fader.view->values[FADER_GAIN], -24.0);
  fader_close(&fader);
}
END_TEST

START_TEST(ports_glide_in_a_host_that_maps_no_uris)
{
  Fader fader = fader_new(JUCE_LIKE_URI, NULL);
  LilvWorld* const world = fixture_load_world();
  LilvInstance* const twin =
    lilv_plugin_instantiate(host_lookup(world, TWIN(JUCE_LIKE_URI)), RATE, NULL);
  ck_assert_ptr_nonnull(twin);
  for (uint32_t i = 0; i < FADER_N_PORTS; ++i) {
    void* const buffer = fader.instance->buffers[i];
    lilv_instance_connect_port(twin, i, buffer ? buffer : &fader.controls[i]);
  }
  lilv_instance_connect_port(twin, FADER_SLICE, &(float){8.0F});
  lilv_instance_activate(twin);
  lilv_instance_run(twin, BLOCK);

  fader.controls[FADER_TRIM] = 0.0F;
  fader_set(&fader, 0, FADER_GAIN, -24.0F);
  lilv_instance_run(twin, BLOCK);
  ck_assert_double_eq_tol(fader.left[287], 0.5, 1e-6);
  lilv_instance_deactivate(twin);
  lilv_instance_free(twin);
  lilv_world_free(world);
  fader_close(&fader);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, a_step_is_on_time_wherever_it_is_stamped, 0,
                      COUNT(uris) * COUNT(stamps));
  tcase_add_loop_test(tests, a_lane_loses_its_zipper_in_an_export_and_live, 0, COUNT(lanes));
  tcase_add_loop_test(tests, the_subject_may_be_the_twin_or_the_original_and_no_other, 0, 3);
  tcase_add_test(tests, a_parameter_that_another_bundle_describes_glides_too);
  tcase_add_loop_test(tests, everything_else_passes_in_order_and_on_its_frame, 0, 4);
  tcase_add_test(tests, what_cannot_glide_is_not_a_block_late_where_times_are_ignored);
  tcase_add_loop_test(tests, the_transport_runs_on_through_slices_and_over_a_bar_line, 0,
                      COUNT(positions));
  tcase_add_loop_test(tests, at_rest_it_is_one_run_and_bit_identical, 0, 2 * COUNT(uris));
  tcase_add_test(tests, every_parameter_can_move_in_a_full_buffer);
  tcase_add_loop_test(tests, a_tiny_output_loses_no_goal, 0, 16);
  tcase_add_loop_test(tests, more_events_than_the_host_declared_all_arrive, 0, 2);
  tcase_add_test(tests, a_malformed_message_sets_nothing);
  tcase_add_loop_test(tests, a_goal_outside_its_block_is_not_lost, 0, 5);
  tcase_add_test(tests, a_glide_survives_ports_that_are_not_connected);
  tcase_add_test(tests, ports_glide_in_a_host_that_maps_no_uris);
}
