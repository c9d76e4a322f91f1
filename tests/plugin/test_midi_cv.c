// SPDX-License-Identifier: ISC

// urn:dezip:midi-cv: which messages it follows, and what it makes of them.

#include "dezip.h"
#include "random.h"
#include "rig.h"
#include "suite.h"

#include <lv2/atom/util.h>
#include <lv2/midi/midi.h>

#include <math.h>
#include <string.h>

enum {
  N = 96000,
  SETTLED = 1000, ///< Frames after which a step is over
  SEQUENCE_TYPE = 1,
  MIDI_TYPE,
  OTHER_TYPE,
};

typedef struct {
  uint32_t frame;
  uint8_t bytes[3];
} Message;

static float out[N];

static LV2_URID
map_uri(LV2_URID_Map_Handle handle, const char* uri)
{
  (void)handle;
  if (!strcmp(uri, LV2_ATOM__Sequence)) {
    return SEQUENCE_TYPE;
  }
  return strcmp(uri, LV2_MIDI__MidiEvent) ? OTHER_TYPE : MIDI_TYPE;
}

static Rig*
open_plugin(float message)
{
  const LV2_Feature map = {LV2_URID__map, &(LV2_URID_Map){NULL, map_uri}};
  Rig* const rig = rig_new("urn:dezip:midi-cv", 48000.0, (const LV2_Feature*[]){&map, NULL});
  *rig_control(rig, "message") = message;
  return rig;
}

/// Plays `n_frames` into `out`, and returns the last, which the control output must have too.
static float
play(Rig* rig, const Message* messages, int n_messages, uint32_t n_frames, uint32_t block)
{
  static uint64_t buffer[4096];
  LV2_Atom_Sequence* const sequence = (LV2_Atom_Sequence*)buffer;
  rig_connect(rig, "midi_in", sequence);

  const Message* next = messages;
  for (uint32_t done = 0, n = 0; done < n_frames; done += n) {
    n = n_frames - done < block ? n_frames - done : block;
    sequence->atom = (LV2_Atom){sizeof(sequence->body), SEQUENCE_TYPE};
    for (; next - messages < n_messages && next->frame < done + n; ++next) {
      struct {
        LV2_Atom_Event head;
        uint8_t bytes[8];
      } event = {{{next->frame - done}, {next->bytes[0] / 16 == 0xD ? 2 : 3, MIDI_TYPE}}, {0}};
      memcpy(event.bytes, next->bytes, sizeof(next->bytes));
      lv2_atom_sequence_append_event(sequence, sizeof(buffer) - 16, &event.head);
    }
    rig_connect(rig, "out", out + done);
    rig_run(rig, n);
  }

  const float last = out[n_frames - 1];
  ck_assert_float_eq_tol(*rig_control(rig, "value"), last, 1e-6F * (1.0F + fabsf(last)));
  return last;
}

/// Sends one message after a pause, and returns where the output rests.
static float
send(Rig* rig, uint8_t status, uint8_t first, uint8_t second)
{
  return play(rig, &(Message){8000, {status, first, second}}, 1, 8000 + SETTLED, 512);
}

static void
check_ramp(double start, double per_frame, uint32_t first, uint32_t end)
{
  for (uint32_t i = first; i < end; ++i) {
    const double ideal = start + per_frame * (i + 1.0);
    EXPECT(fabs((double)out[i] - ideal) < 1e-6, "frame %u is %.9g, not %.9g", i, (double)out[i],
           ideal);
  }
}

START_TEST(a_knob_that_steps_every_100_ms_gives_a_ramp)
{
  Message knob[19];
  for (int i = 0; i < COUNT(knob); ++i) {
    knob[i] = (Message){4800U * (uint32_t)(i + 1), {0xB3, 1, (uint8_t)(i + 1)}};
  }
  Rig* const rig = open_plugin(0.0F);
  play(rig, knob, COUNT(knob), N, 1024);

  // It is one step and 6 ms behind.
  const double per_frame = 1.0 / 127.0 / 4800.0;
  check_ramp(-(4800 + 288) * per_frame, per_frame, 9600 + 576, N);
  rig_free(rig);
}
END_TEST

/// The halves come in either order, on one frame or 1 ms apart, and cross many multiples of 128.
START_TEST(the_halves_of_14_bits_count_as_one_value)
{
  const bool lsb_first = _i % 2;
  const uint32_t apart = _i / 2 ? 48 : 0;
  Message knob[2 * 40];
  for (int i = 0; i < COUNT(knob) / 2; ++i) {
    const int value = 16000 - 50 * i;
    Message* const pair = knob + 2 * (size_t)i;
    pair[lsb_first] = (Message){0, {0xB0, 1, (uint8_t)(value / 128)}};
    pair[!lsb_first] = (Message){0, {0xB0, 33, (uint8_t)(value % 128)}};
    pair[1].frame = 2400U * (uint32_t)i + 100;
    pair[0].frame = pair[1].frame - apart;
  }
  Rig* const rig = open_plugin(1.0F);
  play(rig, knob, COUNT(knob), N, 64);

  const double per_frame = -50.0 / 16383.0 / 2400.0;
  check_ramp(16000.0 / 16383.0 - (100 + 2400 + 288) * per_frame, per_frame, 4800, N);
  rig_free(rig);
}
END_TEST

START_TEST(a_half_that_comes_alone_counts_too)
{
  Rig* const rig = open_plugin(1.0F);
  ck_assert_float_eq(send(rig, 0xB0, 1, 64), 8192.0F / 16383.0F);
  ck_assert_float_eq(send(rig, 0xB0, 33, 5), 8197.0F / 16383.0F);
  ck_assert_float_eq(send(rig, 0xB0, 1, 2), 256.0F / 16383.0F);

  *rig_control(rig, "controller") = 74.0F;
  ck_assert_float_eq(send(rig, 0xB0, 74, 127), 1.0F);
  rig_free(rig);
}
END_TEST

START_TEST(it_follows_only_what_is_chosen)
{
  Rig* const rig = open_plugin(0.0F);
  *rig_control(rig, "channel") = 3.0F;
  *rig_control(rig, "controller") = 74.0F;
  ck_assert_float_eq(send(rig, 0xB2, 74, 127), 1.0F);

  const uint8_t others[][3] = {{0xB1, 74, 0},   {0xB2, 75, 0}, {0x92, 74, 0}, {0xA2, 74, 0},
                               {0xE2, 74, 0},   {0xD2, 74, 0}, {0xF2, 74, 0}, {0x02, 74, 0},
                               {0xB2, 74, 200}, {0xB2, 121, 0}};
  for (int i = 0; i < COUNT(others); ++i) {
    ck_assert_float_eq(send(rig, others[i][0], others[i][1], others[i][2]), 1.0F);
  }

  *rig_control(rig, "message") = 3.0F;
  ck_assert_float_eq(send(rig, 0xB2, 74, 0), 1.0F);
  ck_assert_float_eq(send(rig, 0xD2, 32, 0), 32.0F / 127.0F);
  ck_assert_float_eq(send(rig, 0xB2, 121, 0), 0.0F);
  rig_free(rig);
}
END_TEST

START_TEST(bend_starts_at_its_centre_and_reaches_both_ends)
{
  Rig* const rig = open_plugin(2.0F);
  *rig_control(rig, "minimum") = -2.0F;
  *rig_control(rig, "maximum") = 2.0F;
  ck_assert_float_eq(play(rig, NULL, 0, 1, 1), 0.0F);
  ck_assert_float_eq(send(rig, 0xE5, 127, 127), 2.0F);
  ck_assert_float_eq(send(rig, 0xE5, 0, 64), 0.0F);
  ck_assert_float_eq(send(rig, 0xE5, 0, 0), -2.0F);
  ck_assert_float_eq(send(rig, 0xB5, 121, 0), 0.0F);
  rig_free(rig);
}
END_TEST

START_TEST(the_travel_is_even_on_its_scale_either_way_round)
{
  Rig* const rig = open_plugin(2.0F);
  *rig_control(rig, "mode") = (float)_i;
  *rig_control(rig, "time") = 5.0F;
  *rig_control(rig, "scale") = DEZIP_SCALE_LOGARITHMIC;
  *rig_control(rig, "minimum") = 1600.0F;
  *rig_control(rig, "maximum") = 100.0F;
  ck_assert_float_eq(play(rig, NULL, 0, 1, 1), 400.0F);

  for (int end = 0; end < 2; ++end) {
    ck_assert_float_eq(send(rig, 0xE0, 0, 0), 1600.0F);
    ck_assert_float_eq(send(rig, 0xE0, 127, 127), 100.0F);
    for (int i = 0; i < 8000 + SETTLED; ++i) {
      EXPECT(out[i] >= 100.0F && out[i] <= 1600.0F, "frame %d is %g", i, (double)out[i]);
    }
  }
  rig_free(rig);
}
END_TEST

START_TEST(moving_an_end_of_the_travel_is_smooth)
{
  Rig* const rig = open_plugin(0.0F);
  send(rig, 0xB0, 1, 127);
  *rig_control(rig, "maximum") = 0.5F;
  ck_assert_float_eq(play(rig, NULL, 0, SETTLED, 512), 0.5F);
  ck_assert_float_eq_tol(out[287], 0.75F, 1e-6F);
  rig_free(rig);
}
END_TEST

START_TEST(blocks_change_no_bit)
{
  static float whole[N];
  Message messages[400];
  Random random = {(uint64_t)_i};
  for (int i = 0; i < COUNT(messages); ++i) {
    messages[i] =
      (Message){(i ? messages[i - 1].frame : 0) + random_below(&random, 400),
                {0xB0, random_below(&random, 2) ? 1 : 33, (uint8_t)random_below(&random, 128)}};
  }

  for (int pass = 0; pass < 2; ++pass) {
    memcpy(whole, out, sizeof(out));
    Rig* const rig = open_plugin(1.0F);
    *rig_control(rig, "mode") = (float)_i;
    play(rig, messages, COUNT(messages), N, pass ? 7 : 8192);
    rig_free(rig);
  }
  ck_assert(!memcmp((void*)whole, (void*)out, sizeof(out)));
}
END_TEST

START_TEST(bypass_and_reset_pass_the_steps_on)
{
  Rig* const rig = open_plugin(0.0F);
  *rig_control(rig, _i ? "reset" : "enabled") = (float)_i;
  send(rig, 0xB0, 1, 127);
  ck_assert(out[7999] == 0.0F && out[8000] == 1.0F);
  rig_free(rig);
}
END_TEST

START_TEST(any_port_may_be_null)
{
  Rig* const rig = open_plugin(0.0F);
  for (uint32_t i = 0; i < 20; ++i) {
    lilv_instance_connect_port(rig->instance, i, NULL);
  }
  rig_run(rig, 0);
  rig_run(rig, 64);

  // The defaults in C are those of the Turtle.
  rig_connect(rig, "value", rig_control(rig, "value"));
  ck_assert_float_eq(send(rig, 0xB9, 1, 127), 1.0F);
  ck_assert_float_eq_tol(out[8000 + 287], 0.5F, 1e-6F);
  rig_free(rig);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, a_knob_that_steps_every_100_ms_gives_a_ramp);
  tcase_add_loop_test(tests, the_halves_of_14_bits_count_as_one_value, 0, 4);
  tcase_add_test(tests, a_half_that_comes_alone_counts_too);
  tcase_add_test(tests, it_follows_only_what_is_chosen);
  tcase_add_test(tests, bend_starts_at_its_centre_and_reaches_both_ends);
  tcase_add_loop_test(tests, the_travel_is_even_on_its_scale_either_way_round, 0, DEZIP_TRACE + 1);
  tcase_add_test(tests, moving_an_end_of_the_travel_is_smooth);
  tcase_add_loop_test(tests, blocks_change_no_bit, 0, DEZIP_TRACE + 1);
  tcase_add_loop_test(tests, bypass_and_reset_pass_the_steps_on, 0, 2);
  tcase_add_test(tests, any_port_may_be_null);
}
