// SPDX-License-Identifier: ISC

// How the findings of several states add up to a plan.

#include "measure/measure.h"
#include "suite.h"

static char none[] = "";
static Port knob = {.is_input = true, .symbol = "gain", .designation = none};
static const Plugin plugin = {.ports = &knob, .n_ports = 1, .n_total = 1};

static void
add(Plan* plan, ControlPlan found, Survey survey)
{
  Finding finding = {.plan = found};
  plan_add_measurement(
    plan,
    &(Measurement){{.plugin = &plugin}, &(bool){true}, .survey = &survey, .findings = &finding});
}

static const struct {
  ControlPlan first, second;
  Handling handling;
  uint32_t slice;
} pairs[] = {
  {{HANDLING_SMOOTHED, PLAN_GUESSED, .slice = 8},
   {HANDLING_NO_GAIN, .slice = SLICE_NONE},
   HANDLING_NO_GAIN,
   SLICE_NONE},
  {{HANDLING_SMOOTHED, PLAN_GUESSED, .slice = 8},
   {HANDLING_SMOOTHED, .slice = 32},
   HANDLING_SMOOTHED,
   32},
  {{HANDLING_NO_GAIN, .slice = SLICE_NONE}, {HANDLING_SMOOTHED, .slice = 4}, HANDLING_SMOOTHED, 4},
  {{HANDLING_SMOOTHED, .slice = 16}, {HANDLING_SMOOTHED, .slice = 2}, HANDLING_SMOOTHED, 2},
  {{HANDLING_SMOOTHED, .slice = SLICE_NONE}, {HANDLING_SMOOTHED, .slice = 2}, HANDLING_SMOOTHED, 2},
  {{HANDLING_SMOOTHED, .slice = 32, .least_slice = 16},
   {HANDLING_SMOOTHED, .slice = 2},
   HANDLING_SMOOTHED,
   16},
  {{HANDLING_SMOOTHED, PLAN_LIMITS_RUNS, .slice = 32},
   {HANDLING_SMOOTHED, .slice = 2},
   HANDLING_SMOOTHED,
   32},
  {{HANDLING_SMOOTHED, .slice = 2}, {HANDLING_WORSE, .slice = 64}, HANDLING_WORSE, 64},
};

START_TEST(the_safer_finding_stands_in_either_order)
{
  ControlPlan control = {HANDLING_SMOOTHED, PLAN_GUESSED, .slice = SLICE_DEFAULT_SIZE};
  Plan plan = {.controls = &control, .n_controls = 1};
  const ControlPlan both[] = {pairs[_i / 2].first, pairs[_i / 2].second};
  add(&plan, both[_i % 2], (Survey){.rule = {.shortest = 4}});
  add(&plan, both[1 - _i % 2], (Survey){.rule = {.shortest = 2}});
  ck_assert_int_eq(control.handling, pairs[_i / 2].handling);
  ck_assert_uint_eq(control.slice, pairs[_i / 2].slice);
  ck_assert_uint_eq(plan.rule.shortest, 4);
}
END_TEST

START_TEST(blocks_stay_whole_until_some_state_is_heard)
{
  ControlPlan control = {0};
  Plan plan = {.controls = &control, .n_controls = 1};
  add(&plan, control, (Survey){.is_silent = true});
  ck_assert(plan_rule(&plan).is_whole);
  add(&plan, control, (Survey){.rule = {.shortest = 1}});
  add(&plan, control, (Survey){.is_silent = true});
  ck_assert(!plan_rule(&plan).is_whole);
}
END_TEST

START_TEST(the_users_choice_stands)
{
  ControlPlan control = {.handling = HANDLING_EXCLUDED};
  Plan plan = {.controls = &control, .n_controls = 1};
  add(&plan, (ControlPlan){HANDLING_SMOOTHED, .slice = 2}, (Survey){0});
  ck_assert_int_eq(control.handling, HANDLING_EXCLUDED);

  control = (ControlPlan){.flags = PLAN_FORCED};
  add(&plan, (ControlPlan){HANDLING_WORSE, .slice = 64}, (Survey){0});
  ck_assert_int_eq(control.handling, HANDLING_SMOOTHED);
  ck_assert_uint_eq(control.slice, 64);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, the_safer_finding_stands_in_either_order, 0, 2 * COUNT(pairs));
  tcase_add_test(tests, blocks_stay_whole_until_some_state_is_heard);
  tcase_add_test(tests, the_users_choice_stands);
}
