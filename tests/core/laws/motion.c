// SPDX-License-Identifier: ISC

// Laws 4, 5 and 6: no jumps, no leaving the goals, and no passing the top speed.

#include "closed_form.h"
#include "laws.h"

static float out[MAX_BLOCK];

START_TEST(law_4_no_change_breaks_the_value)
{
  Trial trial = trial_of(_i);
  Random* const random = &trial.random;
  DezipSettings settings = {.mode = trial.mode, .time = 1.0, .fall_time = 1.0};
  float goal = 0.5F;
  Subject* const subject = start_at(&trial, RATE, settings, goal);

  for (int round = 0; round < 400; ++round) {
    const float before = hold(subject, goal, (uint32_t)random_magnitude(random, 1.0, 20000.0));

    const double time = random_time(random, 1.0, 4.0);
    switch (random_below(random, 10)) {
    case 0:
      settings.mode = random_below(random, 2) ? trial.mode : random_below(random, N_MODES);
      break;
    case 1:
      settings.time = time;
      break;
    case 2:
      settings.fall_time = time;
      settings.split = !settings.split;
      break;
    case 3:
      settings.range = random_below(random, 4) * 0.25;
      break;
    case 4:
      settings.scale = random_below(random, 3);
      break;
    default:
      goal = (float)random_between(random, 1.0, 2.0);
    }
    subject_configure(subject, settings);

    // A whole unit at the steepest slope of any mode is 3e-4 a frame.
    const float after = hold(subject, goal, 1);
    EXPECT(fabsf(after - before) < 1e-3F, "%s jumps from %g to %g in round %d", trial.is.name,
           (double)before, (double)after, round);
  }
  subject_free(subject);
}
END_TEST

START_TEST(law_4_smoothstep_keeps_its_velocity)
{
  Trial trial = trial_of(_i * N_MODES);
  const double n_frames = 480.0;
  const DezipSettings settings = {.time = n_frames / RATE, .range = 1.0};
  Subject* const subject = start_at(&trial, RATE, settings, 0.0F);

  // In ranges per adjust time squared; stopping dead from the top speed would be 720. A vector's
  // shortest leg accelerates at 24, and its brake at up to 8/3 of that.
  const double max_acceleration = trial.is.is_vector ? 88.0 : 12.0;
  double value = 0.0;
  double velocity = 0.0;
  for (int round = 0; round < 3000; ++round) {
    const uint32_t n = (uint32_t)random_magnitude(&trial.random, 1.0, 600.0);
    trace(&trial, subject, (float)random_between(&trial.random, 0.0, 1.0), out, n);
    for (uint32_t i = 0; i < n; ++i) {
      const double acceleration = ((double)out[i] - value - velocity) * n_frames * n_frames;
      EXPECT(fabs(acceleration) < max_acceleration, "%s: %g in round %d", trial.is.name,
             acceleration, round);
      velocity = (double)out[i] - value;
      value = (double)out[i];
    }
  }
  subject_free(subject);
}
END_TEST

START_TEST(law_5_stays_inside_its_goals)
{
  Trial trial = trial_of(_i);
  Random* const random = &trial.random;

  for (int round = 0; round < 40; ++round) {
    const float low = (float)random_between(random, -1.0, 1.0);
    const float high = low + (float)random_magnitude(random, 1e-6, 1.0);
    DezipSettings settings = {.mode = trial.mode, .scale = random_below(random, 2)};

    // Modes that overshoot are held by limits instead, which a vector lacks.
    if (trial.mode >= DEZIP_BOW) {
      settings.mode = trial.is.is_vector ? trial.mode - DEZIP_BOW : trial.mode;
      settings.minimum = (double)low;
      settings.maximum = (double)high;
    }

    Subject* const subject = start_at(&trial, RATE, settings, low);
    for (int change = 0; change < 60; ++change) {
      if (change % 20 == 0) {
        settings.time = random_time(random, 0.001, 0.02);
        settings.fall_time = random_time(random, 0.001, 0.02);
        settings.split = random_below(random, 2);
        settings.range = random_below(random, 2) * (double)((high - low) / 2.0F);
        subject_configure(subject, settings);
      }

      const float goal =
        (float)random_between(random, (double)(2 * low - high), (double)(2 * high - low));
      const uint32_t n = (uint32_t)random_magnitude(random, 1.0, 1000.0);
      trace(&trial, subject, fminf(fmaxf(goal, low), high), out, n);
      for (uint32_t i = 0; i < n; ++i) {
        EXPECT(out[i] >= low && out[i] <= high, "%s, mode %d: %.9g is outside %.9g to %.9g",
               trial.is.name, trial.mode, (double)out[i], (double)low, (double)high);
      }
    }
    subject_free(subject);
  }
}
END_TEST

/// Fails if the frames in `out` rise or fall by more than a limit. Returns the largest change.
static double
check_speed(const Trial* trial, float* last, uint32_t n_frames, double max_rise, double max_fall)
{
  double fastest = 0.0;
  for (uint32_t i = 0; i < n_frames; ++i) {
    const double change = (double)out[i] - (double)*last;
    const double rounding = 2.0 * float_spacing(4.0);
    EXPECT(change <= max_rise + rounding && -change <= max_fall + rounding,
           "%s, mode %d: %g in a frame is outside -%g to %g", trial->is.name, trial->mode, change,
           max_fall, max_rise);
    fastest = fmax(fastest, fabs(change));
    *last = out[i];
  }
  return fastest;
}

START_TEST(law_6_a_larger_step_takes_longer)
{
  Trial trial = trial_of(_i);
  for (int round = 0; round < 8; ++round) {
    const double range = (double)(float)random_between(&trial.random, 0.5, 1.0);
    const DezipSettings settings = {.mode = trial.mode, .time = 0.02, .range = range};
    const double top = closed_form_top_speed(trial.mode) * range / 960.0;
    const float goal = (float)random_between(&trial.random, 1.0, 2.5) * (round % 2 ? 1.0F : -1.0F);
    const double n_ranges = fabs((double)goal) / range;

    float last = 0.0F;
    Subject* const subject = start_at(&trial, RATE, settings, last);
    trace(&trial, subject, goal, out, MAX_BLOCK);
    ck_assert_double_gt(check_speed(&trial, &last, MAX_BLOCK, top, top), 0.97 * top);
    ck_assert_float_eq(last, goal);

    // The exponential runs straight until one range is left; the others stretch their curve.
    const double straight = (n_ranges - 1.0) / log(100.0);
    const double share = trial.mode == DEZIP_EXPONENTIAL
                           ? 1.0 - pow(100.0, straight - 1.0) / n_ranges
                           : closed_form(trial.mode, 1.0 / n_ranges);
    ck_assert_double_eq_tol(out[959], (double)goal * share, 2.5e-6);
    subject_free(subject);
  }
}
END_TEST

START_TEST(law_6_top_speed_holds_for_any_input)
{
  Trial trial = trial_of(_i / 4 * N_MODES + _i % 4);
  Random* const random = &trial.random;
  DezipSettings settings = {.mode = trial.mode};
  float last = 0.0F;
  Subject* const subject = start_at(&trial, RATE, settings, last);

  for (int round = 0; round < 3000; ++round) {
    if (round % 16 == 0) {
      settings.time = round % 3 && round ? settings.time : random_time(random, 0.001, 0.02);
      settings.fall_time = random_time(random, 0.001, 0.02);
      settings.split = !trial.is.is_vector && random_below(random, 2);
      settings.range =
        round % 5 ? settings.range : (double)(float)random_magnitude(random, 0.3, 8.0);
      subject_configure(subject, settings);
    }

    const uint32_t n = (uint32_t)random_magnitude(random, 1.0, 300.0);
    trace(&trial, subject, (float)random_between(random, -3.9, 3.9), out, n);
    const double top = closed_form_top_speed(trial.mode) * settings.range / RATE;
    check_speed(&trial, &last, n, top / settings.time,
                top / (settings.split ? settings.fall_time : settings.time));
  }
  subject_free(subject);
}
END_TEST

void
add_motion_laws(TCase* tests)
{
  add_law(tests, law_4_no_change_breaks_the_value);
  tcase_add_loop_test(tests, law_4_smoothstep_keeps_its_velocity, 0, n_subject_kinds);
  add_law(tests, law_5_stays_inside_its_goals);
  add_law(tests, law_6_a_larger_step_takes_longer);
  tcase_add_loop_test(tests, law_6_top_speed_holds_for_any_input, 0, n_subject_kinds * 4);
}
