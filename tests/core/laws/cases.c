// SPDX-License-Identifier: ISC

// Faults that users of other smoothers have met, each as a small input.

#include "laws.h"

static float out[MAX_BLOCK];

static Subject*
start(int kind, DezipMode mode, double time, float value)
{
  const Trial trial = trial_of(kind * N_TRIAL_MODES);
  return start_at(&trial, RATE, (DezipSettings){.mode = mode, .time = time}, value);
}

START_TEST(a_fade_does_not_follow_the_buffer_size)
{
  Subject* const small = start(_i / N_TRIAL_MODES, DEZIP_LINEAR, 0.01, 0.0F);
  Subject* const large = start(_i / N_TRIAL_MODES, DEZIP_LINEAR, 0.01, 0.0F);
  for (int block = 0; block < 3; ++block) {
    hold(small, 1.0F, 64);
  }
  subject_run(large, 1.0F, out, trial_of(_i).is.is_signal ? 1024 : 240);
  ck_assert_float_eq_tol(out[239], 0.5F, 1e-7F);
  ck_assert_float_eq(hold(small, 1.0F, 48), out[239]);
  subject_free(small);
  subject_free(large);
}
END_TEST

START_TEST(a_slow_slew_does_not_freeze)
{
  const Trial trial = trial_of(_i);
  const DezipSettings settings = {.mode = DEZIP_SLEW, .time = 50.0, .range = 0.5};
  Subject* const subject = start_at(&trial, 192000.0, settings, 10.0F);
  ck_assert_float_eq(hold(subject, 0.0F, 192000), 9.99F);
  subject_free(subject);
}
END_TEST

START_TEST(a_small_step_moves)
{
  Subject* const subject = start(_i / N_TRIAL_MODES, DEZIP_LINEAR, 1.0, 1000.0F);
  ck_assert_float_eq(hold(subject, 1001.0F, 24000), 1000.5F);
  subject_free(subject);
}
END_TEST

START_TEST(a_ramp_ends_on_its_last_frame)
{
  for (uint32_t n_frames = 2; n_frames < 40; ++n_frames) {
    Subject* const subject = start(_i / N_TRIAL_MODES, DEZIP_LINEAR, n_frames / RATE, 0.0F);
    ck_assert_float_lt(hold(subject, 1.0F, n_frames - 1), 1.0F);
    ck_assert_float_eq(hold(subject, 1.0F, 1), 1.0F);
    subject_free(subject);
  }
}
END_TEST

START_TEST(no_time_is_immediate)
{
  const Trial trial = trial_of(_i);
  for (int time = 0; time >= -1; --time) {
    Subject* const subject = start(trial.kind, trial.mode, time, 0.0F);
    ck_assert_float_eq(hold(subject, 1.0F, 1), 1.0F);

    subject_configure(subject, (DezipSettings){.mode = trial.mode, .time = 1.0});
    ck_assert_float_ne(hold(subject, 0.0F, 100), 0.0F);
    subject_configure(subject, (DezipSettings){.mode = trial.mode, .time = time});
    ck_assert_float_eq(hold(subject, 0.0F, 1), 0.0F);
    subject_free(subject);
  }
}
END_TEST

START_TEST(nan_does_not_stay_in_the_state)
{
  const Trial trial = trial_of(_i);
  Subject* const subject =
    subject_new(trial.kind, RATE, (DezipSettings){.mode = trial.mode, .time = 0.01});
  ck_assert_float_eq(hold(subject, NAN, 64), 0.0F);
  ck_assert_float_eq(hold(subject, 0.5F, 1), 0.5F);
  ck_assert_float_eq(hold(subject, NAN, 64), 0.5F);
  ck_assert_float_eq(hold(subject, INFINITY, 64), 0.5F);
  ck_assert_float_eq(hold(subject, 0.25F, 1920), 0.25F);
  subject_free(subject);
}
END_TEST

START_TEST(a_decay_ends_at_zero)
{
  const Trial trial = trial_of(_i);
  Subject* const subject = start(_i / N_TRIAL_MODES, DEZIP_EXPONENTIAL, 0.05, 1.0F);
  for (int block = 0; block < 60; ++block) {
    trace(&trial, subject, 0.0F, out, 8000);
    for (int i = 0; i < 8000; ++i) {
      EXPECT(block * 8000 + i < 9599 ? isnormal(out[i]) : out[i] == 0.0F, "%g", (double)out[i]);
    }
  }
  subject_free(subject);
}
END_TEST

START_TEST(a_new_time_applies_at_once)
{
  Subject* const subject = start(_i / N_TRIAL_MODES, DEZIP_LINEAR, 10.0, 0.0F);
  ck_assert_float_eq_tol(hold(subject, 1.0F, 48000), 0.1F, 1e-6F);
  subject_configure(subject, (DezipSettings){.mode = DEZIP_LINEAR, .time = 0.01});
  ck_assert_float_eq_tol(hold(subject, 1.0F, 1), 0.1F + 1.0F / 480.0F, 1e-6F);
  ck_assert_float_eq(hold(subject, 1.0F, 959), 1.0F);
  subject_free(subject);
}
END_TEST

START_TEST(a_long_block_does_not_overshoot)
{
  Subject* const subject = start(_i / N_TRIAL_MODES, DEZIP_EXPONENTIAL, 0.001, 0.0F);
  subject_run(subject, 1.0F, out, 1024);
  for (int i = trial_of(_i).is.is_signal ? 0 : 1023; i < 1024; ++i) {
    EXPECT(out[i] > 0.0F && out[i] <= 1.0F, "frame %d is %g", i, (double)out[i]);
  }
  subject_free(subject);
}
END_TEST

START_TEST(down_mirrors_up)
{
  static float mirrored[1200];
  const Trial trial = trial_of(_i);
  Subject* const up = start(trial.kind, trial.mode, 0.05, 0.0F);
  Subject* const down = start(trial.kind, trial.mode, 0.05, 0.0F);

  for (int part = 0; part < 6; ++part) {
    trace(&trial, up, part ? 0.0F : 1.0F, out, 1200);
    trace(&trial, down, part ? 0.0F : -1.0F, mirrored, 1200);
    for (int i = 0; i < 1200; ++i) {
      EXPECT(out[i] == -mirrored[i], "%.9g against %.9g", (double)out[i], (double)mirrored[i]);
    }
  }
  subject_free(up);
  subject_free(down);
}
END_TEST

START_TEST(gravity_does_not_snap_at_its_start)
{
  Subject* const subject = start(_i / N_TRIAL_MODES, DEZIP_GRAVITY, 0.1, 0.0F);
  const float first = hold(subject, 1000.0F, 1);
  ck_assert(first > 0.0F && first < 0.01F);
  subject_free(subject);
}
END_TEST

static bool
is_unbounded_once(const Trial* trial)
{
  return is_unbounded(trial) && in_smoothstep(trial);
}

void
add_cases(TCase* tests)
{
  const TTest* const once[] = {a_fade_does_not_follow_the_buffer_size,
                               a_slow_slew_does_not_freeze,
                               a_small_step_moves,
                               a_ramp_ends_on_its_last_frame,
                               a_decay_ends_at_zero,
                               a_new_time_applies_at_once,
                               a_long_block_does_not_overshoot,
                               gravity_does_not_snap_at_its_start};
  for (int i = 0; i < COUNT(once); ++i) {
    add_law(tests, once[i], is_unbounded_once);
  }
  add_law(tests, no_time_is_immediate, is_unbounded);
  add_law(tests, nan_does_not_stay_in_the_state, is_unbounded);
  add_law(tests, down_mirrors_up, is_unbounded);
}
