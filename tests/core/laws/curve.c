// SPDX-License-Identifier: ISC

// Laws 1, 2, 3 and 8: the curve, whatever the blocks, and where it starts and ends.

#include "closed_form.h"
#include "laws.h"

#include <string.h>

static const double rates[] = {8000.0, 44100.0, 48000.0, 96000.0, 192000.0, 768000.0};

/** Checks a step from rest, which has an adjust time of `n_frames`, until it must have arrived.

    The blocks are random, and up to `max_block` long. Returns where the subject rests. */
static float
check_step(Trial* trial,
           Subject* subject,
           double n_frames,
           float from,
           float goal,
           uint32_t max_block)
{
  static float out[MAX_BLOCK];
  const float to = subject_rest(trial->kind, goal);
  const double step = (double)to - (double)from;

  // Slew covers one unit per adjust time when there is no range.
  const double duration = trial->mode == DEZIP_SLEW ? n_frames * fabs(step) : n_frames;
  const double n_to_arrive = fmax(ceil(duration * (trial->mode == DEZIP_EXPONENTIAL ? 4 : 1)), 1);

  uint32_t n = 0;
  for (uint32_t done = 0; done < n_to_arrive; done += n) {
    n = (uint32_t)fmin(1 + random_below(&trial->random, max_block), n_to_arrive - done);
    subject_run(subject, goal, out, n);

    const uint32_t stride = n_to_arrive > 1e5 ? 499 : 1;
    for (uint32_t i = trial->is.is_signal ? (n - 1) % stride : n - 1; i < n; i += stride) {
      const double u = (done + i + 1) / duration;
      const double ideal = (double)from + step * closed_form(trial->mode, u);
      EXPECT(fabs((double)out[i] - ideal) <= 1e-6 * fabs(step) + rounding_at(trial, ideal),
             "%s, mode %d, %g to %g in %g frames: frame %u is %.9g, not %.9g", trial->is.name,
             trial->mode, (double)from, (double)to, n_frames, done + i, (double)out[i], ideal);
    }
  }
  ck_assert_float_eq(out[n - 1], to);
  return to;
}

static void
check_first_step(Trial* trial, double rate, double time, float from, float to, uint32_t max_block)
{
  Subject* const subject =
    start_at(trial, rate, (DezipSettings){.mode = trial->mode, .time = time}, from);
  check_step(trial, subject, step_time(trial->mode, time) * rate, from, to, max_block);
  subject_free(subject);
}

START_TEST(law_2_and_3_random_steps_follow_the_table_and_arrive)
{
  Trial trial = trial_of(_i);
  for (int round = 0; round < 24; ++round) {
    const double size =
      trial.mode == DEZIP_SLEW ? 1.0 : random_magnitude(&trial.random, 1e-20, 1e35);
    const float from = (float)(size * random_between(&trial.random, -1.0, 1.0));
    const float to = (float)(size * random_between(&trial.random, -1.0, 1.0));
    const double time = random_time(&trial.random, 1e-4, 0.05);
    check_first_step(&trial, rates[round % COUNT(rates)], time, from, to, round % 5 ? 700 : 3);
  }
}
END_TEST

START_TEST(law_2_and_3_rises_and_falls_have_their_own_times_at_any_rate)
{
  Trial trial = trial_of(_i);
  for (int r = 0; r < COUNT(rates); ++r) {
    const DezipSettings settings = {.mode = trial.mode,
                                    .time = random_time(&trial.random, 0.001, 0.02),
                                    .fall_time = random_time(&trial.random, 0.001, 0.02),
                                    .split = true};
    Subject* const subject = start_at(&trial, rates[r], settings, 0.5F);

    // The middle of a fader's travel leaves room to overshoot.
    float value = subject_rest(trial.kind, 0.5F);
    for (int step = 0; step < 4; ++step) {
      const bool falls = step % 2;
      const double goal = random_between(&trial.random, 0.0, 0.19) + (falls ? 0.3 : 0.52);
      const double time = falls && !trial.is.is_vector ? settings.fall_time : settings.time;
      value = check_step(&trial, subject, step_time(trial.mode, time) * rates[r], value,
                         (float)goal, 1000);
    }
    subject_free(subject);
  }
}
END_TEST

START_TEST(law_2_slow_and_small_steps_are_exact)
{
  Trial trial = trial_of(_i);
  check_first_step(&trial, 192000.0, 60.0, 1.0F, 0.0F, MAX_BLOCK);
  check_first_step(&trial, 192000.0, 2.0, 1000.0F, 1001.0F, MAX_BLOCK);
  check_first_step(&trial, RATE, 0.05, 1000.0F, 1001.0F, 256);
}
END_TEST

START_TEST(law_2_and_9_a_time_past_the_longest_is_the_longest)
{
  Trial trial = trial_of(_i);
  const double longest = trial.is.is_plugin ? 60.0 : 86400.0;

  // MIDI is read with a message on every frame, which is slow, so it gets fewer frames.
  const double rate = (trial.is.is_stepped ? 8000.0 : 192000.0) * 60.0 / longest;
  Subject* const subject = start_at(&trial, rate, (DezipSettings){.time = 1e6}, 1.0F);
  check_step(&trial, subject, longest * rate, subject_rest(trial.kind, 1.0F), 0.1F, MAX_BLOCK);
  subject_free(subject);
}
END_TEST

static DezipSettings
random_settings(Trial* trial)
{
  Random* const random = &trial->random;
  const bool has_limits = !random_below(random, 3);
  return (DezipSettings){.mode = random_below(random, 4) ? trial->mode
                                                         : random_below(random, N_TRIAL_MODES),
                         .scale = random_below(random, 2) ? 0 : random_below(random, 3),
                         .time = random_time(random, 1e-4, 0.05),
                         .fall_time = random_time(random, 1e-4, 0.05),
                         .split = !random_below(random, 3),
                         .range = random_below(random, 2) * 0.5,
                         .minimum = has_limits * -0.75,
                         .maximum = has_limits * 0.5};
}

START_TEST(law_1_slicing_changes_nothing)
{
  static float whole[MAX_BLOCK];
  static float sliced[MAX_BLOCK];
  Trial trial = trial_of(_i);
  const DezipSettings first = random_settings(&trial);
  Subject* const a = start_at(&trial, RATE, first, 0.25F);
  Subject* const b = start_at(&trial, RATE, first, 0.25F);

  for (int round = 0; round < (trial.is.is_fader ? 60 : 300); ++round) {
    if (trial.is.is_plugin && trial.is.is_signal && !random_below(&trial.random, 8)) {
      const bool enabled = random_below(&trial.random, 4);
      subject_enable(a, enabled);
      subject_enable(b, enabled);
    }
    if (!random_below(&trial.random, 5)) {
      const DezipSettings settings = random_settings(&trial);
      subject_configure(a, settings);
      subject_configure(b, settings);
    }

    const float goal = random_goal(&trial, -1.0, 1.0);
    const uint32_t n_frames = (uint32_t)random_magnitude(&trial.random, 1.0, 5000.0);
    subject_run(a, goal, whole, n_frames);

    const uint32_t max_block = 2 + (uint32_t)random_magnitude(&trial.random, 0.1, 300.0);
    for (uint32_t done = 0, n = 0; done < n_frames; done += n) {
      n = (uint32_t)fmin(random_below(&trial.random, max_block), n_frames - done);
      subject_run(b, goal, sliced + done, n);
    }

    if (trial.is.is_signal) {
      EXPECT(!memcmp((void*)whole, (void*)sliced, n_frames * sizeof(float)),
             "%s differs in round %d", trial.is.name, round);
    } else {
      ck_assert_float_eq_tol(whole[n_frames - 1], sliced[n_frames - 1], 1e-6F);
    }
  }
  subject_free(a);
  subject_free(b);
}
END_TEST

START_TEST(law_3_arrives_after_any_changes)
{
  Trial trial = trial_of(_i);
  DezipSettings settings = {.mode = trial.mode, .time = 0.01};
  Subject* const subject = start_at(&trial, RATE, settings, 0.0F);

  for (int round = 0; round < (trial.is.is_stepped ? 40 : 200); ++round) {
    float goal = 0.0F;
    for (uint32_t n_changes = 1 + random_below(&trial.random, 30); n_changes; --n_changes) {
      if (!random_below(&trial.random, 6)) {
        settings.mode = random_below(&trial.random, 2) && n_changes > 1
                          ? random_below(&trial.random, N_TRIAL_MODES)
                          : trial.mode;
        settings.time = random_time(&trial.random, 0.002, 0.02);
        settings.fall_time = random_time(&trial.random, 0.0002, settings.time);
        settings.split = random_below(&trial.random, 2);
        subject_configure(subject, settings);
      }
      goal = (float)random_between(&trial.random, 0.3, 0.7);
      hold(subject, goal, (uint32_t)random_magnitude(&trial.random, 1.0, 500.0));
    }

    const double n_times = settings.mode == DEZIP_EXPONENTIAL ? 4.0 : 2.0;
    const double seconds =
      settings.mode == DEZIP_TRACE ? settings.time + 0.012 : n_times * settings.time;
    ck_assert_float_eq(hold(subject, goal, (uint32_t)ceil(seconds * RATE)),
                       subject_rest(trial.kind, goal));
  }
  subject_free(subject);
}
END_TEST

START_TEST(law_2_split_gives_each_direction_its_time)
{
  const Trial trial = trial_of(_i);
  const DezipSettings settings = {
    .mode = trial.mode, .time = 0.01, .fall_time = 0.1, .split = true};
  const double fall_frames = trial.is.is_vector ? 480.0 : 4800.0;
  Subject* const subject = start_at(&trial, RATE, settings, 0.0F);

  ck_assert_double_eq_tol(hold(subject, 1.0F, 150), closed_form(trial.mode, 150 / 480.0), 1e-6);
  hold(subject, 1.0F, 1920);
  ck_assert_double_eq_tol(hold(subject, 0.0F, 150),
                          1.0 - closed_form(trial.mode, 150 / fall_frames), 1e-6);
  subject_free(subject);
}
END_TEST

START_TEST(law_2_a_fast_fall_cuts_a_slow_rise_short)
{
  const Trial trial = trial_of(_i);
  const DezipSettings settings = {
    .mode = trial.mode, .time = 10.0, .fall_time = 0.01, .split = true};
  Subject* const subject = start_at(&trial, RATE, settings, 0.0F);

  ck_assert_float_ne(hold(subject, 1.0F, 48000), 0.0F);
  ck_assert(trial.is.is_vector || hold(subject, -0.5F, 1920) == -0.5F);
  subject_free(subject);
}
END_TEST

START_TEST(law_8_each_activation_starts_at_the_goal)
{
  Trial trial = trial_of(_i);
  for (int round = 0; round < 6; ++round) {
    DezipSettings settings = random_settings(&trial);
    settings.minimum = settings.maximum;
    Subject* const subject = subject_new(trial.kind, RATE, settings);

    for (int activation = 0; activation < 3; ++activation) {
      const float goal = random_goal(&trial, -100.0, 100.0);
      ck_assert_float_eq(hold(subject, goal, 1), subject_rest(trial.kind, goal));
      ck_assert_float_eq(hold(subject, goal, 63), subject_rest(trial.kind, goal));
      hold(subject, 1.0F, 3);
      subject_restart(subject);
    }
    subject_free(subject);
  }
}
END_TEST

void
add_curve_laws(TCase* tests)
{
  add_law(tests, law_1_slicing_changes_nothing, NULL);
  add_law(tests, law_2_and_3_random_steps_follow_the_table_and_arrive, is_unbounded);
  add_law(tests, law_2_and_3_rises_and_falls_have_their_own_times_at_any_rate, NULL);
  add_law(tests, law_2_slow_and_small_steps_are_exact, is_unbounded);
  add_law(tests, law_2_and_9_a_time_past_the_longest_is_the_longest, in_smoothstep);
  add_law(tests, law_2_split_gives_each_direction_its_time, is_unbounded_glide);
  add_law(tests, law_2_a_fast_fall_cuts_a_slow_rise_short, is_unbounded);
  add_law(tests, law_3_arrives_after_any_changes, NULL);
  add_law(tests, law_8_each_activation_starts_at_the_goal, NULL);
}
