// SPDX-License-Identifier: ISC

// Laws 4, 5, 7 and 9 through the gain and MIDI plugins: input that changes, or is no number.

#include "trial.h"

#include <fenv.h>
#include <float.h>
#include <string.h>

static double out[8192];

START_TEST(law_4_no_change_breaks_the_value)
{
  static const struct {
    const char* symbol;
    double low, high;
  } changes[] = {
    {"mode", 0.0, 9.0},   {"time", 500.0, 900.0},      {"range", 0.1, 1.0},
    {"split", -1.0, 1.0}, {"fall_time", 500.0, 900.0}, {"enabled", -1.0, 1.0},
  };

  Random random = {(uint64_t)_i};
  Fader fader = fader_of(_i, RATE, 500.0);
  fader_set(&fader, "fall_time", 500.0);
  double before = hold(&fader, 0.5, 1);

  for (int round = 0; round < 100; ++round) {
    const uint32_t c = random_below(&random, COUNT(changes));
    fader_set(&fader, changes[c].symbol, random_between(&random, changes[c].low, changes[c].high));
    if (*rig_control(fader.session->rig, "enabled") > 0.0F && random_below(&random, 2)) {
      fader_aim(&fader, random_between(&random, 0.5, 0.8));
    }

    // The fastest thing here is bypass, which may cover the whole travel in 240 frames.
    const uint32_t n_frames = (uint32_t)random_magnitude(&random, 1.0, 4000.0);
    fader_run(&fader, out, n_frames);
    for (uint32_t i = 0; i < n_frames; ++i) {
      EXPECT(fabs(out[i] - before) <= 1.5 / 240.0 + 2.0 * fader.error,
             "%s jumps from %g to %g after %s", fader.kind.uri, before, out[i], changes[c].symbol);
      before = out[i];
    }
  }
  fader_free(&fader);
}
END_TEST

START_TEST(law_4_the_decibel_switch_breaks_no_value)
{
  Random random = {(uint64_t)_i};
  Fader fader = fader_of(_i, RATE, 500.0);
  hold(&fader, 0.5, 1);
  for (int round = 1; round < 50; ++round) {
    const double before = hold(&fader, random_between(&random, 0.2, 1.0), 3000);
    fader_set(&fader, "decibels", round % 2);
    ck_assert_double_eq_tol(fader_run(&fader, NULL, 1), before, 1e-3);
  }
  fader_free(&fader);
}
END_TEST

START_TEST(law_4_smoothstep_turns_round_gently)
{
  Fader fader = fader_of(_i * N_MODES, RATE, 50.0);
  hold(&fader, 0.0, 1);
  const double early = hold(&fader, 1.0, 1152);
  const double turn = fader_run(&fader, NULL, 48);
  const double late = hold(&fader, 0.0, 48);

  // It rises by 0.03 in each 48 frames; an acceleration of 11 takes 0.0044 off that.
  ck_assert_double_eq_tol(late - turn, turn - early, 0.0044 + 4.0 * fader.error);
  fader_free(&fader);
}
END_TEST

START_TEST(bypass_ends_a_midi_glide_in_5_ms)
{
  Fader fader = fader_of(_i, RATE, 10000.0);
  hold(&fader, 0.0, 1);
  const double start = hold(&fader, 1.0, 1000);
  fader_set(&fader, "enabled", 0);
  ck_assert_double_eq_tol(fader_run(&fader, NULL, 120), (start + 1.0) / 2.0, 2.0 * fader.error);

  const double goal = fader_aim(&fader, 0.25);
  ck_assert_double_eq_tol(fader_run(&fader, NULL, 1), (start + 1.0) / 2.0, 0.02);
  ck_assert_double_eq(fader_run(&fader, NULL, 119), goal);
  ck_assert_double_eq(hold(&fader, 1.0, 1), 1.0);
  fader_free(&fader);
}
END_TEST

START_TEST(law_5_it_stays_inside_its_goals)
{
  Random random = {(uint64_t)_i};
  Fader fader = fader_of(_i, RATE, 10.0);
  double lowest = hold(&fader, 0.5, 1);
  double highest = lowest;

  for (int round = 0; round < 100; ++round) {
    const double goal = fader_aim(&fader, 0.5 + round * random_between(&random, -0.004, 0.004));
    lowest = fmin(lowest, goal);
    highest = fmax(highest, goal);

    const uint32_t n_frames = (uint32_t)random_magnitude(&random, 1.0, 1000.0);
    fader_run(&fader, out, n_frames);
    for (uint32_t i = 0; i < n_frames; ++i) {
      EXPECT(out[i] >= lowest && out[i] <= highest, "%s: %.9g is outside %.9g to %.9g",
             fader.kind.uri, out[i], lowest, highest);
    }
  }
  fader_free(&fader);
}
END_TEST

START_TEST(law_7_it_keeps_up)
{
  Random random = {(uint64_t)_i};
  const uint32_t block = (const uint32_t[]){4, 48, 480}[random_below(&random, 3)];
  Fader fader = fader_of(_i, RATE, 10.0);
  hold(&fader, 0.25, 1);

  // A step with jitter in its goal and in its time.
  double value = 0.0;
  for (uint32_t done = 0; done < 960; done += block) {
    fader_set(&fader, "time", random_between(&random, 9.0, 10.0));
    value = hold(&fader, 0.75 + random_between(&random, -1e-4, 1e-4), block);
  }
  ck_assert_double_eq_tol(value, 0.75, 0.005 + 2.0 * fader.error);

  // A staircase down.
  const double per_frame = 0.5 / 4800.0;
  for (uint32_t done = block; done <= 4800; done += block) {
    const double goal = 0.75 - per_frame * done;
    const double lag = hold(&fader, goal, block) - goal;
    EXPECT(lag <= per_frame * 960.0 + 2.0 * fader.error, "%s lags by %g", fader.kind.uri, lag);
  }
  fader_free(&fader);
}
END_TEST

static void
fill_controls(Fader* fader, float value)
{
  for (int port = 0; port < RIG_MAX_PORTS; ++port) {
    fader->session->rig->controls[port] = value;
  }
}

START_TEST(law_9_a_bad_number_is_ignored)
{
  static const float bad[] = {NAN, INFINITY, -INFINITY};
  Random random = {(uint64_t)_i};
  Fader clean = fader_of(_i, RATE, 10.0);
  Fader dirty = fader_of(_i, RATE, 10.0);

  for (int round = 0; round < 30; ++round) {
    const double goal = random_between(&random, 0.0, 1.0);
    memcpy(dirty.session->rig->controls, clean.session->rig->controls,
           sizeof(float[RIG_MAX_PORTS]));
    ck_assert_double_eq(hold(&dirty, goal, 100), hold(&clean, goal, 100));

    fill_controls(&dirty, bad[round % COUNT(bad)]);
    ck_assert_double_eq(fader_run(&dirty, NULL, 100), fader_run(&clean, NULL, 100));
  }
  fader_free(&clean);
  fader_free(&dirty);
}
END_TEST

START_TEST(law_9_wild_controls_do_no_harm)
{
  static const float wild[] = {0.0F, FLT_TRUE_MIN, 1e-30F, 0.5F, 1.0F, 7.0F, 1e9F, FLT_MAX};
  Random random = {(uint64_t)_i};
  Fader fader = fader_of(_i, RATE, 0.0);
  float* const controls = fader.session->rig->controls;
  float sane[RIG_MAX_PORTS];
  memcpy(sane, controls, sizeof(sane));

  ck_assert_int_eq(fesetround(FE_DOWNWARD), 0);
  for (int round = 0; round < 300; ++round) {
    fader_aim(&fader, random_between(&random, 0.0, 1.0));
    controls[random_below(&random, 13)] =
      wild[random_below(&random, COUNT(wild))] * (random_below(&random, 3) ? 1.0F : -1.0F);
    const double value = fader_run(&fader, NULL, 1 + random_below(&random, 100));
    EXPECT(!isnan(value) && value < 200.0 && (value == 0.0 || fabs(value) >= (double)FLT_MIN),
           "%s reads %g in round %d", fader.kind.uri, value, round);
  }
  ck_assert_int_eq(fegetround(), FE_DOWNWARD);
  fesetround(FE_TONEAREST);

  // A wild interval may have put the next message off for a second. No time is immediate.
  memcpy(controls, sane, sizeof(sane));
  hold(&fader, 0.1, 48001);
  const double goal = fader_aim(&fader, 0.7);
  ck_assert_double_eq(fader_run(&fader, NULL, 1), goal);
  fader_free(&fader);
}
END_TEST

START_TEST(unconnected_controls_have_the_defaults_of_the_turtle)
{
  Fader faders[] = {fader_new(_i, RATE), fader_new(_i, RATE)};
  Rig* const rig = faders[0].session->rig;
  const char* const goal_symbol = fader_goal_symbol(&faders[0]);

  for (uint32_t port = 0; port < lilv_plugin_get_num_ports(rig->plugin); ++port) {
    lilv_instance_connect_port(rig->instance, port, NULL);
  }
  rig_connect(rig, faders[0].kind.option, rig_control(rig, faders[0].kind.option));
  lilv_plugin_get_port_ranges_float(rig->plugin, NULL, NULL, faders[1].session->rig->controls);
  fader_set(&faders[1], faders[1].kind.option, faders[1].kind.value);

  for (int round = 0; round < 120; ++round) {
    double values[2];
    for (int f = 0; f < 2; ++f) {
      values[f] =
        round ? hold(&faders[f], round < 60 ? 0.9 : 0.2, 50) : fader_run(&faders[f], NULL, 50);
    }
    ck_assert_double_eq(values[0], values[1]);
    if (goal_symbol) {
      rig_connect(rig, goal_symbol, rig_control(rig, goal_symbol));
    }
  }

  Session* const sessions[] = {faders[0].session, faders[1].session};
  for (int f = 0; f < 2; ++f) {
    hold(&faders[f], 0.6, 4800);
  }
  assert_events(sessions[0]->out.at, sessions[0]->out.count, sessions[1]->out.at,
                sessions[1]->out.count);
  fader_free(&faders[0]);
  fader_free(&faders[1]);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, law_4_no_change_breaks_the_value, 0, N_TRIALS);
  tcase_add_loop_test(tests, law_4_the_decibel_switch_breaks_no_value, 0, N_MODES);
  tcase_add_loop_test(tests, law_4_smoothstep_turns_round_gently, 0, N_FADER_KINDS);
  tcase_add_loop_test(tests, bypass_ends_a_midi_glide_in_5_ms, N_GAIN_KINDS * N_MODES, N_TRIALS);
  for (int kind = 0; kind < N_FADER_KINDS; ++kind) {
    tcase_add_loop_test(tests, law_5_it_stays_inside_its_goals, kind * N_MODES,
                        kind * N_MODES + DEZIP_BOW);
  }
  tcase_add_loop_test(tests, law_7_it_keeps_up, 0, N_TRIALS);
  tcase_add_loop_test(tests, law_9_a_bad_number_is_ignored, 0, N_TRIALS);
  tcase_add_loop_test(tests, law_9_wild_controls_do_no_harm, 0, N_TRIALS);
  tcase_add_loop_test(tests, unconnected_controls_have_the_defaults_of_the_turtle, 0,
                      N_FADER_KINDS);
}
