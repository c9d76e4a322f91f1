// SPDX-License-Identifier: ISC

#include "measure/family.h"
#include "suite.h"

static Port ports[] = {
  {.index = 0, .symbol = "g_0"}, {.index = 1, .symbol = "f_0"},  {.index = 2, .symbol = "g_1"},
  {.index = 3, .symbol = "g"},   {.index = 4, .symbol = "g_10"},
};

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
  uint32_t slices[2];
  Handling handling;
  uint32_t slice;
} inferences[] = {
  {{VERDICT_ZIPPERS, VERDICT_ZIPPERS}, {2, 16}, HANDLING_SMOOTHED, 16},
  {{VERDICT_ZIPPERS, VERDICT_SMOOTH}, {2, SLICE_NONE}, HANDLING_SMOOTHED, 2},
  {{VERDICT_UNHEARD, VERDICT_SKIPPED}, {8, SLICE_NONE}, HANDLING_SMOOTHED, 8},
  {{VERDICT_ZIPPERS, VERDICT_WORSE}, {2, 4}, HANDLING_WORSE, 4},
  {{VERDICT_SKIPPED, VERDICT_SKIPPED}, {SLICE_NONE, SLICE_NONE}, HANDLING_SMOOTHED, SLICE_NONE},
};

START_TEST(a_member_that_is_not_sampled_gets_the_most_careful_treatment)
{
  Finding findings[COUNT(ports)];
  for (int i = 0; i < COUNT(ports); ++i) {
    findings[i] = finding_new(VERDICT_SKIPPED, "");
  }
  for (size_t i = 0; i < 2; ++i) {
    findings[2 * i] = finding_new(inferences[_i].verdicts[i], "");
    findings[2 * i].slice = inferences[_i].slices[i];
  }

  g_autoptr(GPtrArray) families = make_families();
  const Finding inferred = family_infer(families->pdata[0], findings);
  ck_assert_int_eq(inferred.verdict, VERDICT_SKIPPED);
  ck_assert_int_eq(inferred.handling, inferences[_i].handling);
  ck_assert_uint_eq(inferred.slice, inferences[_i].slice);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, symbols_that_differ_only_in_digits_are_a_family);
  tcase_add_loop_test(tests, a_member_that_is_not_sampled_gets_the_most_careful_treatment, 0,
                      COUNT(inferences));
}
