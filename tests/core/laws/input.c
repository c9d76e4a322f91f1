// SPDX-License-Identifier: ISC

// Laws 7 and 9: input that never holds still, and input that is no number.

#include "closed_form.h"
#include "laws.h"

#include <fenv.h>
#include <float.h>

enum {
  TIME_FRAMES = 2400,
};

static const uint32_t blocks[] = {1, 7, 64, 480, 1200};

static float
jitter(Trial* trial, double value)
{
  return (float)(value + random_between(&trial->random, -1e-4, 1e-4));
}

/// Holds a jittering goal for a number of frames, and returns the last output.
static float
hold_jittering(Trial* trial, Subject* subject, double goal, uint32_t block, uint32_t n_frames)
{
  float value = 0.0F;
  for (uint32_t done = 0; done < n_frames; done += block) {
    value = hold(subject, jitter(trial, goal), n_frames - done < block ? n_frames - done : block);
  }
  return value;
}

START_TEST(law_7_jitter_stalls_no_step)
{
  Trial trial = trial_of(_i);
  for (int round = 0; round < 8 * COUNT(blocks); ++round) {
    const uint32_t block = blocks[round % COUNT(blocks)];
    const DezipSettings settings = {
      .mode = trial.mode, .time = 0.05, .range = round & 1, .split = round & 2, .fall_time = 0.04};
    Subject* const subject = start_at(&trial, RATE, settings, 0.0F);

    hold_jittering(&trial, subject, 0.0, block, round & 4 ? random_below(&trial.random, 5000) : 0);
    const float value = hold_jittering(&trial, subject, 1.0, block, 2 * TIME_FRAMES);
    ck_assert_msg(fabsf(value - 1.0F) <= 0.01F, "%s, mode %d, round %d: %g", trial.is.name,
                  trial.mode, round, (double)value);
    subject_free(subject);
  }
}
END_TEST

START_TEST(law_7_jitter_breaks_no_curve)
{
  Trial trial = trial_of(_i / 6 * N_MODES + DEZIP_ACCELERATE + _i % 6);
  for (int round = 0; round < 2 * COUNT(blocks); ++round) {
    const uint32_t block = blocks[round / 2];
    const DezipSettings settings = {
      .mode = trial.mode, .time = 0.05, .split = round & 1, .fall_time = 0.001};
    Subject* const subject = start_at(&trial, RATE, settings, 0.0F);

    for (uint32_t done = block; done < 2 * TIME_FRAMES; done += block) {
      const double value = (double)hold(subject, jitter(&trial, 1.0), block);
      const double ideal = closed_form(trial.mode, (double)done / TIME_FRAMES);
      EXPECT(fabs(value - ideal) < 1e-3, "%s, mode %d, round %d: frame %u is %g, not %g",
             trial.is.name, trial.mode, round, done, value, ideal);
    }
    subject_free(subject);
  }
}
END_TEST

START_TEST(law_7_a_ramp_is_followed)
{
  Trial trial = trial_of(_i);
  for (int round = 0; round < 3 * COUNT(blocks); ++round) {
    const uint32_t block = blocks[round / 3];

    // In modes 4 to 9, what the goal moves between two curves is a step, and law 6 applies to it.
    const double largest = 1.0 / (0.125 + (double)block / TIME_FRAMES);
    const double top =
      fmin(closed_form_top_speed(trial.mode), trial.mode <= DEZIP_SLEW ? HUGE_VAL : largest);
    const double per_frame = (const double[]){0.01, 0.5, 0.99}[round % 3] * top / TIME_FRAMES;
    const DezipSettings settings = {.mode = trial.mode, .time = 0.05, .range = 1.0};
    Subject* const subject = start_at(&trial, RATE, settings, 0.0F);

    for (uint32_t done = block; done < 20 * TIME_FRAMES; done += block) {
      const double value = (double)hold(subject, (float)(per_frame * done), block);
      const double lag = (done - value / per_frame) / TIME_FRAMES;
      EXPECT(lag <= 2.0, "%s, mode %d, round %d: %g adjust times behind at frame %u", trial.is.name,
             trial.mode, round, lag, done);
    }
    subject_free(subject);
  }
}
END_TEST

START_TEST(law_7_automated_time_keeps_the_curve)
{
  Trial trial = trial_of(_i);
  DezipSettings settings = {.mode = trial.mode, .time = 0.05};
  Subject* const subject = start_at(&trial, RATE, settings, 0.0F);

  // Progress is the sum of each block's length over the adjust time that it had.
  double u = 0.0;
  float value = 0.0F;
  while (u < 4.001) {
    settings.time = random_time(&trial.random, 0.02, 0.2);
    subject_configure(subject, settings);
    value = hold(subject, 1.0F, 32);
    u += 32.0 / RATE / settings.time;
    ck_assert_double_eq_tol(value, closed_form(trial.mode, u), 1.1e-6);
  }
  ck_assert_float_eq(value, 1.0F);
  subject_free(subject);
}
END_TEST

START_TEST(law_9_a_bad_number_is_ignored)
{
  Trial trial = trial_of(_i);
  const float bad[] = {NAN, INFINITY, -INFINITY};
  const DezipSettings good = {.mode = trial.mode,
                              .time = 0.05,
                              .fall_time = 0.03,
                              .split = true,
                              .range = 0.5,
                              .minimum = -2.0,
                              .maximum = 2.0};
  Subject* const clean = start_at(&trial, RATE, good, 0.0F);
  Subject* const dirty = start_at(&trial, RATE, good, 0.0F);

  for (int round = 0; round < 200; ++round) {
    const float goal = (float)random_between(&trial.random, -1.0, 1.0);
    const float number = bad[random_below(&trial.random, 3)];
    ck_assert_float_eq(hold(dirty, goal, 100), hold(clean, goal, 100));

    DezipSettings settings = good;
    double* const fields[] = {&settings.time, &settings.fall_time, &settings.range,
                              &settings.minimum, &settings.maximum};
    *fields[random_below(&trial.random, COUNT(fields))] = (double)number;
    subject_configure(dirty, settings);
    ck_assert_float_eq(hold(dirty, number, 100), hold(clean, goal, 100));
  }
  subject_free(clean);
  subject_free(dirty);
}
END_TEST

/// Returns anything from a subnormal to the largest float, and often an extreme.
static float
wild(Random* random)
{
  const float extremes[] = {0.0F, FLT_TRUE_MIN, FLT_MIN, 1.0F, FLT_MAX, INFINITY, NAN};
  const float size = random_below(random, 2) ? extremes[random_below(random, COUNT(extremes))]
                                             : (float)random_magnitude(random, 1e-44, 3e38);
  return random_below(random, 2) ? size : -size;
}

START_TEST(law_9_output_is_finite_and_normal)
{
  static float out[600];
  Trial trial = trial_of(_i);
  Random* const random = &trial.random;
  Subject* const subject = start_at(&trial, RATE, (DezipSettings){.time = 0.0}, 0.0F);

  for (int round = 0; round < 3000; ++round) {
    if (round % 8 == 0) {
      const bool is_wild = random_below(random, 2);
      subject_configure(subject, (DezipSettings){.mode = trial.mode,
                                                 .scale = random_below(random, 3),
                                                 .split = random_below(random, 2),
                                                 .time = is_wild ? (double)wild(random) : 0.002,
                                                 .fall_time = (double)wild(random),
                                                 .range = is_wild ? (double)wild(random) : 0.0,
                                                 .minimum = is_wild ? (double)wild(random) : 0.0,
                                                 .maximum = is_wild ? (double)wild(random) : 0.0});
    }
    if (round % 64 == 63) {
      subject_configure(subject, (DezipSettings){.time = 0.0});
      ck_assert_float_eq(hold(subject, 1e-36F, 1), 1e-36F);
    }

    const uint32_t n = (uint32_t)random_magnitude(random, 1.0, COUNT(out));
    trace(&trial, subject, wild(random), out, n);
    for (uint32_t i = 0; i < n; ++i) {
      EXPECT(out[i] == 0.0F || isnormal(out[i]), "%s, mode %d: %g in round %d", trial.is.name,
             trial.mode, (double)out[i], round);
    }
  }
  subject_free(subject);
}
END_TEST

START_TEST(law_9_the_floating_point_mode_is_left_alone)
{
  const Trial trial = trial_of(_i);
  ck_assert_int_eq(fesetround(FE_TOWARDZERO), 0);
  Subject* const subject =
    start_at(&trial, RATE, (DezipSettings){.mode = trial.mode, .time = 0.01}, 1.0F);
  ck_assert_float_eq(hold(subject, 0.0F, 4800), 0.0F);
  ck_assert_int_eq(fegetround(), FE_TOWARDZERO);
  fesetround(FE_TONEAREST);

  volatile float subnormal = FLT_MIN;
  subnormal = subnormal / 4.0F;
  ck_assert_float_eq(subnormal * 4.0F, FLT_MIN);
  subject_free(subject);
}
END_TEST

void
add_input_laws(TCase* tests)
{
  add_law(tests, law_7_jitter_stalls_no_step);
  tcase_add_loop_test(tests, law_7_jitter_breaks_no_curve, 0, n_subject_kinds * 6);
  add_law(tests, law_7_a_ramp_is_followed);
  add_law(tests, law_7_automated_time_keeps_the_curve);
  add_law(tests, law_9_a_bad_number_is_ignored);
  add_law(tests, law_9_output_is_finite_and_normal);
  add_law(tests, law_9_the_floating_point_mode_is_left_alone);
}
