// SPDX-License-Identifier: ISC

// The bank: its interface, and that each value does what a smoother of its own would.

#include "closed_form.h"
#include "dezip.h"
#include "random.h"
#include "suite.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#define RATE 48000.0

enum {
  N_MODES = DEZIP_TRACE + 1,
  N = 14, ///< Whole groups, and some values over
};

/// Has exactly the memory that `largest` needs, so that a sanitizer sees any byte past it.
static DezipBank*
new_bank(size_t n, DezipMode largest, DezipSettings settings)
{
  const size_t size = dezip_bank_size(n, largest);
  DezipBank* const bank = malloc(size);
  ck_assert_ptr_nonnull(bank);
  ck_assert_int_eq(dezip_bank_init(bank, size, n, settings), DEZIP_SUCCESS);
  return bank;
}

static DezipSettings
random_settings(Random* random, DezipMode mode)
{
  const bool has_limits = !random_below(random, 3);
  const double open = random_below(random, 4) ? 0.0 : (double)INFINITY;
  return (DezipSettings){
    .mode = random_below(random, 6) ? mode : random_below(random, N_MODES),
    .scale = random_below(random, 2) ? 0 : random_below(random, 3),
    .time = random_below(random, 12) ? random_magnitude(random, 1e-3, 0.05) : 0.0,
    .fall_time = random_below(random, 12) ? random_magnitude(random, 1e-3, 0.05) : 0.0,
    .split = !random_below(random, 3),
    .range = random_below(random, 2) * 0.3,
    .minimum = has_limits ? -0.7 - open : 0.0,
    .maximum = has_limits ? 0.6 : 0.0};
}

/// Leaves some goals as they are, and makes a few bad.
static void
change_goals(Random* random, float* goals)
{
  const float odd[] = {NAN, INFINITY, 0.0F, 1e-40F};
  const uint32_t n_in_4 = random_below(random, 5);
  for (int i = 0; i < N; ++i) {
    if (random_below(random, 4) < n_in_4) {
      goals[i] = random_below(random, 30) ? (float)random_between(random, -1.0, 1.0)
                                          : odd[random_below(random, COUNT(odd))];
    }
  }
}

/// What happens to some of the values in one round.
typedef struct {
  size_t first;
  size_t n;
  bool jumps;
  bool counts_frames;
  double rate;
  uint32_t n_frames;
} Round;

static Round
random_round(Random* random)
{
  const bool takes_all = random_below(random, 3);
  Round round = {.first = takes_all ? 0 : random_below(random, N)};
  round.n = takes_all ? N : random_below(random, (uint32_t)(N - round.first + 1));
  round.jumps = !random_below(random, 50);
  round.counts_frames = random_below(random, 4);
  round.rate = random_below(random, 20) ? RATE : 44100.0;
  round.n_frames = (uint32_t)random_magnitude(random, 0.7, 3000.0);
  return round;
}

static void
play_and_compare(DezipBank* bank, DezipSmoother* smoothers, const float* goals, Round round)
{
  const size_t first = round.first;
  const double seconds = round.n_frames / round.rate;
  float out[N];
  (round.jumps ? dezip_bank_reset : dezip_bank_set_goals)(bank, first, round.n, goals + first);
  size_t n_moving =
    round.counts_frames
      ? dezip_bank_skip(bank, first, round.n, round.rate, round.n_frames, out + first)
      : dezip_bank_advance(bank, first, round.n, seconds, out + first);

  for (size_t i = first; i < first + round.n; ++i) {
    DezipSmoother* const smoother = &smoothers[i];
    (round.jumps ? dezip_reset : dezip_set_goal)(smoother, (double)goals[i]);
    const double value = round.counts_frames ? dezip_skip(smoother, round.rate, round.n_frames)
                                             : dezip_advance(smoother, seconds);
    const double velocity = dezip_velocity(smoother);
    EXPECT(fabs((double)out[i] - value) <= 0x1p-24 * fabs(value) + 1e-9 &&
             fabs(dezip_bank_velocity(bank, i) - velocity) <= 1e-4 * fmax(fabs(velocity), 1.0),
           "value %zu is %.9g, not %.9g", i, (double)out[i], value);
    EXPECT(dezip_is_moving(smoother) || dezip_bank_is_moving(bank, i) || out[i] == (float)value,
           "value %zu rests at %.9g", i, (double)out[i]);
    n_moving -= dezip_bank_is_moving(bank, i);
  }
  EXPECT(n_moving == 0, "the count of moving values is wrong");
}

START_TEST(each_value_agrees_with_a_smoother)
{
  Random random = {(uint64_t)_i};
  const DezipMode mode = (DezipMode)(_i % N_MODES);
  DezipSettings settings = random_settings(&random, mode);
  DezipBank* const bank = new_bank(N, DEZIP_BOUNCE, settings);
  DezipSmoother smoothers[N];
  for (int i = 0; i < N; ++i) {
    dezip_init(&smoothers[i], settings);
  }

  float goals[N] = {NAN, NAN, NAN};
  for (int round = 0; round < 3000; ++round) {
    if (!random_below(&random, 20)) {
      DezipSettings timed = settings;
      timed.time = random_magnitude(&random, 1e-3, 0.05);
      settings = random_below(&random, 2) ? timed : random_settings(&random, mode);
      dezip_bank_configure(bank, settings);
      for (int i = 0; i < N; ++i) {
        dezip_configure(&smoothers[i], settings);
      }
    }
    change_goals(&random, goals);
    play_and_compare(bank, smoothers, goals, random_round(&random));
  }
  free(bank);
}
END_TEST

// Single values take the portable kernel, so this also holds that to this machine's.
START_TEST(no_division_of_frames_or_values_changes_a_bit)
{
  Random random = {(uint64_t)_i};
  DezipSettings settings = random_settings(&random, (DezipMode)_i);
  DezipBank* const whole = new_bank(N, DEZIP_BOUNCE, settings);
  DezipBank* const sliced = new_bank(N, DEZIP_BOUNCE, settings);

  float goals[N] = {0.0F};
  for (int round = 0; round < 600; ++round) {
    settings = round % 10 ? settings : random_settings(&random, (DezipMode)_i);
    dezip_bank_configure(whole, settings);
    dezip_bank_configure(sliced, settings);

    float expected[N];
    float out[N];
    const uint32_t n_frames = (uint32_t)random_magnitude(&random, 1.0, 3000.0);
    change_goals(&random, goals);
    dezip_bank_set_goals(whole, 0, N, goals);
    dezip_bank_skip(whole, 0, N, RATE, n_frames, expected);

    for (size_t i = 0; i < N; ++i) {
      for (uint32_t left = n_frames, n = 0; left; left -= n) {
        n = random_below(&random, left + 1);
        dezip_bank_set_goals(sliced, i, 1, goals + i);
        dezip_bank_skip(sliced, i, 1, RATE, n, out + i);
      }
    }
    EXPECT(!memcmp((void*)expected, (void*)out, sizeof(out)), "round %d differs", round);
  }
  free(whole);
  free(sliced);
}
END_TEST

START_TEST(a_step_follows_its_formula_and_arrives)
{
  const DezipMode mode = (DezipMode)_i;
  DezipBank* const bank = new_bank(N, mode, (DezipSettings){.mode = mode, .time = 1.0});
  float goals[N];
  float out[N];
  for (int pass = 0; pass < 2; ++pass) {
    for (int i = 0; i < N; ++i) {
      goals[i] = (float)(i + pass);
    }
    ck_assert_int_eq(dezip_bank_set_goals(bank, 0, N, goals), DEZIP_SUCCESS);
  }

  const int n_steps = mode == DEZIP_EXPONENTIAL ? 240 : mode == DEZIP_TRACE ? 54 : 60;
  const double seconds = step_time(mode, 1.0) / 60.0;
  for (int step = 1; step <= n_steps; ++step) {
    ck_assert_uint_eq(dezip_bank_advance(bank, 0, N, seconds, out), step < n_steps ? N : 0);
    for (int i = 0; i < N; ++i) {
      EXPECT(fabs((double)out[i] - i - closed_form(mode, step / 60.0)) < 1e-6, "step %d", step);
    }
  }
  ck_assert_mem_eq(out, goals, sizeof(out));
  free(bank);
}
END_TEST

START_TEST(bad_and_extreme_times_do_no_harm)
{
  const DezipSettings settings = {.mode = (DezipMode)_i, .time = 1e-3, .range = 1e30};
  static const float ends[2][4] = {{-FLT_MAX, 0.0F, 1.0F, FLT_MAX}, {FLT_MAX, FLT_MIN, 0.0F, 1.0F}};
  const double bad[] = {0.0, -1.0, NAN, INFINITY};
  DezipBank* const bank = new_bank(4, settings.mode, settings);
  dezip_bank_set_goals(bank, 0, 4, ends[0]);
  dezip_bank_set_goals(bank, 0, 4, ends[1]);

  float out[4];
  for (int i = 0; i < COUNT(bad); ++i) {
    ck_assert_uint_eq(dezip_bank_advance(bank, 0, 4, bad[i], out), 4);
    ck_assert(!memcmp((void*)out, (const void*)ends[0], sizeof(out)));
    ck_assert_uint_eq(dezip_bank_skip(bank, 0, 4, bad[i], 100, out), 4);
    ck_assert(!memcmp((void*)out, (const void*)ends[0], sizeof(out)));
  }
  ck_assert_uint_eq(dezip_bank_advance(bank, 0, 4, DBL_MAX, out), 0);
  ck_assert(!memcmp((void*)out, (const void*)ends[1], sizeof(out)));

  dezip_bank_set_goals(bank, 0, 4, ends[0]);
  ck_assert_uint_eq(dezip_bank_skip(bank, 0, 4, DBL_TRUE_MIN, UINT32_MAX, out), 0);
  ck_assert(!memcmp((void*)out, (const void*)ends[0], sizeof(out)));
  free(bank);
}
END_TEST

START_TEST(a_value_takes_64_bytes)
{
  for (DezipMode mode = 0; mode <= DEZIP_SLEW; ++mode) {
    ck_assert_uint_le(dezip_bank_size(100000, mode), 64 * 100000 + 1024);
  }
  ck_assert_uint_eq(dezip_bank_size(SIZE_MAX / 64, DEZIP_SMOOTHSTEP), 0);
  ck_assert_uint_eq(dezip_bank_size(SIZE_MAX / 100, DEZIP_BOW), 0);
}
END_TEST

START_TEST(too_little_memory_is_refused)
{
  const DezipSettings linear = {.mode = DEZIP_LINEAR, .time = 1.0};
  const DezipSettings bow = {.mode = DEZIP_BOW, .time = 2.0};
  const size_t size = dezip_bank_size(N, DEZIP_LINEAR);
  DezipBank* const bank = new_bank(N, DEZIP_LINEAR, linear);
  dezip_bank_set_goals(bank, 0, 1, &(float){0.0F});
  dezip_bank_set_goals(bank, 0, 1, &(float){1.0F});

  ck_assert_int_eq(dezip_bank_init(bank, size - 1, N, linear), DEZIP_BAD_SIZE);
  ck_assert_int_eq(dezip_bank_init(bank, size, N, bow), DEZIP_BAD_SIZE);
  ck_assert_int_eq(dezip_bank_init(bank, SIZE_MAX, SIZE_MAX, linear), DEZIP_BAD_SIZE);
  ck_assert_int_eq(dezip_bank_configure(bank, bow), DEZIP_BAD_SIZE);
  ck_assert_ptr_nonnull(strstr(dezip_strerror(DEZIP_BAD_SIZE), "memory"));

  // The move is still there, in its old mode and at the new time.
  float value = 0.0F;
  dezip_bank_advance(bank, 0, 1, 0.5, &value);
  ck_assert_float_eq(value, 0.25F);
  free(bank);
}
END_TEST

START_TEST(bad_goals_and_indices_are_named_and_left_out)
{
  DezipBank* const bank = new_bank(5, (DezipMode)_i, (DezipSettings){.mode = (DezipMode)_i});
  const float goals[] = {1.0F, NAN, 3.0F, -INFINITY, 5.0F, 6.0F};
  ck_assert_int_eq(dezip_bank_set_goals(bank, 0, 5, goals), DEZIP_BAD_GOAL);
  ck_assert_int_eq(dezip_bank_reset(bank, 0, 4, goals), DEZIP_BAD_GOAL);
  ck_assert_int_eq(dezip_bank_set_goals(bank, 4, 2, goals), DEZIP_BAD_INDEX);
  ck_assert_int_eq(dezip_bank_reset(bank, SIZE_MAX, 2, goals), DEZIP_BAD_INDEX);
  ck_assert_int_eq(dezip_bank_set_goals(bank, 5, 0, goals), DEZIP_SUCCESS);
  ck_assert(!dezip_bank_is_moving(bank, 5) && dezip_bank_velocity(bank, SIZE_MAX) == 0.0);

  float out[6] = {[5] = 9.0F};
  const float expected[] = {1.0F, 0.0F, 3.0F, 0.0F, 1.0F, 9.0F};
  ck_assert_uint_eq(dezip_bank_advance(bank, 0, SIZE_MAX, 0.0, out), 0);
  for (int i = 0; i < COUNT(out); ++i) {
    ck_assert_float_eq(out[i], expected[i]);
  }
  free(bank);
}
END_TEST

START_TEST(a_copy_goes_on_by_itself)
{
  const DezipSettings settings = {.mode = DEZIP_DECELERATE, .time = 3.0};
  DezipBank* const bank = new_bank(N, settings.mode, settings);
  DezipBank* const copy = new_bank(N, settings.mode, settings);
  dezip_bank_set_goals(bank, 7, 1, &(float){0.0F});
  dezip_bank_set_goals(bank, 7, 1, &(float){1.0F});
  memcpy(copy, bank, dezip_bank_size(N, settings.mode));
  free(bank);

  float value = 0.0F;
  dezip_bank_advance(copy, 7, 1, 1.0, &value);
  ck_assert_float_eq(value, 0.5F); // sin(π/6)
  free(copy);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, each_value_agrees_with_a_smoother, 0, 2 * N_MODES);
  tcase_add_loop_test(tests, no_division_of_frames_or_values_changes_a_bit, 0, N_MODES);
  tcase_add_loop_test(tests, a_step_follows_its_formula_and_arrives, 0, N_MODES);
  tcase_add_loop_test(tests, bad_and_extreme_times_do_no_harm, 0, N_MODES);
  tcase_add_loop_test(tests, bad_goals_and_indices_are_named_and_left_out, 0, N_MODES);
  tcase_add_test(tests, a_value_takes_64_bytes);
  tcase_add_test(tests, too_little_memory_is_refused);
  tcase_add_test(tests, a_copy_goes_on_by_itself);
}
