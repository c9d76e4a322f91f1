// SPDX-License-Identifier: ISC

// Look-ahead at 48 kHz, where the default time is 2400 frames and the most latency 12000.

#include "closed_form.h"
#include "random.h"
#include "rig.h"
#include "suite.h"

#include <math.h>
#include <string.h>

enum {
  N = 48000,
  POINT = 15000, ///< Where a step is automated
};

typedef struct {
  size_t frame;
  const char* symbol;
  float value;
} Change;

static float audio[N];

static Rig*
fader(float mode)
{
  Rig* const rig = rig_new("urn:dezip:gain", 48000.0, NULL);
  *rig_control(rig, "lookahead") = 1.0F;
  *rig_control(rig, "mode") = mode;
  return rig;
}

static void
fill_with_ones(void)
{
  for (int i = 0; i < N; ++i) {
    audio[i] = 1.0F;
  }
}

/// Runs `audio` in place, in blocks that end at each change, and returns the latency at the end.
static int
play(Rig* rig, const Change* changes, int n_changes, uint32_t block)
{
  int next = 0;
  for (uint32_t frame = 0, n = 0; frame < N; frame += n) {
    for (; next < n_changes && changes[next].frame == frame; ++next) {
      *rig_control(rig, changes[next].symbol) = changes[next].value;
    }
    n = (uint32_t)fmin((next < n_changes ? (uint32_t)changes[next].frame : N) - frame, block);
    rig_connect(rig, "in", &audio[frame]);
    rig_connect(rig, "out", &audio[frame]);
    rig_run(rig, n);
  }

  const int latency = (int)*rig_control(rig, "latency");
  rig_free(rig);
  return latency;
}

/// Returns the first frame from `start` on that is on the other side of `level`.
static int
crossing(int start, double level)
{
  int frame = start;
  while (frame < N && (audio[frame] < level) == (audio[start] < level)) {
    ++frame;
  }
  return frame;
}

#define EXPECT_NEAR(frame, expected) ck_assert_double_eq_tol(frame, expected, 1.5)

static double
half_time(DezipMode mode)
{
  double u = 0.0;
  while (closed_form(mode, u) < 0.5) {
    u += 1e-5;
  }
  return u;
}

START_TEST(the_middle_of_a_step_falls_on_its_point_in_every_mode)
{
  const DezipMode mode = (DezipMode)(_i % 11);
  const bool in_decibels = _i >= 11;
  Rig* const rig = fader((float)mode);
  *rig_control(rig, "decibels") = in_decibels;

  fill_with_ones();
  const Change changes[] = {{POINT, "gain", -6.0F}, {2UL * POINT, "gain", 0.0F}};
  const int latency = play(rig, changes, 2, 1000);
  const double middle = in_decibels ? pow(10.0, -0.15) : (1.0 + pow(10.0, -0.3)) / 2.0;
  EXPECT_NEAR(crossing(latency, middle) - latency, POINT);
  EXPECT_NEAR(crossing(POINT + latency + 9, middle) - latency, 2 * POINT);

  // Slew's slowest move, from silence to +24 dB, needs more than there is.
  EXPECT_NEAR(latency,
              mode == DEZIP_SLEW ? 12000.0 : 48000.0 * step_time(mode, 0.05) * half_time(mode));
}
END_TEST

START_TEST(a_fast_move_waits_and_a_slow_one_sets_the_latency)
{
  Rig* const rig = fader(DEZIP_SMOOTHSTEP);
  *rig_control(rig, "split") = 1.0F;
  *rig_control(rig, _i ? "time" : "fall_time") = 300.0F;

  fill_with_ones();
  const Change changes[] = {{POINT, "mute", 1.0F}, {2UL * POINT, "mute", 0.0F}};
  ck_assert_int_eq(play(rig, changes, 2, 1000), 7200);
  EXPECT_NEAR(crossing(7200, 0.5) - 7200, POINT);
  EXPECT_NEAR(crossing(POINT + 7209, 0.5) - 7200, 2 * POINT);
}
END_TEST

START_TEST(steps_that_the_range_slows_are_on_time_too)
{
  Rig* const rig = fader((float)_i);
  *rig_control(rig, "decibels") = 1.0F;
  *rig_control(rig, "range") = 30.0F;

  fill_with_ones();
  const Change changes[] = {{POINT, "gain", -80.0F}, {2UL * POINT, "gain", -70.0F}};
  const int latency = play(rig, changes, 2, 1000);
  EXPECT_NEAR(crossing(latency, 1e-2) - latency, POINT);
  EXPECT_NEAR(crossing(2 * POINT + latency - 2400, pow(10.0, -3.75)) - latency, 2 * POINT);
}
END_TEST

START_TEST(a_move_too_slow_for_the_delay_is_late_by_the_rest)
{
  Rig* const rig = fader(DEZIP_LINEAR);
  *rig_control(rig, "time") = 600.0F;
  fill_with_ones();
  ck_assert_int_eq(play(rig, &(Change){POINT, "mute", 1.0F}, 1, 1000), 12000);
  EXPECT_NEAR(crossing(12000, 0.5) - 12000, POINT + 2400);
}
END_TEST

START_TEST(a_short_dip_survives_a_slow_recovery)
{
  Rig* const rig = fader(DEZIP_SMOOTHSTEP);
  *rig_control(rig, "split") = 1.0F;
  *rig_control(rig, "fall_time") = 5.0F;
  *rig_control(rig, "time") = 300.0F;

  fill_with_ones();
  const Change changes[] = {{POINT, "mute", 1.0F}, {POINT + 480, "mute", 0.0F}};
  const int latency = play(rig, changes, 2, 1000);
  EXPECT_NEAR(crossing(latency, 0.5) - latency, POINT);
  ck_assert_float_eq(audio[latency + POINT + 119], 0.0F);
  ck_assert_float_eq(audio[N - 1], 1.0F);
}
END_TEST

START_TEST(bypass_keeps_the_delay_and_is_on_time)
{
  Rig* const rig = fader(DEZIP_SMOOTHSTEP);
  *rig_control(rig, "mute") = 1.0F;
  for (int i = 0; i < N; ++i) {
    audio[i] = 1.0F + (float)(i % 7) * 0x1p-20F;
  }

  const Change changes[] = {{POINT, "enabled", 0.0F}, {2UL * POINT, "enabled", 1.0F}};
  ck_assert_int_eq(play(rig, changes, 2, 1000), 1200);
  EXPECT_NEAR(crossing(0, 0.5) - 1200, POINT);
  EXPECT_NEAR(crossing(POINT + 1209, 0.5) - 1200, 2 * POINT);
  for (int i = POINT + 120; i < 2 * POINT - 120; ++i) {
    EXPECT(audio[i + 1200] == 1.0F + (float)(i % 7) * 0x1p-20F, "frame %d is changed", i);
  }
}
END_TEST

static float
tone(int frame)
{
  return (float)sin(2.0 * TEST_PI * 110.0 * frame / 48000.0);
}

/// A crossfade of 960 frames between opposite samples adds at most 2 × 1.5 / 960 to the slope.
START_TEST(no_change_of_latency_clicks_or_leaves_a_gap)
{
  const Change changes[] = {
    {0, "lookahead", 0.0F},     {1001, "lookahead", 1.0F},  {5003, "time", 400.0F},
    {5100, "time", 333.0F},     {14000, "time", 1.0F},      {14200, "mode", 7.0F},
    {14300, "time", 71.0F},     {20000, "lookahead", 0.0F}, {20100, "lookahead", 1.0F},
    {25000, "lookahead", 0.0F}, {30000, "lookahead", 1.0F}, {40000, "lookahead", 0.0F},
  };
  for (int i = 0; i < N; ++i) {
    audio[i] = 2.0F + tone(i);
  }

  ck_assert_int_eq(play(fader(0.0F), changes, COUNT(changes), 300), 0);
  for (int i = 1; i < N; ++i) {
    const double most = 2.0 * TEST_PI * 110.0 / 48000.0 + 3.0 / 960.0;
    EXPECT(fabsf(audio[i] - audio[i - 1]) <= most && audio[i] > 0.999F, "a click at %d", i);
  }
  for (int i = 1001 + 1200 + 960; i < 5003; ++i) {
    EXPECT(audio[i] == 2.0F + tone(i - 1200) && audio[i + 40000] == 2.0F + tone(i + 40000), "%d",
           i);
  }
}
END_TEST

START_TEST(law_1_the_output_is_the_same_in_any_blocks)
{
  static const char* const symbols[] = {"gain", "gain",    "gain",      "gain",     "mute",
                                        "time", "enabled", "lookahead", "decibels", "split"};
  static float first[N];
  Change changes[200];
  Random random = {(uint64_t)_i + 1};
  for (uint32_t i = 0, frame = 0; i < COUNT(changes); ++i, frame += random_below(&random, 400)) {
    const uint32_t which = random_below(&random, COUNT(symbols));
    const double value = which == 5 ? random_between(&random, 0.0, 90.0)
                                    : random_between(&random, which < 4 ? -30.0 : -3.0, 9.0);
    changes[i] = (Change){frame, symbols[which], (float)value};
  }

  const uint32_t blocks[] = {N, 1, 37};
  for (int b = 0; b < COUNT(blocks); ++b) {
    for (int i = 0; i < N; ++i) {
      audio[i] = (float)(i % 101);
    }
    play(fader((float)_i), changes, COUNT(changes), blocks[b]);
    ck_assert_mem_eq(b ? first : memcpy(first, audio, sizeof(audio)), audio, sizeof(audio));
  }
}
END_TEST

/// In slew a small step needs no lead, so every goal waits for the whole latency.
START_TEST(a_goal_on_every_frame_is_never_lost)
{
  static Change changes[N];
  for (uint32_t i = 0; i < N; ++i) {
    changes[i] = (Change){i, "gain", -(float)i / 4000.0F};
  }

  fill_with_ones();
  ck_assert_int_eq(play(fader(DEZIP_SLEW), changes, N, 1), 12000);
  for (int i = 12000; i < N; ++i) {
    EXPECT(fabs(audio[i] - pow(10.0, -(i - 12000) / 80000.0)) < 1e-6, "off at %d", i);
  }
}
END_TEST

START_TEST(crossed_stereo_channels_are_each_delayed)
{
  static float other[N];
  Rig* const rig = rig_new("urn:dezip:gain-stereo", 48000.0, NULL);
  *rig_control(rig, "lookahead") = 1.0F;
  rig_connect(rig, "in_l", audio);
  rig_connect(rig, "in_r", _i ? other : NULL);
  rig_connect(rig, "out_l", other);
  rig_connect(rig, "out_r", audio);

  // The second round shows that activating again forgets the first.
  for (int round = 0; round < 2; ++round) {
    for (int i = 0; i < N; ++i) {
      audio[i] = (float)i;
      other[i] = -(float)i;
    }
    rig_run(rig, N);
    for (int i = 0; i < N; ++i) {
      const float expected = (float)fmax(i - 288, 0.0); // A trace is 6 ms late
      EXPECT(other[i] == expected && audio[i] == (_i ? -expected : 0.0F), "off at %d", i);
    }
    lilv_instance_deactivate(rig->instance);
    lilv_instance_activate(rig->instance);
  }
  rig_free(rig);
}
END_TEST

START_TEST(a_run_of_no_frames_gives_the_latency_at_any_rate)
{
  static const double rates[] = {8000.0, 44100.0, 768000.0};
  Rig* const rig = rig_new("urn:dezip:gain-stereo", rates[_i], NULL);
  *rig_control(rig, "latency") = -1.0F;
  rig_run(rig, 0);
  ck_assert_float_eq(*rig_control(rig, "latency"), 0.0F);

  *rig_control(rig, "lookahead") = 1.0F;
  *rig_control(rig, "mode") = DEZIP_SMOOTHSTEP;
  *rig_control(rig, "time") = 60000.0F;
  rig_run(rig, 0);
  ck_assert_float_eq(*rig_control(rig, "latency"), (float)rates[_i] / 4.0F);

  *rig_control(rig, "time") = 0.0F;
  rig_run(rig, 0);
  ck_assert_float_eq(*rig_control(rig, "latency"), 0.0F);
  rig_free(rig);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, the_middle_of_a_step_falls_on_its_point_in_every_mode, 0, 22);
  tcase_add_loop_test(tests, a_fast_move_waits_and_a_slow_one_sets_the_latency, 0, 2);
  tcase_add_loop_test(tests, steps_that_the_range_slows_are_on_time_too, 0, 7);
  tcase_add_test(tests, a_move_too_slow_for_the_delay_is_late_by_the_rest);
  tcase_add_test(tests, a_short_dip_survives_a_slow_recovery);
  tcase_add_test(tests, bypass_keeps_the_delay_and_is_on_time);
  tcase_add_test(tests, no_change_of_latency_clicks_or_leaves_a_gap);
  tcase_add_loop_test(tests, law_1_the_output_is_the_same_in_any_blocks, 0, 11);
  tcase_add_test(tests, a_goal_on_every_frame_is_never_lost);
  tcase_add_loop_test(tests, crossed_stereo_channels_are_each_delayed, 0, 2);
  tcase_add_loop_test(tests, a_run_of_no_frames_gives_the_latency_at_any_rate, 0, 3);
}
