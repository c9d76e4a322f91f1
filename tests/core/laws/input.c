// SPDX-License-Identifier: ISC

// Laws 7 and 9: input that never holds still, and input that is no number.

#include "closed_form.h"
#include "laws.h"

#include <fenv.h>
#include <float.h>

enum {
  TIME_FRAMES = 2400,
};

static const uint32_t blocks[] = {1, 7, 64, 480, 1200, 2400};

static float
jitter(Trial* trial, double value)
{
  return (float)(value + random_between(&trial->random, -1e-4, 1e-4));
}

/// Holds a jittering goal, and with `settings` a jittering time too. Returns the last output.
static float
hold_jittering(Trial* trial,
               Subject* subject,
               const DezipSettings* settings,
               double goal,
               uint32_t block,
               uint32_t n_frames)
{
  float value = 0.0F;
  for (uint32_t done = 0; done < n_frames; done += block) {
    if (settings) {
      DezipSettings shorter = *settings;
      shorter.time *= random_between(&trial->random, 0.9, 1.0);
      subject_configure(subject, shorter);
    }
    value = hold(subject, jitter(trial, goal), n_frames - done < block ? n_frames - done : block);
  }
  return value;
}

START_TEST(law_7_jitter_stalls_no_step)
{
  Trial trial = trial_of(_i);
  const double from = trial.is.is_fader ? 0.25 : 0.0;
  const double to = 1.0 - from;

  // A fader is slow to drive: it skips single frames, and takes one in six of the other rounds.
  for (int round = 0; round < 16 * COUNT(blocks); ++round) {
    const uint32_t block = blocks[round / 16];
    if (trial.is.is_fader ? block == 1 || (round + _i) % 6 : block == 1 && round & 8) {
      continue;
    }

    const DezipSettings settings = {
      .mode = trial.mode, .time = 0.05, .range = round & 1, .split = round & 2, .fall_time = 0.04};
    Subject* const subject = start_at(&trial, RATE, settings, (float)from);
    hold_jittering(&trial, subject, NULL, from, block,
                   round & 4 ? random_below(&trial.random, 5000) : 0);
    const double value = (double)hold_jittering(&trial, subject, round & 8 ? &settings : NULL, to,
                                                block, 2 * TIME_FRAMES);
    EXPECT(fabs(value - to) <= 0.01 * (to - from) + 2.0 * trial.is.rounding,
           "%s, mode %d, round %d: %g", trial.is.name, trial.mode, round, value);
    subject_free(subject);
  }
}
END_TEST

START_TEST(law_7_jitter_breaks_no_curve)
{
  Trial trial = trial_of(_i);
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

/// Checks the lag behind a ramp, at a range of 1.
static void
check_ramp(const Trial* trial, uint32_t block, double from, double per_frame, uint32_t n_times)
{
  const DezipSettings settings = {.mode = trial->mode, .time = 0.05, .range = 1.0};
  Subject* const subject = start_at(trial, RATE, settings, (float)from);
  const double hidden_frames = 2.0 * trial->is.rounding / fabs(per_frame);

  for (uint32_t done = block; done <= n_times * TIME_FRAMES; done += block) {
    const double value = (double)hold(subject, (float)(from + per_frame * done), block);
    const double lag = (done - (value - from) / per_frame - hidden_frames) / TIME_FRAMES;
    EXPECT(lag <= 2.0, "%s, mode %d, blocks of %u, %g a frame: %g adjust times behind at frame %u",
           trial->is.name, trial->mode, block, per_frame, lag, done);
  }
  subject_free(subject);
}

START_TEST(law_7_a_slow_fall_is_followed)
{
  const Trial trial = trial_of(_i);
  for (int i = 1; i < COUNT(blocks); ++i) {
    check_ramp(&trial, blocks[i], 0.75, -0.05 / TIME_FRAMES, 10);
  }
}
END_TEST

START_TEST(law_7_a_ramp_is_followed_up_to_the_top_speed)
{
  const Trial trial = trial_of(_i);
  for (int round = 0; round < 3 * COUNT(blocks); ++round) {
    const uint32_t block = blocks[round / 3];

    // In modes 4 to 9, what the goal moves between two curves is a step, and law 6 applies to it.
    const double largest = 1.0 / (0.125 + (double)block / TIME_FRAMES);
    const double top =
      fmin(closed_form_top_speed(trial.mode), trial.mode <= DEZIP_SLEW ? HUGE_VAL : largest);
    check_ramp(&trial, block, 0.0, (const double[]){0.01, 0.5, 0.99}[round % 3] * top / TIME_FRAMES,
               20);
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
    u += 32.0 / RATE / step_time(trial.mode, settings.time);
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
    const float goal = random_goal(&trial, -1.0, 1.0);
    const float number = bad[random_below(&trial.random, 3)];
    ck_assert_float_eq(hold(dirty, goal, 100), hold(clean, goal, 100));

    DezipSettings settings = good;
    double* const fields[] = {&settings.time, &settings.fall_time, &settings.range,
                              &settings.minimum, &settings.maximum};
    double* const field = fields[random_below(&trial.random, COUNT(fields))];

    // The library takes an infinite limit on its own side for no limit, which is no bad number.
    const bool lifts_a_limit = (field == &settings.minimum && number < 0.0F) ||
                               (field == &settings.maximum && number > 0.0F);
    *field = (double)(lifts_a_limit && !trial.is.is_plugin ? -number : number);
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

  for (int round = 0; round < (trial.is.is_stepped ? 300 : 3000); ++round) {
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
      ck_assert_float_eq(hold(subject, 1e-36F, 1), subject_rest(trial.kind, 1e-36F));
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
  ck_assert_float_eq(hold(subject, 0.0F, 4800), subject_rest(trial.kind, 0.0F));
  ck_assert_int_eq(fegetround(), FE_TOWARDZERO);
  fesetround(FE_TONEAREST);

  volatile float subnormal = FLT_MIN;
  subnormal = subnormal / 4.0F;
  ck_assert_float_eq(subnormal * 4.0F, FLT_MIN);
  subject_free(subject);
}
END_TEST

static bool
adds_curves(const Trial* trial)
{
  return is_unbounded_glide(trial) && trial->mode >= DEZIP_ACCELERATE;
}

void
add_input_laws(TCase* tests)
{
  add_law(tests, law_7_jitter_stalls_no_step, NULL);
  add_law(tests, law_7_jitter_breaks_no_curve, adds_curves);
  add_law(tests, law_7_a_slow_fall_is_followed, NULL);
  add_law(tests, law_7_a_ramp_is_followed_up_to_the_top_speed, is_unbounded);
  add_law(tests, law_7_automated_time_keeps_the_curve, is_unbounded);
  add_law(tests, law_9_a_bad_number_is_ignored, NULL);
  add_law(tests, law_9_output_is_finite_and_normal, NULL);
  add_law(tests, law_9_the_floating_point_mode_is_left_alone, NULL);
}
