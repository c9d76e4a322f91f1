// SPDX-License-Identifier: ISC

#include "engine/declick/declick.h"
#include "sounds.h"
#include "suite.h"

#include <fenv.h>
#include <float.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
  MAX_FRAMES = 131072,
  N_FRAMES = 8192,
  MIDDLE = N_FRAMES / 2,
  FADE = 1200
};

static const double rates[] = {8000.0,  22050.0, 44100.0,  48000.0,
                               88199.0, 96000.0, 192000.0, 768000.0};

static Declicker declicker;
static float bare[MAX_FRAMES];
static float heard[MAX_FRAMES];

/// Returns a power of two that lasts a sixth of a second or more.
static uint32_t
length_at(double rate)
{
  return 1U << (uint32_t)ceil(log2(rate / 6.0));
}

/// Turns `bare` into `heard`, with `n_switches` from `first` on that are `gap` frames apart.
static void
declick(double rate, uint32_t first, uint32_t n_switches, uint32_t gap, uint32_t n_hold)
{
  const uint32_t n_frames = length_at(rate);
  memcpy(heard, bare, n_frames * sizeof(float));
  declicker_init(&declicker, rate);
  uint32_t done = 0;
  for (uint32_t frame = first; n_switches--; done = frame, frame += gap) {
    declicker_process(&declicker, heard + done, frame - done);
    declicker_start(&declicker, n_hold);
  }
  declicker_process(&declicker, heard + done, n_frames - done);
}

static double
gain_db(const Chord* chord, double rate)
{
  const uint32_t n_frames = length_at(rate);
  return click_db(chord, rate, bare, n_frames) - click_db(chord, rate, heard, n_frames);
}

static double
peak_of(const float* samples, uint32_t from, uint32_t to)
{
  double peak = 0.0;
  for (uint32_t i = from; i < to; ++i) {
    EXPECT(isfinite(samples[i]), "frame %u is not finite", i);
    peak = fmax(peak, fabs((double)samples[i]));
  }
  return peak;
}

static double
power_of(const float* samples, uint32_t from, uint32_t to)
{
  double sum = 0.0;
  for (uint32_t i = from; i < to; ++i) {
    sum += (double)samples[i] * (double)samples[i];
  }
  return sum / (to - from);
}

static bool
have_same_bits(const void* a, const void* b, uint32_t n_frames)
{
  return !memcmp(a, b, n_frames * sizeof(float));
}

static int
compare(const void* a, const void* b)
{
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

START_TEST(clicks_get_quieter_and_none_louder)
{
  enum {
    N_TAKES = 5 * N_SWITCHES
  };
  Random random = {1};
  double gains[N_TAKES];
  for (int take = 0; take < N_TAKES; ++take) {
    play_chord(&chords[_i], 48000.0, &random, bare, N_FRAMES);
    throw_switch((Switch)(take % N_SWITCHES), 48000.0, MIDDLE, bare, N_FRAMES);
    declick(48000.0, MIDDLE, 1, 0, 0);
    gains[take] = gain_db(&chords[_i], 48000.0);
  }

  qsort(gains, N_TAKES, sizeof(double), compare);
  ck_assert_double_ge(gains[N_TAKES / 2], _i < N_TONES ? 60.0 : 30.0);
  ck_assert_double_gt(gains[0], 0.0);
}
END_TEST

START_TEST(every_rate_is_served)
{
  const double rate = rates[_i];
  const uint32_t n_frames = length_at(rate);
  const Chord* const tone_and_chord[] = {&chords[0], &chords[N_TONES + 1]};
  Random random = {2};
  for (int c = 0; c < 2; ++c) {
    play_chord(tone_and_chord[c], rate, &random, bare, n_frames);
    throw_switch(FLIP, rate, n_frames / 2 + 1, bare, n_frames);
    declick(rate, n_frames / 2 + 1, 1, 0, 0);
    ck_assert_double_ge(gain_db(tone_and_chord[c], rate), c ? 30.0 : 60.0);
  }
}
END_TEST

START_TEST(only_25_ms_change_whatever_the_hold)
{
  const double rate = rates[_i];
  const uint32_t n_frames = length_at(rate);
  const uint32_t start = n_frames / 2;
  const uint32_t end = start + (uint32_t)(rate / 40.0);
  const uint32_t holds[] = {0, 1, declicker_max_hold(rate), UINT32_MAX};
  ck_assert_uint_eq(declicker_max_frames(rate), end - start);

  Random random = {3};
  play_chord(&chords[0], rate, &random, bare, n_frames);
  throw_switch(FLIP, rate, start, bare, n_frames);
  bare[0] = bare[end] = NAN; // A fade would write 0
  for (int h = 0; h < COUNT(holds); ++h) {
    declick(rate, start, 1, 0, holds[h]);
    ck_assert(have_same_bits(heard, bare, start));
    ck_assert(have_same_bits(heard + end, bare + end, n_frames - end));
    ck_assert_float_eq_tol(heard[start], -bare[start], 1e-4F);
    ck_assert_float_eq_tol(heard[end - 1], bare[end - 1], 1e-3F);
  }
}
END_TEST

START_TEST(outside_a_fade_nothing_is_written)
{
  static const float read_only[256] = {0.5F};
  declicker_init(&declicker, 48000.0);
  declicker_start(&declicker, 0);
  declicker_process(&declicker, heard, FADE);
  declicker_process(&declicker, (float*)read_only, 256); // A write would crash
  declicker_process(&declicker, NULL, 0);
  ck_assert_float_eq(read_only[0], 0.5F);
}
END_TEST

START_TEST(a_hold_covers_a_late_click)
{
  Random random = {4};
  play_chord(&chords[0], 48000.0, &random, bare, N_FRAMES);
  throw_switch(FLIP, 48000.0, MIDDLE + 400, bare, N_FRAMES);
  declick(48000.0, MIDDLE, 1, 0, 0);
  ck_assert_double_lt(gain_db(&chords[0], 48000.0), 30.0);

  declick(48000.0, MIDDLE, 1, 0, 400);
  ck_assert_double_gt(gain_db(&chords[0], 48000.0), 45.0);
  for (uint32_t i = MIDDLE; i < MIDDLE + 400; ++i) {
    EXPECT(fabsf(heard[i] - bare[i]) < 1e-4F, "the tone is not held on frame %u", i);
  }

  // Of two switches on one frame, the longer hold stands.
  static float both[N_FRAMES];
  memcpy(both, bare, sizeof(both));
  declicker_init(&declicker, 48000.0);
  declicker_process(&declicker, both, MIDDLE);
  declicker_start(&declicker, 0);
  declicker_start(&declicker, 400);
  declicker_start(&declicker, 100);
  declicker_process(&declicker, both + MIDDLE, MIDDLE);
  ck_assert(have_same_bits(both, heard, N_FRAMES));
}
END_TEST

START_TEST(a_switch_may_come_during_a_fade)
{
  static const uint32_t gaps[] = {1, 64, 256, 500, 700, 1000, 1500};
  for (int g = 0; g < COUNT(gaps); ++g) {
    Random random = {5};
    const uint32_t first = MIDDLE - gaps[g];
    play_chord(&chords[0], 48000.0, &random, bare, N_FRAMES);
    throw_switch(FLIP, 48000.0, first, bare, N_FRAMES);
    throw_switch(FILTER, 48000.0, MIDDLE, bare, N_FRAMES);
    declick(48000.0, first, 2, gaps[g], 0);
    const double gain = gain_db(&chords[0], 48000.0);
    EXPECT(gain > 30.0, "%u frames apart: %.1f dB", gaps[g], gain);
    ck_assert(have_same_bits(heard + MIDDLE + FADE, bare + MIDDLE + FADE, MIDDLE - FADE));
  }
}
END_TEST

START_TEST(a_stream_of_switches_does_not_silence_the_plugin)
{
  static const uint32_t gaps[] = {1, 16, 64, 256};
  Random random = {6};
  play_chord(&chords[0], 48000.0, &random, bare, N_FRAMES);
  throw_switch(UNMUTE, 48000.0, MIDDLE, bare, N_FRAMES);
  declick(48000.0, MIDDLE, MIDDLE / gaps[_i], gaps[_i], 0);
  const double ratio = power_of(heard, 6144, N_FRAMES) / power_of(bare, 6144, N_FRAMES);
  ck_assert_double_eq_tol(10.0 * log10(ratio), 0.0, 1.0);
}
END_TEST

START_TEST(cuts_change_no_bit)
{
  const double rate = rates[_i];
  const uint32_t n_frames = length_at(rate);
  const uint32_t first = n_frames / 2 + 3;
  const uint32_t second = first + (uint32_t)(rate / 101.0);
  Random random = {7};
  play_sound(SPEECH, rate, &random, bare, n_frames);
  declick(rate, first, 2, second - first, 9);
  ck_assert(!have_same_bits(heard, bare, n_frames));

  declicker_init(&declicker, rate);
  for (uint32_t frame = 0; frame < n_frames;) {
    const uint32_t stop = frame < first ? first : frame < second ? second : n_frames;
    const uint32_t wanted = (uint32_t)random_magnitude(&random, 0.7, 200.0);
    const uint32_t count = wanted < stop - frame ? wanted : stop - frame;
    if (frame == first || frame == second) {
      declicker_start(&declicker, 9);
    }
    declicker_process(&declicker, bare + frame, count);
    frame += count;
  }
  ck_assert(have_same_bits(heard, bare, n_frames));
}
END_TEST

START_TEST(it_stays_within_1_db_of_the_two_sides)
{
  Random random = {8};
  for (uint32_t take = 0; take < 120; ++take) {
    const double rate = rates[take % 7];
    const uint32_t n_frames = length_at(rate);
    const uint32_t side = (uint32_t)(rate * 0.045);
    const uint32_t start = n_frames / 2;
    const uint32_t n_switches = take % 3 ? 1 : 1 + random_below(&random, 8);
    const uint32_t gap = 1 + random_below(&random, side / 8);
    const uint32_t end = start + (n_switches - 1) * gap + declicker_max_frames(rate);

    play_sound((Sound)_i, rate, &random, bare, n_frames);
    throw_switch((Switch)(take % N_SWITCHES), rate, start, bare, n_frames);
    declick(rate, start, n_switches, gap, take % 5 ? 0 : random_below(&random, side / 2));
    const double most = pow(10.0, 1.0 / 20.0) * peak_of(bare, start - side, end);
    EXPECT(peak_of(heard, start, end) <= most, "take %u overshoots", take);
  }
}
END_TEST

START_TEST(noise_dips_only_briefly)
{
  Random random = {9};
  play_sound(NOISE, 48000.0, &random, bare, N_FRAMES);
  declick(48000.0, MIDDLE, 1, 0, 0);

  // A fade from silence that is over in 6 ms keeps more than 0.4 of its own power and all the rest.
  const double share = power_of(heard, MIDDLE, MIDDLE + 480) / power_of(bare, MIDDLE, MIDDLE + 480);
  ck_assert_double_gt(share, 0.6);
}
END_TEST

START_TEST(bad_numbers_do_not_stay)
{
  static const float bad[] = {NAN, INFINITY, -INFINITY, FLT_MAX};
  Random random = {10};
  play_chord(&chords[0], 48000.0, &random, bare, N_FRAMES);
  bare[MIDDLE - 700] = bare[MIDDLE - 1] = bare[MIDDLE + 600] = bad[_i];
  declick(48000.0, MIDDLE, 2, 300, 0);
  ck_assert_double_lt(peak_of(heard, MIDDLE, N_FRAMES), 0.15 * 1.122);

  // Once it has left the history, a switch is as clean as ever.
  play_chord(&chords[0], 48000.0, &random, bare, N_FRAMES);
  throw_switch(FLIP, 48000.0, MIDDLE, bare, N_FRAMES);
  memcpy(heard, bare, sizeof(float) * N_FRAMES);
  declicker_process(&declicker, heard, MIDDLE);
  declicker_start(&declicker, 0);
  declicker_process(&declicker, heard + MIDDLE, MIDDLE);
  ck_assert_double_gt(gain_db(&chords[0], 48000.0), 60.0);
}
END_TEST

START_TEST(nothing_underflows)
{
  // Silence, a constant, one impulse, and tails that pass through the subnormals
  static const double falls[] = {0.0, 1.0, 0.0, 0.98, 0.9};
  static const uint32_t starts[] = {N_FRAMES, 0, MIDDLE - 5, 0, MIDDLE - 900};
  double level = 0.5;
  for (uint32_t i = 0; i < N_FRAMES; ++i) {
    bare[i] = i >= starts[_i] ? (float)level : 0.0F;
    level *= i >= starts[_i] ? falls[_i] : 1.0;
  }

  feclearexcept(FE_ALL_EXCEPT);
  declick(48000.0, MIDDLE, 1, 0, 0);
  ck_assert(!fetestexcept(FE_UNDERFLOW | FE_OVERFLOW | FE_INVALID));
  for (uint32_t i = MIDDLE; i < MIDDLE + 240; ++i) {
    EXPECT(fpclassify(heard[i]) != FP_SUBNORMAL, "frame %u is subnormal", i);
  }
  ck_assert_float_eq_tol(heard[MIDDLE + 600], bare[MIDDLE + 600], 1e-3F);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, clicks_get_quieter_and_none_louder, 0, N_CHORDS);
  tcase_add_loop_test(tests, every_rate_is_served, 0, COUNT(rates));
  tcase_add_loop_test(tests, only_25_ms_change_whatever_the_hold, 0, COUNT(rates));
  tcase_add_test(tests, outside_a_fade_nothing_is_written);
  tcase_add_test(tests, a_hold_covers_a_late_click);
  tcase_add_test(tests, a_switch_may_come_during_a_fade);
  tcase_add_loop_test(tests, a_stream_of_switches_does_not_silence_the_plugin, 0, 4);
  tcase_add_loop_test(tests, cuts_change_no_bit, 0, COUNT(rates));
  tcase_add_loop_test(tests, it_stays_within_1_db_of_the_two_sides, 0, N_SOUNDS);
  tcase_add_test(tests, noise_dips_only_briefly);
  tcase_add_loop_test(tests, bad_numbers_do_not_stay, 0, 4);
  tcase_add_loop_test(tests, nothing_underflows, 0, 5);
}
