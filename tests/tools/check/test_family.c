// SPDX-License-Identifier: ISC

#include "measure/family.h"
#include "suite.h"

#define KNOB(place, name)                                                                          \
  {                                                                                                \
    .index = (place), .is_input = true, .symbol = (name), .designation = none                      \
  }

static char none[] = "";
static Port ports[] = {KNOB(0, "g_0"), KNOB(1, "f_0"), KNOB(2, "g_1"), KNOB(3, "g"),
                       KNOB(4, "g_10")};

static GPtrArray*
make_families(void)
{
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  for (int i = 0; i < COUNT(ports); ++i) {
    g_ptr_array_add(all, &ports[i]);
  }
  return families_new(all);
}

START_TEST(symbols_that_differ_only_in_digits_are_a_family)
{
  g_autoptr(GPtrArray) families = make_families();
  const GPtrArray* const first = families->pdata[0];
  ck_assert_uint_eq(families->len, 3);
  ck_assert_uint_eq(first->len, 3);
  ck_assert_ptr_eq(first->pdata[2], &ports[4]);
}
END_TEST

static const struct {
  Verdict verdicts[2];
  ControlPlan plans[2];
  Handling handling;
  uint32_t slice;
} inferences[] = {
  {{VERDICT_ZIPPERS, VERDICT_ZIPPERS},
   {{HANDLING_SMOOTHED, .slice = 2}, {HANDLING_SMOOTHED, .slice = 16}},
   HANDLING_SMOOTHED,
   16},
  {{VERDICT_ZIPPERS, VERDICT_SMOOTH},
   {{HANDLING_SMOOTHED, .slice = 2}, {HANDLING_NO_GAIN, .slice = SLICE_NONE}},
   HANDLING_SMOOTHED,
   2},
  {{VERDICT_UNHEARD, VERDICT_ZIPPERS},
   {{HANDLING_SMOOTHED, PLAN_GUESSED, .slice = 8}, {HANDLING_SMOOTHED, .slice = 1}},
   HANDLING_SMOOTHED,
   1},
  {{VERDICT_ZIPPERS, VERDICT_WORSE},
   {{HANDLING_SMOOTHED, .slice = 2}, {HANDLING_WORSE, .slice = 4}},
   HANDLING_WORSE,
   4},
  {{VERDICT_SKIPPED, VERDICT_SKIPPED},
   {{HANDLING_NO_GAIN, .slice = SLICE_NONE}, {HANDLING_NO_GAIN, .slice = SLICE_NONE}},
   HANDLING_NO_GAIN,
   SLICE_NONE},
};

START_TEST(a_member_that_is_not_sampled_gets_the_most_careful_treatment)
{
  Finding findings[COUNT(ports)];
  for (int i = 0; i < COUNT(ports); ++i) {
    findings[i] = finding_new(&ports[i], VERDICT_SKIPPED, "");
  }
  for (size_t i = 0; i < 2; ++i) {
    findings[2 * i].verdict = inferences[_i].verdicts[i];
    findings[2 * i].plan = inferences[_i].plans[i];
  }

  g_autoptr(GPtrArray) families = make_families();
  const Finding inferred = family_infer(families->pdata[0], findings);
  ck_assert_int_eq(inferred.verdict, VERDICT_SKIPPED);
  ck_assert_int_eq(inferred.plan.handling, inferences[_i].handling);
  ck_assert_uint_eq(inferred.plan.slice, inferences[_i].slice);
  ck_assert(inferred.plan.flags & PLAN_GUESSED);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, symbols_that_differ_only_in_digits_are_a_family);
  tcase_add_loop_test(tests, a_member_that_is_not_sampled_gets_the_most_careful_treatment, 0,
                      COUNT(inferences));
}
