// SPDX-License-Identifier: ISC

// Laws 5 and 6: no leaving the goals, and no passing the top speed.

#include "closed_form.h"
#include "laws.h"

static float out[MAX_BLOCK];

START_TEST(law_5_stays_inside_its_goals)
{
  Trial trial = trial_of(_i);
  Random* const random = &trial.random;

  for (int round = 0; round < (trial.is.is_stepped ? 8 : 40); ++round) {
    const float low = random_goal(&trial, -1.0, 1.0);
    const float high = low + (float)random_magnitude(random, 1e-6, 1.0);
    DezipSettings settings = {.mode = trial.mode, .scale = random_below(random, 2)};

    // Modes that overshoot are held by limits instead, where there are any.
    const bool overshoots = trial.mode >= DEZIP_BOW && trial.mode <= DEZIP_BOUNCE;
    if (overshoots) {
      settings.mode = has_scales(&trial) ? trial.mode : trial.mode - DEZIP_BOW;
      settings.minimum = (double)low;
      settings.maximum = (double)high;
    }

    Subject* const subject = start_at(&trial, RATE, settings, low);
    const float lowest = subject_rest(trial.kind, low);
    float highest = overshoots && has_scales(&trial) ? high : lowest;
    for (int change = 0; change < 60; ++change) {
      if (change % 20 == 0) {
        settings.time = random_time(random, 0.001, 0.02);
        settings.fall_time = random_time(random, 0.001, 0.02);
        settings.split = random_below(random, 2);
        settings.range = random_below(random, 2) * (double)((high - low) / 2.0F);
        subject_configure(subject, settings);
      }

      const float wide =
        (float)random_between(random, (double)(2 * low - high), (double)(2 * high - low));
      const float goal = fminf(fmaxf(wide, low), high);
      highest = fmaxf(highest, subject_rest(trial.kind, goal));

      const uint32_t n = (uint32_t)random_magnitude(random, 1.0, 1000.0);
      trace(&trial, subject, goal, out, n);
      for (uint32_t i = 0; i < n; ++i) {
        EXPECT(out[i] >= lowest && out[i] <= highest, "%s, mode %d: %.9g is outside %.9g to %.9g",
               trial.is.name, trial.mode, (double)out[i], (double)lowest, (double)highest);
      }
    }
    subject_free(subject);
  }
}
END_TEST

/** Fails if the frames in `out` rise or fall faster than a limit. Returns the greatest speed.

    MIDI's is measured over 32 frames, so that rounding does not hide it. */
static double
check_speed(const Trial* trial, float* last, uint32_t n_frames, double max_rise, double max_fall)
{
  const uint32_t longest = trial->is.is_stepped ? 32 : 1;
  const double rounding = 2.0 * (trial->is.is_fader ? trial->is.rounding : float_spacing(4.0));
  double fastest = 0.0;
  for (uint32_t i = 0; i < n_frames; ++i) {
    const uint32_t n = i < longest ? i + 1 : longest;
    const double change = (double)out[i] - (double)(i < longest ? *last : out[i - longest]);
    EXPECT(change <= n * max_rise + rounding && -change <= n * max_fall + rounding,
           "%s, mode %d: %g a frame is outside -%g to %g", trial->is.name, trial->mode, change / n,
           max_fall, max_rise);
    fastest = fmax(fastest, fabs(change) / longest);
  }
  *last = out[n_frames - 1];
  return fastest;
}

START_TEST(law_6_a_larger_step_takes_longer)
{
  Trial trial = trial_of(_i);
  const double unit = trial.is.is_fader ? 0.2 : 1.0;
  for (int round = 0; round < 8; ++round) {
    const double sign = round % 2 ? 1.0 : -1.0;
    const double range = (double)(float)(unit * random_between(&trial.random, 0.5, 1.0));
    const DezipSettings settings = {.mode = trial.mode, .time = 0.02, .range = range};
    const double top = closed_form_top_speed(trial.mode) * range / 960.0;
    const double start = trial.is.is_fader ? 0.5 - sign / 4.0 : 0.0;
    const float goal = (float)(start + sign * unit * random_between(&trial.random, 1.05, 2.5));

    float last = subject_rest(trial.kind, (float)start);
    const double from = (double)last;
    const double step = (double)subject_rest(trial.kind, goal) - from;
    const double n_ranges = fabs(step) / range;

    Subject* const subject = start_at(&trial, RATE, settings, (float)start);
    trace(&trial, subject, goal, out, MAX_BLOCK);
    ck_assert_double_gt(check_speed(&trial, &last, MAX_BLOCK, top, top),
                        (trial.is.is_stepped ? 0.5 : 0.97) * top);
    ck_assert_float_eq(last, subject_rest(trial.kind, goal));

    // The exponential runs straight until one range is left; the others stretch their curve.
    const double straight = (n_ranges - 1.0) / log(100.0);
    const double share = trial.mode == DEZIP_EXPONENTIAL
                           ? 1.0 - pow(100.0, straight - 1.0) / n_ranges
                           : closed_form(trial.mode, 1.0 / n_ranges);
    ck_assert_double_eq_tol(out[959], from + step * share, 2.5e-6 + trial.is.rounding);
    subject_free(subject);
  }
}
END_TEST

START_TEST(law_6_top_speed_holds_for_any_input)
{
  Trial trial = trial_of(_i);
  Random* const random = &trial.random;
  DezipSettings settings = {.mode = trial.mode};
  const double unit = trial.is.is_fader ? 0.125 : 1.0;
  float last = subject_rest(trial.kind, 0.0F);
  Subject* const subject = start_at(&trial, RATE, settings, 0.0F);

  for (int round = 0; round < 3000; ++round) {
    if (round % 16 == 0) {
      settings.time = round % 3 && round ? settings.time : random_time(random, 0.001, 0.02);
      settings.fall_time = random_time(random, 0.001, 0.02);
      settings.split = !trial.is.is_vector && random_below(random, 2);
      settings.range =
        round % 5 ? settings.range : unit * (double)(float)random_magnitude(random, 0.3, 8.0);
      subject_configure(subject, settings);
    }

    const uint32_t n = (uint32_t)random_magnitude(random, 1.0, 300.0);
    trace(&trial, subject, random_goal(&trial, -3.9, 3.9), out, n);
    const double top = closed_form_top_speed(trial.mode) * settings.range / RATE;
    check_speed(&trial, &last, n, top / settings.time,
                top / (settings.split ? settings.fall_time : settings.time));
  }
  subject_free(subject);
}
END_TEST

static bool
has_a_top_speed(const Trial* trial)
{
  return trial->mode <= DEZIP_SLEW;
}

void
add_motion_laws(TCase* tests)
{
  add_law(tests, law_5_stays_inside_its_goals, NULL);
  add_law(tests, law_6_a_larger_step_takes_longer, is_glide);
  add_law(tests, law_6_top_speed_holds_for_any_input, has_a_top_speed);
}
