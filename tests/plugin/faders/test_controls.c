// SPDX-License-Identifier: ISC

// The ports that only the gain and MIDI plugins have.

#include "fader.h"
#include "laws/laws.h"

#include <lv2/port-groups/port-groups.h>

#include <fenv.h>
#include <float.h>

START_TEST(the_decibel_switch_breaks_no_value)
{
  Trial trial = trial_of(_i);
  const DezipSettings settings = {.mode = trial.mode, .time = 0.5, .range = 1.0};
  Subject* const fader = start_at(&trial, RATE, settings, 0.5F);
  for (int round = 1; round < 50; ++round) {
    const float goal = (float)random_between(&trial.random, 0.2, 1.0);
    const float before = hold(fader, goal, 3000);
    session_set(fader->session, "decibels", round % 2);
    ck_assert_float_eq_tol(hold(fader, goal, 1), before, 1e-3F);
  }
  subject_free(fader);
}
END_TEST

START_TEST(bypass_ends_a_midi_glide_in_5_ms)
{
  const Trial trial = trial_of(_i);
  const DezipSettings settings = {.mode = trial.mode, .time = 10.0, .range = 1.0};
  Subject* const fader = start_at(&trial, RATE, settings, 0.0F);
  const double halfway = ((double)hold(fader, 1.0F, 1000) + 1.0) / 2.0;
  subject_enable(fader, false);
  ck_assert_double_eq_tol(hold(fader, 1.0F, 120), halfway, 2.0 * trial.is.rounding);

  ck_assert_double_eq_tol(hold(fader, 0.25F, 1), halfway, 0.02);
  ck_assert_float_eq(hold(fader, 0.25F, 119), subject_rest(trial.kind, 0.25F));
  ck_assert_float_eq(hold(fader, 1.0F, 1), 1.0F);
  subject_free(fader);
}
END_TEST

START_TEST(a_wild_value_in_any_port_does_no_harm)
{
  static const float wild[] = {0.0F, FLT_TRUE_MIN, 1e-30F, 0.5F, 1.0F, 7.0F, 1e9F, FLT_MAX};
  Trial trial = trial_of(_i);
  Random* const random = &trial.random;
  Subject* const fader = subject_new(trial.kind, RATE, (DezipSettings){.mode = trial.mode});
  Rig* const rig = fader->session->rig;
  const Rig sane = *rig;

  ck_assert_int_eq(fesetround(FE_DOWNWARD), 0);
  for (int round = 0; round < 300; ++round) {
    const float goal = random_goal(&trial, 0.0, 1.0);
    hold(fader, goal, 1);
    rig->controls[random_below(random, lilv_plugin_get_num_ports(rig->plugin))] =
      wild[random_below(random, COUNT(wild))] * (random_below(random, 3) ? 1.0F : -1.0F);
    const float value = hold(fader, goal, 1 + random_below(random, 100));
    EXPECT(value < 200.0F && (value == 0.0F || isnormal(value)), "%s reads %g in round %d",
           trial.is.name, (double)value, round);
  }
  ck_assert_int_eq(fegetround(), FE_DOWNWARD);
  fesetround(FE_TONEAREST);

  // A wild interval may have put the next message off for a second. No time is immediate.
  *rig = sane;
  hold(fader, 0.1F, 48001);
  ck_assert_float_eq(hold(fader, 0.7F, 1), subject_rest(trial.kind, 0.7F));
  subject_free(fader);
}
END_TEST

START_TEST(unconnected_controls_have_the_defaults_of_the_turtle)
{
  Subject* const bare = subject_new(_i, RATE, (DezipSettings){0});
  Subject* const connected = subject_new(_i, RATE, (DezipSettings){0});
  const FaderKind* const is = &bare->is;
  Rig* const rig = bare->session->rig;

  for (uint32_t port = 0; port < lilv_plugin_get_num_ports(rig->plugin); ++port) {
    lilv_instance_connect_port(rig->instance, port, NULL);
  }
  rig_connect(rig, is->option, rig_control(rig, is->option));
  lilv_plugin_get_port_ranges_float(rig->plugin, NULL, NULL, connected->session->rig->controls);
  session_set(connected->session, is->option, is->value);

  // A goal that the subject takes to be set already is not sent, so this block has the default.
  bare->goal = connected->goal = 0.5F;
  ck_assert_float_eq(hold(bare, 0.5F, 50), hold(connected, 0.5F, 50));
  if (is->goal) {
    rig_connect(rig, is->goal, rig_control(rig, is->goal));
  }
  for (int round = 1; round < 120; ++round) {
    const float goal = round < 60 ? 0.9F : 0.2F;
    ck_assert_float_eq(hold(bare, goal, 50), hold(connected, goal, 50));
  }

  ck_assert_float_eq(hold(bare, 0.6F, 4800), hold(connected, 0.6F, 4800));
  assert_events(bare->session->out.at, bare->session->out.count, connected->session->out.at,
                connected->session->out.count);
  subject_free(bare);
  subject_free(connected);
}
END_TEST

static void
assert_property(Rig* rig, const char* symbol, const char* property, const char* expected)
{
  const LilvPort* const port = lilv_plugin_get_port_by_index(rig->plugin, rig_index(rig, symbol));
  LilvNode* const predicate = lilv_new_uri(rig->world, property);
  LilvNode* const value = lilv_port_get(rig->plugin, port, predicate);
  ck_assert_ptr_nonnull(value);
  ck_assert_str_eq(lilv_node_as_string(value), expected);
  lilv_node_free(value);
  lilv_node_free(predicate);
}

START_TEST(stereo_ports_are_grouped)
{
  static const char* const symbols[] = {"in_l", "in_r", "out_l", "out_r"};
  Rig* const rig = rig_new("urn:dezip:gain-stereo", 48000.0, NULL);
  for (int i = 0; i < COUNT(symbols); ++i) {
    assert_property(rig, symbols[i], LV2_PORT_GROUPS__group,
                    i < 2 ? "urn:dezip:gain-stereo#in" : "urn:dezip:gain-stereo#out");
    assert_property(rig, symbols[i], LV2_CORE__designation,
                    i % 2 ? LV2_PORT_GROUPS__right : LV2_PORT_GROUPS__left);
  }
  rig_free(rig);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, stereo_ports_are_grouped);
  tcase_add_loop_test(tests, the_decibel_switch_breaks_no_value, 0, N_TRIAL_MODES);
  tcase_add_loop_test(tests, bypass_ends_a_midi_glide_in_5_ms, N_GAIN_KINDS * N_TRIAL_MODES,
                      n_subject_kinds * N_TRIAL_MODES);
  add_law(tests, a_wild_value_in_any_port_does_no_harm, NULL);
  tcase_add_loop_test(tests, unconnected_controls_have_the_defaults_of_the_turtle, 0,
                      n_subject_kinds);
}
