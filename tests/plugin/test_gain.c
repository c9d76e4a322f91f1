// SPDX-License-Identifier: ISC

// What the gain plugins do to audio. tests/core/laws holds them to the laws.

#include "dezip.h"
#include "measure/zipper.h"
#include "random.h"
#include "rig.h"
#include "suite.h"

#include <lv2/buf-size/buf-size.h>
#include <lv2/options/options.h>

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#ifdef __SSE__
#  include <xmmintrin.h>
#endif

enum {
  N = 4803, ///< More than a move, and no multiple of a vector
};

static float audio[ZIPPER_N_FRAMES];

static Rig*
mono(float gain_db)
{
  Rig* const rig = rig_new("urn:dezip:gain", 48000.0, NULL);
  *rig_control(rig, "mode") = DEZIP_SMOOTHSTEP;
  *rig_control(rig, "gain") = gain_db;
  return rig;
}

static void
run_in_place(Rig* rig, float* samples, uint32_t n_frames)
{
  rig_connect(rig, "in", samples);
  rig_connect(rig, "out", samples);
  rig_run(rig, n_frames);
}

/// Leaves the gain of each frame in `audio`.
static void
trace(Rig* rig, uint32_t n_frames)
{
  for (uint32_t i = 0; i < n_frames; ++i) {
    audio[i] = 1.0F;
  }
  run_in_place(rig, audio, n_frames);
}

/// Fills with any bits at all, NaN, infinity and subnormals among them.
static void
fill_with_bits(float* samples)
{
  Random random = {1};
  for (int i = 0; i < N; ++i) {
    const uint32_t bits = random_below(&random, UINT32_MAX);
    memcpy(&samples[i], &bits, sizeof(bits));
  }
  samples[0] = -0.0F;
  samples[1] = INFINITY;
  samples[2] = FLT_MIN / 2.0F;
}

static double
zipper_of(Rig* rig, uint32_t block)
{
  zipper_tone(audio, ZIPPER_N_FRAMES);
  for (uint32_t i = 0; i < ZIPPER_N_FRAMES; i += block) {
    const uint32_t n_left = ZIPPER_N_FRAMES - i;
    *rig_control(rig, "gain") = (float)zipper_sweep(i, -24.0, 0.0);
    run_in_place(rig, &audio[i], n_left < block ? n_left : block);
  }
  const double figure_db = zipper_measure(audio, ZIPPER_N_FRAMES);
  printf("zipper of urn:dezip:gain, mode %g, blocks of %u: %.1f dB\n", (double)rig->controls[0],
         block, figure_db);
  rig_free(rig);
  return figure_db;
}

START_TEST(zipper_noise_is_100_db_down)
{
  ck_assert_double_le(zipper_of(mono(0.0F), ZIPPER_BLOCK), -100.0);
  ck_assert_double_le(zipper_of(rig_new("urn:dezip:gain", 48000.0, NULL), ZIPPER_BLOCK), -100.0);
}
END_TEST

static LV2_URID
map_uri(LV2_URID_Map_Handle handle, const char* uri)
{
  (void)handle;
  return !strcmp(uri, LV2_BUF_SIZE__nominalBlockLength) ? 1 : strstr(uri, "#Int") ? 2 : 3;
}

/// The host gives its block length at the start, or changes it later.
START_TEST(a_block_that_is_longer_than_the_time_is_still_one_move)
{
  int32_t block = _i ? 64 : 4096;
  LV2_Options_Option options[2] = {{.key = 1, .size = sizeof(block), .type = 2, .value = &block}};
  const LV2_Feature map = {LV2_URID__map, &(LV2_URID_Map){NULL, map_uri}};
  const LV2_Feature given = {LV2_OPTIONS__options, options};
  Rig* const rig = rig_new("urn:dezip:gain", 48000.0, (const LV2_Feature*[]){&map, &given, NULL});
  if (_i) {
    trace(rig, 64);
    block = 4096;
    const LV2_Options_Interface* const interface =
      lilv_instance_get_extension_data(rig->instance, LV2_OPTIONS__interface);
    ck_assert_uint_eq(interface->set(lilv_instance_get_handle(rig->instance), options), 0);
  }
  ck_assert_double_le(zipper_of(rig, 4096), -95.0);
}
END_TEST

/// With the default from the Turtle, and with that from C. The rest at 0 dB counts as a gap.
START_TEST(by_default_a_cut_is_half_done_in_6_ms)
{
  Rig* const rig = rig_new("urn:dezip:gain", 48000.0, NULL);
  if (_i) {
    rig_connect(rig, "mode", NULL);
  }
  const float levels_db[] = {-90.0F, 0.0F, 6.0F};
  double last = 0.0;
  for (int i = 0; i < COUNT(levels_db); ++i) {
    const double level = i ? pow(10.0, (double)levels_db[i] / 20.0) : 0.0;
    *rig_control(rig, "gain") = levels_db[i];
    trace(rig, 576);
    ck_assert_double_eq_tol(audio[287], (last + level) / 2.0, 1e-6);
    ck_assert_float_eq(audio[575], (float)level);
    trace(rig, N);
    last = level;
  }
  rig_free(rig);
}
END_TEST

START_TEST(gain_is_in_decibels_between_silence_and_24)
{
  static const float settings[] = {-1e30F, -90.0F, -89.9F, -20.0F, 6.0F, 24.0F, 25.0F, 1e30F};
  Rig* const rig = mono(0.0F);
  *rig_control(rig, "decibels") = (float)_i;
  for (int i = 0; i < COUNT(settings); ++i) {
    *rig_control(rig, "gain") = settings[i];
    trace(rig, N);
    const double gain_db = fmin(settings[i], 24.0);
    ck_assert_float_eq(audio[N - 1], gain_db <= -90.0 ? 0.0F : (float)pow(10.0, gain_db / 20.0));
  }
  rig_free(rig);
}
END_TEST

/// At 0 dB, in bypass, and in bypass with the fader moving underneath.
START_TEST(unity_and_bypass_are_bit_identical)
{
  Rig* const rig = mono(-6.0F);
  trace(rig, 64);
  *rig_control(rig, _i ? "enabled" : "gain") = 0.0F;
  trace(rig, 2400);
  *rig_control(rig, "mute") = (float)(_i == 2);

  static float out[N];
  fill_with_bits(audio);
  rig_connect(rig, "out", out);
#ifdef __SSE__
  const unsigned mode = _mm_getcsr();
  _mm_setcsr(mode | 0x8040U); // Flush subnormals, as most DAWs do
  rig_run(rig, N);
  ck_assert_uint_eq(_mm_getcsr() & ~0x3FU, (mode | 0x8040U) & ~0x3FU);
  _mm_setcsr(mode);
#else
  rig_run(rig, N);
#endif
  ck_assert_mem_eq(out, audio, sizeof(out));
  rig_free(rig);
}
END_TEST

START_TEST(silence_is_zero_whatever_comes_in)
{
  static const float zeros[N];
  Rig* const rig = mono(_i ? -90.0F : 12.0F);
  *rig_control(rig, "mute") = (float)!_i;
  fill_with_bits(audio);
  run_in_place(rig, audio, N);
  ck_assert_mem_eq(audio, zeros, sizeof(zeros));
  rig_free(rig);
}
END_TEST

START_TEST(mute_fades_out_and_back)
{
  Rig* const rig = mono(-20.0F);
  trace(rig, 64);
  for (int mute = 1; mute >= 0; --mute) {
    *rig_control(rig, "mute") = (float)mute;
    trace(rig, 2400);
    ck_assert_float_eq_tol(audio[1199], 0.05F, 1e-7F);
    ck_assert_float_eq(audio[2399], mute ? 0.0F : 0.1F);
  }
  rig_free(rig);
}
END_TEST

START_TEST(a_fade_in_decibels_is_even_and_ends_in_silence)
{
  Rig* const rig = mono(0.0F);
  *rig_control(rig, "decibels") = 1.0F;
  *rig_control(rig, "mode") = 2.0F;
  *rig_control(rig, "time") = 1000.0F;
  trace(rig, 64);
  *rig_control(rig, "mute") = 1.0F;
  trace(rig, 48000);

  // On this scale silence lies at half of 1e-6, which is −126.02 dB.
  for (int i = 4800; i <= 33600; i += 4800) {
    ck_assert_double_eq_tol(20.0 * log10((double)audio[i - 1]), -126.02 * i / 48000.0, 0.01);
  }
  ck_assert_float_gt(audio[47998], 0.0F);
  ck_assert_float_eq(audio[47999], 0.0F);
  rig_free(rig);
}
END_TEST

START_TEST(overshoot_neither_inverts_nor_passes_24_db)
{
  Rig* const rig = mono(-90.0F);
  *rig_control(rig, "mode") = (float)(7 + _i % 3);
  *rig_control(rig, "decibels") = (float)(_i % 2);
  for (int step = 0; step < 3; ++step) {
    *rig_control(rig, "gain") = step % 2 ? 24.0F : -90.0F;
    trace(rig, N);
    for (int i = 0; i < N; ++i) {
      ck_assert(audio[i] >= 0.0F && audio[i] <= (float)pow(10.0, 1.2));
    }
  }
  rig_free(rig);
}
END_TEST

START_TEST(bypass_in_place_fades_to_unity_and_back)
{
  Rig* const rig = mono(-6.0F);
  *rig_control(rig, "time") = 60000.0F;
  trace(rig, 64);
  const float level = audio[0];

  for (int enabled = 0; enabled < 2; ++enabled) {
    *rig_control(rig, "enabled") = (float)enabled;
    trace(rig, 240);
    ck_assert_float_eq_tol(audio[0], enabled ? 1.0F : level, 1e-4F);
    ck_assert_float_eq_tol(audio[119], (1.0F + level) / 2.0F, 1e-6F);
    ck_assert_float_eq(audio[239], enabled ? level : 1.0F);
  }
  rig_free(rig);
}
END_TEST

/// Each port takes one of four buffers, or none; the gain is moving, or at rest at unity.
START_TEST(stereo_is_right_under_any_wiring)
{
  static const char* const symbols[] = {"in_l", "in_r", "out_l", "out_r"};
  static float given[5][N];
  static float buffers[4][N];

  Random random = {7};
  for (int i = 0; i < 4 * N; ++i) {
    given[i / N][i % N] = (float)random_between(&random, -1.0, 1.0);
  }

  Rig* const rig = rig_new("urn:dezip:gain-stereo", 48000.0, NULL);
  *rig_control(rig, "mode") = DEZIP_SMOOTHSTEP;
  for (int wiring = 0; wiring < 5 * 5 * 5 * 5; ++wiring) {
    const int wires[] = {wiring % 5, wiring / 5 % 5, wiring / 25 % 5, wiring / 125};
    memcpy(buffers, given, sizeof(buffers));
    for (int port = 0; port < 4; ++port) {
      rig_connect(rig, symbols[port], NULL);
    }
    *rig_control(rig, "mute") = 0.0F;
    rig_run(rig, N);

    for (int port = 0; port < 4; ++port) {
      rig_connect(rig, symbols[port], wires[port] < 4 ? buffers[wires[port]] : NULL);
    }
    *rig_control(rig, "mute") = (float)_i;
    rig_run(rig, N);

    double error = 0.0;
    for (int i = 0; i < 4 * N; ++i) {
      const int buffer = i / N;
      const double u = fmin((i % N + 1) / 2400.0, 1.0) * _i;
      const bool is_written = buffer == wires[2] || buffer == wires[3];
      const float source = given[is_written ? wires[buffer == wires[3]] : buffer][i % N];
      const double gain = is_written ? 1.0 - u * u * (3.0 - 2.0 * u) : 1.0;
      error = fmax(error, fabs(buffers[buffer][i % N] - source * gain));
    }
    ck_assert_msg(error < 1e-6, "wiring %d is off by %g", wiring, error);
  }
  rig_free(rig);
}
END_TEST

START_TEST(a_control_may_share_the_output_buffer)
{
  static float out[N] = {-20.0F};
  Rig* const rig = mono(0.0F);
  zipper_tone(audio, N);
  rig_connect(rig, "gain", out);
  rig_connect(rig, "in", audio);
  rig_connect(rig, "out", out);
  rig_run(rig, N);
  for (int i = 0; i < N; ++i) {
    ck_assert_float_eq(out[i], audio[i] * 0.1F);
  }
  rig_free(rig);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, zipper_noise_is_100_db_down);
  tcase_add_loop_test(tests, a_block_that_is_longer_than_the_time_is_still_one_move, 0, 2);
  tcase_add_loop_test(tests, by_default_a_cut_is_half_done_in_6_ms, 0, 2);
  tcase_add_loop_test(tests, gain_is_in_decibels_between_silence_and_24, 0, 2);
  tcase_add_loop_test(tests, unity_and_bypass_are_bit_identical, 0, 3);
  tcase_add_loop_test(tests, silence_is_zero_whatever_comes_in, 0, 2);
  tcase_add_test(tests, mute_fades_out_and_back);
  tcase_add_test(tests, a_fade_in_decibels_is_even_and_ends_in_silence);
  tcase_add_loop_test(tests, overshoot_neither_inverts_nor_passes_24_db, 0, 6);
  tcase_add_test(tests, bypass_in_place_fades_to_unity_and_back);
  tcase_add_loop_test(tests, stereo_is_right_under_any_wiring, 0, 2);
  tcase_add_test(tests, a_control_may_share_the_output_buffer);
}
