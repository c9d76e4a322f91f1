// SPDX-License-Identifier: ISC

// Atom sequences through slices. The probe echoes its input, so the output must equal it.

#include "fixture_host.h"
#include "random.h"
#include "suite.h"

#include <lv2/atom/util.h>

#include <stdlib.h>
#include <string.h>

enum {
  BLOCK = 1024,
  SOME_TYPE = 1000,
  EVENT_SIZE = 24, ///< With a body of up to 8 bytes
};

/// Buffers are as large as they claim to be and no larger, so that ASan sees an overrun.
typedef struct {
  Instance* probe;
  LV2_Atom_Sequence* in;
  LV2_Atom_Sequence* out;
  uint32_t capacity;
} Echo;

static Echo
echo_open(uint32_t in_capacity, uint32_t out_capacity)
{
  const Echo echo = {fixture_open_moving(), calloc(sizeof(LV2_Atom) + in_capacity, 1),
                     calloc(sizeof(LV2_Atom) + out_capacity, 1), out_capacity};
  ck_assert(echo.in && echo.out);
  echo.in->atom = (LV2_Atom){sizeof(LV2_Atom_Sequence_Body), echo.probe->sequence_type};
  lilv_instance_connect_port(echo.probe->lilv, PROBE_EVENTS_IN, echo.in);
  lilv_instance_connect_port(echo.probe->lilv, PROBE_EVENTS_OUT, echo.out);
  return echo;
}

static void
echo_close(const Echo* echo)
{
  fixture_close(echo->probe);
  free(echo->out);
  free(echo->in);
}

/// Runs a block, and returns how many runs the original made of it.
static int
echo_run(const Echo* echo, uint32_t n_frames)
{
  const float before = echo->probe->controls[PROBE_N_RUNS];
  echo->out->atom = (LV2_Atom){echo->capacity, echo->probe->chunk_type};
  instance_run(echo->probe, n_frames);
  return (int)(echo->probe->controls[PROBE_N_RUNS] - before);
}

static void
check_echoed(const Echo* echo)
{
  ck_assert_uint_eq(echo->out->atom.size, echo->in->atom.size);
  ck_assert(!memcmp(echo->out, echo->in, lv2_atom_total_size(&echo->in->atom)));
}

/// Appends `count` numbered events, spread evenly over BLOCK frames.
static void
append_numbered(LV2_Atom_Sequence* sequence, int count)
{
  for (int i = 0; i < count; ++i) {
    fixture_append(sequence, (int64_t)i * BLOCK / count, (LV2_Atom){sizeof(i), SOME_TYPE}, &i);
  }
}

START_TEST(events_keep_their_frames_order_and_bytes)
{
  const Echo echo = echo_open(16384, 32768);
  Random random = {(uint64_t)_i};
  echo.probe->controls[PORT_SLICE] = (float)_i;

  for (int block = 0; block < 200; ++block) {
    const uint32_t n_frames = 1 + random_below(&random, 200);
    lv2_atom_sequence_clear(echo.in);
    for (uint32_t frame = random_below(&random, 9); frame < n_frames && echo.in->atom.size < 16000;
         frame += random_below(&random, 3) * random_below(&random, 12)) {
      const double body[5] = {block, frame, random_between(&random, 0, 1), 1, 2};
      fixture_append(echo.in, frame, (LV2_Atom){random_below(&random, 41), SOME_TYPE + frame},
                     body);
    }

    ck_assert_int_ge(echo_run(&echo, n_frames), (int)n_frames / _i);
    check_echoed(&echo);
  }
  ck_assert_float_eq(echo.probe->controls[PROBE_N_STRAYS], 0.0F);
  echo_close(&echo);
}
END_TEST

START_TEST(late_events_go_to_the_last_slice)
{
  const Echo echo = echo_open(1024, 1024);
  fixture_append(echo.in, BLOCK, (LV2_Atom){1, SOME_TYPE}, "a");
  fixture_append(echo.in, INT64_MAX, (LV2_Atom){1, SOME_TYPE}, "b");
  ck_assert_int_eq(echo_run(&echo, BLOCK), BLOCK / 8);
  check_echoed(&echo);
  echo_close(&echo);
}
END_TEST

START_TEST(output_that_strays_from_its_slice_stays_in_order)
{
  static const struct {
    int64_t frame, delay, expected;
  } events[] = {{3, 100, 7}, {9, 2, 11}, {20, -100, 16}, {24, INT64_MAX, 31}, {40, 0, 40}};

  const Echo echo = echo_open(1024, 1024);
  const LV2_Atom atom = {sizeof(int64_t), features_map(&echo.probe->features, LV2_ATOM__Long)};
  for (int i = 0; i < COUNT(events); ++i) {
    fixture_append(echo.in, events[i].frame, atom, &events[i].delay);
  }
  echo_run(&echo, BLOCK);

  lv2_atom_sequence_clear(echo.in);
  for (int i = 0; i < COUNT(events); ++i) {
    fixture_append(echo.in, events[i].expected, atom, &events[i].delay);
  }
  check_echoed(&echo);
  echo_close(&echo);
}
END_TEST

START_TEST(an_event_that_overruns_its_sequence_is_dropped)
{
  const Echo echo = echo_open(8 + 3 * EVENT_SIZE, 1024);
  append_numbered(echo.in, 3);
  ((LV2_Atom_Event*)(void*)((char*)(echo.in + 1) + 2 * (size_t)EVENT_SIZE))->body.size = UINT32_MAX;
  echo_run(&echo, BLOCK);
  echo.in->atom.size -= EVENT_SIZE;
  check_echoed(&echo);
  echo_close(&echo);
}
END_TEST

START_TEST(a_short_output_holds_as_much_as_without_slices)
{
  const Echo echo = echo_open(8 + 20 * EVENT_SIZE, 8);
  for (uint32_t capacity = 8; capacity < 8 + 21 * EVENT_SIZE; ++capacity) {
    const Echo trial = {echo.probe, echo.in, malloc(sizeof(LV2_Atom) + capacity), capacity};
    const uint32_t n_fitting = (capacity - 8) / EVENT_SIZE;
    lilv_instance_connect_port(echo.probe->lilv, PROBE_EVENTS_OUT, trial.out);
    lv2_atom_sequence_clear(echo.in);
    append_numbered(echo.in, 20);

    echo.probe->controls[PORT_SLICE] = (float)(_i ? 512 : 8);
    echo_run(&trial, BLOCK);
    echo.in->atom.size = 8 + n_fitting * EVENT_SIZE;
    check_echoed(&trial);
    free(trial.out);
  }
  echo_close(&echo);
}
END_TEST

START_TEST(an_output_with_no_room_for_events_does_not_stop_the_slices)
{
  const Echo echo = echo_open(1024, (uint32_t)_i);
  append_numbered(echo.in, 20);
  ck_assert_int_eq(echo_run(&echo, BLOCK), BLOCK / 8);
  ck_assert_uint_le(echo.out->atom.size, 8);
  echo_close(&echo);
}
END_TEST

START_TEST(a_huge_input_is_run_whole)
{
  const Echo echo = echo_open(8 + 5000 * EVENT_SIZE, 1U << 20U);
  append_numbered(echo.in, 5000);
  echo.probe->controls[PORT_MODE] = 2.0F;
  echo.probe->controls[PORT_TIME] = 1000.0F * 3 * BLOCK / RATE;
  ck_assert_int_eq(echo_run(&echo, BLOCK), 1);
  check_echoed(&echo);

  // The control keeps its pace: a third of the way from 0.25 to 1 in each block.
  ck_assert_double_eq_tol(fixture_signal(echo.probe, PROBE_TRACE)[0], 0.5, 1e-6);
  lv2_atom_sequence_clear(echo.in);
  ck_assert_int_eq(echo_run(&echo, BLOCK), BLOCK / 8);
  ck_assert_double_eq_tol(fixture_signal(echo.probe, PROBE_TRACE)[BLOCK - 1], 0.75, 1e-6);
  echo_close(&echo);
}
END_TEST

START_TEST(a_message_in_every_run_crowds_out_no_event)
{
  const Echo echo = echo_open(4096, 8192);
  echo.probe->controls[PROBE_CHATTY] = 1.0F;
  append_numbered(echo.in, 100);
  const int n_runs = echo_run(&echo, BLOCK);

  int n_messages = 0;
  int n_events = 0;
  int64_t frame = 0;
  LV2_ATOM_SEQUENCE_FOREACH(echo.out, event)
  {
    ck_assert_int_ge(event->time.frames, frame);
    frame = event->time.frames;
    if (event->body.type == SOME_TYPE) {
      ck_assert_int_eq(frame, n_events * BLOCK / 100);
      ck_assert_int_eq(*(const int*)(event + 1), n_events);
      ++n_events;
    } else {
      ck_assert_int_eq(frame, 8 * (int64_t)n_messages);
      ++n_messages;
    }
  }
  ck_assert_int_eq(n_events, 100);
  ck_assert_int_eq(n_messages, n_runs);
  ck_assert_int_gt(n_runs, 20);
  echo_close(&echo);
}
END_TEST

START_TEST(a_response_adds_to_the_output_after_the_run)
{
  const Echo echo = echo_open(1024, 1024);
  const LV2_Atom number = {sizeof(int32_t), features_map(&echo.probe->features, LV2_ATOM__Int)};
  append_numbered(echo.in, _i);
  const uint32_t echoed_size = echo.in->atom.size;
  fixture_append(echo.in, 1000, number, &(int32_t){5});
  fixture_append(echo.in, 1010, number, &(int32_t){6});
  ck_assert_int_eq(echo_run(&echo, BLOCK), BLOCK / 8);

  echo.in->atom.size = echoed_size;
  fixture_append(echo.in, BLOCK - 1, number, &(int32_t){25});
  fixture_append(echo.in, BLOCK - 1, number, &(int32_t){36});
  check_echoed(&echo);
  echo_close(&echo);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, events_keep_their_frames_order_and_bytes, 1, 10);
  tcase_add_test(tests, late_events_go_to_the_last_slice);
  tcase_add_test(tests, output_that_strays_from_its_slice_stays_in_order);
  tcase_add_test(tests, an_event_that_overruns_its_sequence_is_dropped);
  tcase_add_loop_test(tests, a_short_output_holds_as_much_as_without_slices, 0, 2);
  tcase_add_loop_test(tests, an_output_with_no_room_for_events_does_not_stop_the_slices, 0,
                      8 + EVENT_SIZE);
  tcase_add_test(tests, a_huge_input_is_run_whole);
  tcase_add_test(tests, a_message_in_every_run_crowds_out_no_event);
  tcase_add_loop_test(tests, a_response_adds_to_the_output_after_the_run, 0, 4);
}
