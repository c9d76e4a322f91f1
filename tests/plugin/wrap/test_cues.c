// SPDX-License-Identifier: ISC

// The engine as the command plays it: with goals in mid-block.

#include "fader_host.h"
#include "model/record.h"
#include "suite.h"

#include <math.h>

enum {
  BLOCK = 1024,
  GAIN = FADER_N_PORTS + 1, ///< Parameters are in order of URI
  INVERT,
};

static void
use_plan(Instance* instance, RunRule rule)
{
  Plan plan;
  ck_assert(plan_init(&plan, instance->plugin));
  plan.rule = rule;
  instance_use_plan(instance, &plan);
  plan_clear(&plan);
}

static Fader
open_planned(RunRule rule)
{
  Fader fader = fader_new(JUCE_LIKE_URI, NULL);
  use_plan(fader.instance, rule);
  fader_run(&fader, BLOCK);
  return fader;
}

START_TEST(a_glide_starts_on_its_cue)
{
  const Cue cue = {301, _i ? GAIN : FADER_TRIM, _i ? -24.0F : 0.0F};
  Fader fader = open_planned((RunRule){0});
  fader_play(&fader, (Block){BLOCK, &cue, 1, .slice = 1});
  ck_assert_uint_eq(fader.view->log[0].size, 301);
  for (int i = 0; i < BLOCK; ++i) {
    const double share = trace_step(i - 300);
    ck_assert_double_eq_tol(fader.left[i], _i ? pow(10.0, -1.2 * share) : 1.0 - share, 1e-5);
  }
  fader_close(&fader);
}
END_TEST

static const struct {
  RunRule rule;
  uint32_t frame, heard;
} switches[] = {
  {{0}, 0, 0},
  {{0}, 301, 301},
  {{0}, BLOCK - 1, BLOCK - 1},
  {{0}, BLOCK + 5, BLOCK},
  {{.multiple = 16}, 301, 304},
  {{.shortest = 64}, 301, 301},
  {{.shortest = 64}, 10, 64},
  {{.shortest = 64}, BLOCK - 10, BLOCK},
  {{.is_whole = true}, 301, BLOCK},
};

START_TEST(a_switch_flips_on_its_cue_or_at_the_next_cut_that_is_allowed)
{
  const uint32_t heard = switches[_i / 2].heard;
  const Cue cue = {switches[_i / 2].frame, _i % 2 ? INVERT : FADER_MUTE, 1.0F};
  Fader fader = open_planned(switches[_i / 2].rule);
  for (uint32_t start = 0; start < 2 * BLOCK; start += BLOCK) {
    fader_play(&fader, (Block){BLOCK, &cue, .n_cues = !start});
    ck_assert_int_eq(fader_count_runs(&fader), !start && heard % BLOCK ? 2 : 1);
    for (uint32_t i = 0; i < BLOCK; ++i) {
      EXPECT((fader.left[i] == 1.0F) == (start + i < heard), "frame %u is wrong", start + i);
    }
  }
  fader_close(&fader);
}
END_TEST

START_TEST(a_glide_keeps_to_the_rule_from_its_cue_on)
{
  const Cue cue = {301, FADER_TRIM, 0.0F};
  Fader fader = open_planned((RunRule){.multiple = 16});
  fader_play(&fader, (Block){BLOCK, &cue, .n_cues = 1});
  for (int i = 0; i < BLOCK; ++i) {
    const int end = i - i % 16 + 16;
    ck_assert_double_eq_tol(fader.left[i], 1.0 - trace_step(end - 304), 1e-6);
  }
  fader_close(&fader);
}
END_TEST

START_TEST(a_cut_only_starts_a_run_and_a_trigger_is_on_for_one)
{
  const Cue cues[] = {{100, PROBE_FIRE, 1.0F}, {101, CUE_CUT, 0.0F}};
  Instance* const probe = fixture_open(PROBE_URI);
  use_plan(probe, (RunRule){0});
  probe->controls[PROBE_WATCH] = PROBE_FIRE;
  instance_play(probe, &(Block){BLOCK, cues, .n_cues = 2});
  for (int i = 0; i < BLOCK; ++i) {
    ck_assert_float_eq(fixture_signal(probe, PROBE_TRACE)[i], i == 100);
  }

  instance_run(probe, BLOCK);
  ck_assert_float_eq(probe->controls[PROBE_N_RUNS], 4.0F);
  ck_assert_float_eq(probe->controls[PROBE_N_FIRED], 1.0F);
  fixture_close(probe);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, a_glide_starts_on_its_cue, 0, 2);
  tcase_add_loop_test(tests, a_switch_flips_on_its_cue_or_at_the_next_cut_that_is_allowed, 0,
                      2 * COUNT(switches));
  tcase_add_test(tests, a_glide_keeps_to_the_rule_from_its_cue_on);
  tcase_add_test(tests, a_cut_only_starts_a_run_and_a_trigger_is_on_for_one);
}
