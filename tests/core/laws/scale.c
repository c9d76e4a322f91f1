// SPDX-License-Identifier: ISC

// Limits, and the logarithmic and circular scales.

#include "closed_form.h"
#include "laws.h"

static float out[MAX_BLOCK];

START_TEST(limits_clamp_the_goal_and_give_the_range)
{
  const Trial trial = trial_of(_i);
  const DezipSettings settings = {
    .mode = trial.mode, .time = 0.02, .minimum = -1.0, .maximum = 3.0};
  Subject* const subject = subject_new(trial.kind, RATE, settings);
  ck_assert_float_eq(hold(subject, -50.0F, 1), -1.0F);

  trace(&trial, subject, 50.0F, out, 3840);
  for (int i = 0; i < 3840; ++i) {
    const double share =
      fmin(fmax(closed_form(trial.mode, (i + 1) / RATE / step_time(trial.mode, 0.02)), 0.0), 1.0);
    EXPECT(fabs((double)out[i] - (4.0 * share - 1.0)) < 4e-6, "frame %d is %g", i, (double)out[i]);
  }
  ck_assert_float_eq(out[3839], 3.0F);

  // The goal as it was given is still there when the limits go.
  subject_configure(subject, (DezipSettings){.mode = trial.mode, .time = 0.001});
  ck_assert_float_eq(hold(subject, 50.0F, 4800), 50.0F);
  subject_free(subject);
}
END_TEST

START_TEST(moving_limits_hold_the_output_and_stall_nothing)
{
  Trial trial = trial_of(_i);
  DezipSettings settings = {.mode = trial.mode, .time = 0.02, .minimum = -1.0, .maximum = 2.0};
  Subject* const subject = start_at(&trial, RATE, settings, 0.0F);

  float value = 0.0F;
  for (int block = 0; block < 60; ++block) {
    settings.maximum = (double)(float)random_between(&trial.random, 2.0, 2.1);
    subject_configure(subject, settings);
    value = hold(subject, 1.0F, 32);
  }
  ck_assert_float_eq_tol(value, 1.0F, 0.01F);

  hold(subject, -1.0F, 20);
  settings.maximum = 0.125;
  subject_configure(subject, settings);
  trace(&trial, subject, -1.0F, out, MAX_BLOCK);
  for (int i = 0; i < MAX_BLOCK; ++i) {
    EXPECT(out[i] >= -1.0F && out[i] <= 0.125F, "frame %d is %g", i, (double)out[i]);
  }
  ck_assert_float_eq(out[MAX_BLOCK - 1], -1.0F);
  subject_free(subject);
}
END_TEST

START_TEST(logarithmic_is_even_in_octaves)
{
  Trial trial = trial_of(_i);
  for (int round = 0; round < 12; ++round) {
    const float sign = round % 2 ? 1.0F : -1.0F;
    const float from = sign * (float)random_magnitude(&trial.random, 20.0, 20000.0);
    const float to =
      round < 2 ? from * 1.001F : sign * (float)random_magnitude(&trial.random, 20.0, 20000.0);
    const double octaves = log2((double)to / (double)from);
    const double time = random_time(&trial.random, 0.001, 0.16);

    // A range of one octave stretches a longer move. Slew keeps that speed on any move.
    const double range = trial.mode != DEZIP_EXPONENTIAL && is_glide(&trial) && round % 3 == 0;
    const double stretch =
      trial.mode == DEZIP_SLEW ? fabs(octaves) : fmax(fabs(octaves) * range, 1.0);
    const DezipSettings settings = {
      .mode = trial.mode, .scale = DEZIP_SCALE_LOGARITHMIC, .time = time, .range = range};
    Subject* const subject = start_at(&trial, RATE, settings, from);

    trace(&trial, subject, to, out, MAX_BLOCK);
    for (int i = 0; i < MAX_BLOCK; ++i) {
      const double u = (i + 1) / RATE / (step_time(trial.mode, time) * stretch);
      const double ideal = (double)from * exp2(octaves * closed_form(trial.mode, u));
      const double allowed =
        1e-6 * fmin(fabs((double)(to - from)), fabs(ideal)) + 0.5 * float_spacing(ideal);
      EXPECT(fabs((double)out[i] - ideal) <= allowed,
             "%s, mode %d, round %d: frame %d is %.9g, not %.9g", trial.is.name, trial.mode, round,
             i, (double)out[i], ideal);
    }
    ck_assert_float_eq(hold(subject, to, 96000), to);
    subject_free(subject);
  }
}
END_TEST

START_TEST(logarithmic_passes_through_zero)
{
  const Trial trial = trial_of(_i);
  const DezipSettings settings = {
    .mode = trial.mode, .scale = DEZIP_SCALE_LOGARITHMIC, .time = 0.002};
  const float goals[] = {1.0F, 0.0F, -1.0F, 1.0F};
  Subject* const subject = start_at(&trial, RATE, settings, 0.0F);

  for (int step = 0; step < COUNT(goals); ++step) {
    trace(&trial, subject, goals[step], out, MAX_BLOCK);
    for (int i = 0; i < MAX_BLOCK; ++i) {
      EXPECT(isfinite(out[i]), "frame %d is not finite", i);
    }
    ck_assert_float_ne(out[0], goals[step]);
    ck_assert_float_eq(out[MAX_BLOCK - 1], goals[step]);
  }
  subject_free(subject);
}
END_TEST

START_TEST(circular_goes_the_short_way)
{
  Trial trial = trial_of(_i);
  for (int round = 0; round < 12; ++round) {
    const double low = round % 2 ? 0.0 : -180.0;
    const float from =
      round < 2 ? (float)low + 359.0F : (float)random_between(&trial.random, low, low + 360.0);
    const float to =
      round < 2 ? (float)low + 1.0F : (float)random_between(&trial.random, low, low + 360.0);
    const double way = remainder((double)to - (double)from, 360.0);
    const DezipSettings settings = {.mode = trial.mode,
                                    .scale = DEZIP_SCALE_CIRCULAR,
                                    .time = 0.04,
                                    .range = 180.0,
                                    .maximum = round % 2 * 360.0};
    const double n_frames =
      RATE * step_time(trial.mode, 0.04) * (trial.mode == DEZIP_SLEW ? fabs(way) / 180.0 : 1.0);
    Subject* const subject = start_at(&trial, RATE, settings, from);

    trace(&trial, subject, to, out, MAX_BLOCK);
    for (int i = 0; i < MAX_BLOCK; ++i) {
      const double value = (double)out[i];
      const double ideal = (double)from + way * closed_form(trial.mode, (i + 1) / n_frames);
      EXPECT(value >= low && value <= low + 360.0 &&
               fabs(remainder(value - ideal, 360.0)) <=
                 1e-6 * fabs(way) + 0.5 * float_spacing(value),
             "%s, mode %d, round %d: frame %d is %.9g, not %.9g", trial.is.name, trial.mode, round,
             i, value, ideal);
    }
    ck_assert_float_eq(out[MAX_BLOCK - 1], to);
    subject_free(subject);
  }
}
END_TEST

START_TEST(circular_follows_a_spin_and_wraps_its_goal)
{
  const Trial trial = trial_of(_i);
  const DezipSettings settings = {
    .mode = trial.mode, .scale = DEZIP_SCALE_CIRCULAR, .time = 0.01, .range = 180.0};
  Subject* const subject = start_at(&trial, RATE, settings, 0.0F);

  // 30 degrees per adjust time, for ten turns
  for (int degrees = 0; degrees <= 3610; ++degrees) {
    const double lag = remainder(degrees - (double)hold(subject, (float)degrees, 16), 360.0);
    EXPECT(fabs(lag) <= 60.0, "%g degrees behind", lag);
  }
  ck_assert_float_eq(hold(subject, 3610.0F, 1920), 10.0F);
  subject_free(subject);
}
END_TEST

START_TEST(circular_keeps_its_way_under_jitter)
{
  Trial trial = trial_of(_i);
  const DezipSettings settings = {
    .mode = trial.mode, .scale = DEZIP_SCALE_CIRCULAR, .time = 0.02, .range = 180.0};
  Subject* const subject = start_at(&trial, RATE, settings, 0.0F);

  // The bow pulls back until the goal is more than half a turn away.
  for (int block = 0; block < 240; ++block) {
    out[block] = hold(subject, (float)random_between(&trial.random, 174.99, 175.01), 8);
    EXPECT(trial.mode == DEZIP_ELASTIC || out[block] > -30.0F, "at %g", (double)out[block]);
  }
  ck_assert_float_eq_tol(out[239], 175.0F, 1.75F);
  subject_free(subject);
}
END_TEST

void
add_scale_laws(TCase* tests)
{
  add_law(tests, limits_clamp_the_goal_and_give_the_range, has_scales);
  add_law(tests, moving_limits_hold_the_output_and_stall_nothing, has_scales);
  add_law(tests, logarithmic_is_even_in_octaves, has_scales);
  add_law(tests, logarithmic_passes_through_zero, has_scales);
  add_law(tests, circular_goes_the_short_way, has_scales);
  add_law(tests, circular_follows_a_spin_and_wraps_its_goal, has_scales);
  add_law(tests, circular_keeps_its_way_under_jitter, has_scales);
}
