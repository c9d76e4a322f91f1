// SPDX-License-Identifier: ISC

// Laws 1, 2, 3, 6 and 8 through the gain and MIDI plugins: the curve, its speed and its ends.

#include "trial.h"

#include <string.h>

static double out[65536];

/// Checks a step from rest at `from`, which takes `n_frames`, until it must have arrived.
static double
check_step(Fader* fader, DezipMode mode, double from, double goal, double n_frames, uint32_t block)
{
  const double to = fader_aim(fader, goal);
  const double duration = n_frames * (mode == DEZIP_SLEW ? fabs(to - from) : 1.0);
  const uint32_t end = (uint32_t)(duration * (mode == DEZIP_EXPONENTIAL ? 4.0 : 1.0)) + 1;

  double last = from;
  for (uint32_t done = 0, n = 0; done < end; done += n) {
    n = end - done < block ? end - done : block;
    last = fader_run(fader, out, n);
    for (uint32_t i = 0; i<n; i += end> 100000 ? 499 : 1) {
      const double ideal = from + (to - from) * closed_form(mode, (done + i + 1) / duration);
      EXPECT(fabs(out[i] - ideal) <= 1e-6 * fabs(to - from) + fader->error,
             "%s, %g to %g: frame %u is %.9g, not %.9g", fader->kind.uri, from, to, done + i,
             out[i], ideal);
    }
  }
  ck_assert_double_eq(last, to);
  return to;
}

START_TEST(laws_2_and_3_steps_follow_the_table_at_any_rate_and_arrive)
{
  static const double rates[] = {8000.0, 44100.0, 192000.0, 768000.0};
  Random random = {(uint64_t)_i};

  for (int r = 0; r < COUNT(rates); ++r) {
    const double rise_ms = 1 + random_below(&random, 20);
    const double fall_ms = 1 + random_below(&random, 20);
    Fader fader = fader_of(_i, rates[r], rise_ms);
    fader_set(&fader, "split", 1);
    fader_set(&fader, "fall_time", fall_ms);

    // The middle of the travel leaves room to overshoot.
    double value = hold(&fader, 0.5, 1);
    for (int step = 0; step < 4; ++step) {
      const double goal = random_between(&random, 0.0, 0.19) + (step % 2 ? 0.3 : 0.52);
      const double n_frames = (step % 2 ? fall_ms : rise_ms) * rates[r] / 1000.0;
      value =
        check_step(&fader, mode_of(_i), value, goal, n_frames, 32 + random_below(&random, 999));
    }
    fader_free(&fader);
  }
}
END_TEST

START_TEST(laws_2_and_9_the_longest_time_is_a_minute_and_is_exact)
{
  // At 192 kHz the gains; at 8 kHz the MIDI plugins, which are sampled here on every frame.
  const double rate = _i < N_GAIN_KINDS ? 192000.0 : 8000.0;
  Fader fader = fader_of(_i * N_MODES, rate, 1e9);
  check_step(&fader, DEZIP_SMOOTHSTEP, hold(&fader, 1.0, 1), 0.1, 60.0 * rate, 8192);
  fader_free(&fader);
}
END_TEST

START_TEST(law_1_slicing_changes_nothing)
{
  static const char* const switches[] = {"enabled", "split", "range", "mode"};
  static double sliced[COUNT(out)];
  Random random = {(uint64_t)_i};
  Fader a = fader_of(_i, RATE, 10.0);
  Fader b = fader_of(_i, RATE, 10.0);

  for (int round = 0; round < 60; ++round) {
    const char* const symbol = switches[random_below(&random, COUNT(switches))];
    const double setting = random_below(&random, 2) * (strcmp(symbol, "mode") ? 1 : mode_of(_i));
    const double goal = random_between(&random, 0.0, 1.0);
    for (Fader* fader = &a; fader; fader = fader == &a ? &b : NULL) {
      fader_set(fader, symbol, setting);
      fader_aim(fader, goal);
    }

    const uint32_t n_frames = (uint32_t)random_magnitude(&random, 1.0, 2000.0);
    fader_run(&a, out, n_frames);
    for (uint32_t done = 0, n = 0; done < n_frames; done += n) {
      n = (uint32_t)fmin(random_magnitude(&random, 0.5, 400.0), n_frames - done);
      fader_run(&b, sliced + done, n);
    }
    EXPECT(!memcmp((void*)out, (void*)sliced, n_frames * sizeof(double)), "round %d", round);
  }
  fader_free(&a);
  fader_free(&b);
}
END_TEST

START_TEST(law_3_it_arrives_after_any_changes)
{
  Random random = {(uint64_t)_i};
  Fader fader = fader_of(_i, RATE, 10.0);

  for (int round = 0; round < 20; ++round) {
    double goal = 0.0;
    for (uint32_t n_changes = 1 + random_below(&random, 8); n_changes; --n_changes) {
      fader_set(&fader, "time", random_between(&random, 2.0, 10.0));
      goal = fader_aim(&fader, random_between(&random, 0.3, 0.7));
      fader_run(&fader, NULL, (uint32_t)random_magnitude(&random, 1.0, 500.0));
    }

    const double time_ms = (double)*rig_control(fader.session->rig, "time");
    const double n_frames = (mode_of(_i) == DEZIP_EXPONENTIAL ? 4.0 : 2.0) * time_ms * 48.0;
    ck_assert_double_eq(fader_run(&fader, NULL, (uint32_t)ceil(n_frames)), goal);
  }
  fader_free(&fader);
}
END_TEST

START_TEST(law_6_range_clamps_the_speed)
{
  enum {
    SPAN = 32, ///< Frames over which speed is measured, so that rounding does not hide it
  };

  Random random = {(uint64_t)_i};
  const double range = random_between(&random, 0.1, 0.2);
  const double limit = closed_form_top_speed(mode_of(_i)) * range * SPAN / 480.0;
  Fader fader = fader_of(_i, RATE, 10.0);
  fader_set(&fader, "range", range);
  hold(&fader, 0.25, 1);

  // One step from rest, and then, in the modes that promise it, goals at any moment.
  uint32_t n_frames = 12000;
  const double goal = fader_aim(&fader, 0.75);
  ck_assert_double_eq(fader_run(&fader, out, n_frames), goal);
  while (mode_of(_i) <= DEZIP_SLEW && n_frames < 24000) {
    const uint32_t n = (uint32_t)random_magnitude(&random, 1.0, 1000.0);
    fader_aim(&fader, random_between(&random, 0.0, 1.0));
    fader_run(&fader, out + n_frames, n);
    n_frames += n;
  }

  double fastest = 0.0;
  for (uint32_t i = SPAN; i < n_frames; ++i) {
    fastest = fmax(fastest, fabs(out[i] - out[i - SPAN]));
  }
  ck_assert_double_le(fastest, limit + 2.0 * fader.error);
  ck_assert_double_ge(fastest, limit / 2.0);
  fader_free(&fader);
}
END_TEST

START_TEST(law_8_each_activation_starts_at_the_goal)
{
  Random random = {(uint64_t)_i};
  Fader fader = fader_of(_i, RATE, 1000.0);

  for (int round = 0; round < 4; ++round) {
    const double goal = fader_aim(&fader, random_between(&random, 0.1, 0.9));
    fader_run(&fader, out, 64);
    ck_assert_double_eq(out[0], goal);
    ck_assert_double_eq(out[63], goal);

    hold(&fader, 1.0, 1000);
    lilv_instance_deactivate(fader.session->rig->instance);
    lilv_instance_activate(fader.session->rig->instance);
  }
  fader_free(&fader);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, law_1_slicing_changes_nothing, 0, N_TRIALS);
  tcase_add_loop_test(tests, laws_2_and_3_steps_follow_the_table_at_any_rate_and_arrive, 0,
                      N_TRIALS);
  tcase_add_loop_test(tests, laws_2_and_9_the_longest_time_is_a_minute_and_is_exact, 0,
                      N_FADER_KINDS);
  tcase_add_loop_test(tests, law_3_it_arrives_after_any_changes, 0, N_TRIALS);
  tcase_add_loop_test(tests, law_6_range_clamps_the_speed, 0, N_TRIALS);
  tcase_add_loop_test(tests, law_8_each_activation_starts_at_the_goal, 0, N_TRIALS);
}
