// SPDX-License-Identifier: ISC

// A goal on every frame. The suite of laws holds a goal for a block, and so never starts a chase.

#include "closed_form.h"
#include "dezip.h"
#include "random.h"
#include "suite.h"

#include <float.h>
#include <string.h>

#define RATE 48000.0

enum {
  N_MODES = DEZIP_TRACE + 1,
  N_FRAMES = 6000,
};

static DezipSmoother
at_zero(DezipSettings settings)
{
  DezipSmoother smoother;
  ck_assert_int_eq(dezip_init(&smoother, settings), DEZIP_SUCCESS);
  dezip_set_goal(&smoother, 0.0);
  return smoother;
}

/// Stretches of noise, a sine, held values and bad numbers.
static void
write_signal(Random* random, float* signal)
{
  const float odd[] = {NAN, INFINITY, 0.0F, -0.0F, 1e-40F};
  for (uint32_t i = 0; i < N_FRAMES;) {
    const uint32_t kind = random_below(random, 5);
    const double level = random_between(random, -1.0, 1.0);
    for (uint32_t n = (uint32_t)random_magnitude(random, 1.0, 400.0); n && i < N_FRAMES; --n, ++i) {
      const double noise = random_between(random, -1.0, 1.0);
      const double choices[] = {noise, level, level + 1e-4 * noise, sin(i * 0.01),
                                (double)odd[random_below(random, COUNT(odd))]};
      signal[i] = (float)choices[kind];
    }
  }
}

START_TEST(following_a_signal_is_the_same_in_any_blocks_and_as_stepping)
{
  static float signal[N_FRAMES];
  static float whole[N_FRAMES];
  static float sliced[N_FRAMES];
  Random random = {(uint64_t)_i};

  for (int round = 0; round < 32; ++round) {
    const DezipSettings settings = {.mode = (DezipMode)_i,
                                    .scale = round < 24 ? 0 : (DezipScale)(1 + round % 2),
                                    .time = random_magnitude(&random, 1e-5, 0.05),
                                    .split = round & 1,
                                    .fall_time =
                                      round == 17 ? 0.0 : random_magnitude(&random, 1e-5, 0.05),
                                    .range = round & 2 ? 0.3 : 0.0,
                                    .minimum = round & 4 ? -0.8 : 0.0,
                                    .maximum = round & 4 ? 0.5 : 0.0};
    DezipSmoother a = at_zero(settings);
    dezip_set_goal(&a, 0.1);
    DezipSmoother b = a;
    DezipSmoother stepped = a;
    write_signal(&random, signal);

    dezip_follow(&a, RATE, signal, whole, N_FRAMES);
    memcpy(sliced, signal, sizeof(sliced));
    for (uint32_t done = 0, n = 0; done < N_FRAMES; done += n) {
      n = (uint32_t)fmin(random_below(&random, round % 3 ? 70 : 2), N_FRAMES - done);
      dezip_follow(&b, RATE, sliced + done, sliced + done, n);
    }
    ck_assert_mem_eq(whole, sliced, sizeof(whole));

    // On a circle, the two limits are one point.
    const double turn = settings.scale == DEZIP_SCALE_CIRCULAR && round & 4 ? 1.3 : HUGE_VAL;
    for (int i = 0; i < N_FRAMES; ++i) {
      dezip_set_goal(&stepped, (double)signal[i]);
      const double value = dezip_skip(&stepped, RATE, 1);
      EXPECT(fabs(remainder((double)whole[i] - value, turn)) < 2e-6 * fmax(1.0, fabs(value)),
             "round %d, frame %d: %.9g against %.9g", round, i, (double)whole[i], value);
    }
  }
}
END_TEST

START_TEST(the_exponential_is_a_one_pole_filter)
{
  static float signal[N_FRAMES];
  static float out[N_FRAMES];
  Random random = {1};
  for (int round = 0; round < 40; ++round) {
    const double time = random_magnitude(&random, 1e-4, 60.0);
    DezipSmoother smoother = at_zero((DezipSettings){.mode = DEZIP_EXPONENTIAL, .time = time});
    for (int i = 0; i < N_FRAMES; ++i) {
      signal[i] = (float)random_between(&random, 1.0, 2.0);
    }
    dezip_follow(&smoother, RATE, signal, out, N_FRAMES);

    const double take = -expm1(-log(100.0) / (time * RATE));
    double ideal = 0.0;
    for (int i = 0; i < N_FRAMES; ++i) {
      ideal += take * ((double)signal[i] - ideal);
      EXPECT(fabs((double)out[i] / ideal - 1.0) < 7e-8, "round %d, frame %d", round, i);
    }
    ck_assert_double_eq_tol(dezip_value(&smoother), ideal, 1e-9 * ideal);
  }
}
END_TEST

// Laws 3, 5 and 6. At 0, the least rounding past the goals would show.
START_TEST(it_stays_inside_keeps_its_speed_and_arrives)
{
  static float signal[N_FRAMES];
  static float out[N_FRAMES];
  Random random = {(uint64_t)_i};
  for (int round = 0; round < 60; ++round) {
    const double time = random_magnitude(&random, 2e-5, 0.005);
    const double range = round % 2 ? 2.0 : 0.3;
    const DezipSettings settings = {
      .mode = _i, .time = time, .range = range, .split = round & 2, .fall_time = 0.5 * time};
    DezipSmoother smoother = at_zero(settings);
    write_signal(&random, signal);
    for (int i = 0; i < N_FRAMES; ++i) {
      signal[i] = i < N_FRAMES - 1200 ? fabsf(signal[i]) * (i % 500 < 250 ? 1.0F : 1e-30F) : 0.0F;
    }
    dezip_follow(&smoother, RATE, signal, out, N_FRAMES);

    const double top = closed_form_top_speed(_i) * range / (time * RATE);
    for (int i = 1; i < N_FRAMES; ++i) {
      const double rise = (double)out[i] - (double)out[i - 1];
      EXPECT(out[i] >= 0.0F && out[i] <= 1.0001F && rise <= top + 3e-7 &&
               -rise <= top * (settings.split ? 2.0 : 1.0) + 3e-7,
             "round %d: frame %d is %g after %g", round, i, (double)out[i], (double)out[i - 1]);
    }
    ck_assert(out[N_FRAMES - 1] == 0.0F && !dezip_is_moving(&smoother));
  }
}
END_TEST

// Law 9
START_TEST(wild_goals_give_finite_and_normal_output)
{
  static float out[N_FRAMES];
  Random random = {(uint64_t)_i};
  for (int round = 0; round < 24; ++round) {
    const double largest = (const double[]){1e-36, 1.0, (double)FLT_MAX}[round % 3];
    DezipSmoother smoother =
      at_zero((DezipSettings){.mode = _i,
                              .time = round < 3 ? 0.0 : random_magnitude(&random, 1e-6, 0.01),
                              .range = largest});
    dezip_reset(&smoother, round % 2 ? 0.0 : 1e60);
    for (int i = 0; i < N_FRAMES; ++i) {
      out[i] =
        (float)(random_magnitude(&random, 1e-44, largest) * random_between(&random, -1.0, 1.0));
    }

    dezip_follow(&smoother, RATE, out, out, N_FRAMES);
    for (int i = 0; i < N_FRAMES; ++i) {
      EXPECT(out[i] == 0.0F || isnormal(out[i]), "round %d: frame %d is %g", round, i,
             (double)out[i]);
    }
  }
}
END_TEST

START_TEST(other_calls_between_blocks_take_effect)
{
  Random random = {(uint64_t)_i};
  DezipSettings settings = {.mode = _i, .time = 0.01};
  DezipSmoother pair[2] = {at_zero(settings), at_zero(settings)};

  for (int round = 0; round < 600; ++round) {
    const double number = random_between(&random, 0.1, 1.0);
    settings.time = round % 6 ? settings.time : 0.01 * number;
    for (DezipSmoother* smoother = pair; smoother < pair + 2; ++smoother) {
      dezip_configure(smoother, settings);
      (round % 6 == 1 ? dezip_reset
                      : dezip_set_goal)(smoother, round % 6 <= 2 ? number : dezip_goal(smoother));
      dezip_advance(smoother, round % 6 == 3 ? 0.001 : 0.0);
      dezip_skip(smoother, RATE, round % 6 == 4);
    }

    float goals[40];
    float out[COUNT(goals)];
    const double rate = round % 12 < 5 ? RATE : 44100.0;
    for (int i = 0; i < COUNT(goals); ++i) {
      goals[i] = (float)random_between(&random, 0.0, 1.0);
    }
    dezip_follow(&pair[0], rate, goals, out, COUNT(goals));
    for (int i = 0; i < COUNT(goals); ++i) {
      dezip_set_goal(&pair[1], (double)goals[i]);
      EXPECT(fabs((double)out[i] - dezip_skip(&pair[1], rate, 1)) < 1e-7, "round %d", round);
    }
  }
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, following_a_signal_is_the_same_in_any_blocks_and_as_stepping, 0,
                      N_MODES);
  tcase_add_loop_test(tests, it_stays_inside_keeps_its_speed_and_arrives, 0, DEZIP_ACCELERATE);
  tcase_add_loop_test(tests, wild_goals_give_finite_and_normal_output, 0, DEZIP_ACCELERATE);
  tcase_add_loop_test(tests, other_calls_between_blocks_take_effect, 0, DEZIP_ACCELERATE);
  tcase_add_test(tests, the_exponential_is_a_one_pole_filter);
}
