// SPDX-License-Identifier: ISC

// This machine's kernels against the portable ones, at every length and offset.

#include "random.h"
#include "render/kernels/kernels.h"
#include "suite.h"

#include <stdio.h>

enum {
  MAX_LENGTH = 100,
  MAX_INDEX = 40,
  ROOM = MAX_LENGTH + 16,
};

static const float untouched = 77.0F;

static Span
random_span(Random* random)
{
  Span span = {.base = 0.25F,
               .low = -0.5F,
               .high = 0.75F,
               .centre = 69.5F,
               .per_frame = 1.0F / 70.0F,
               .gap = random_between(random, -1.0, 1.0),
               .row_ratio = 0.7};
  for (int k = 0; k <= FIT_DEGREE; ++k) {
    span.c[k] = (float)random_between(random, -0.3, 0.3);
  }
  for (int i = 0; i < DECAY_ROW; ++i) {
    span.powers[i] = (float)pow(0.7, (double)i / DECAY_ROW);
  }
  return span;
}

/// `which` is a kind of span, or SPAN_EXACT for the fill.
static void
run_kernel(const Kernels* kernels, int which, Span span, float* out, uint32_t n)
{
  for (int i = 0; i < ROOM; ++i) {
    out[i] = untouched;
  }
  for (int k = 0; k <= 3 && which < SPAN_FIT; ++k) {
    span.c[k] *= (float)pow(140.0, -k);
  }

  if (which != SPAN_EXACT) {
    kernels->spans[which](&span, out + 1, n);
  } else {
    kernels->fill(out + 1, n, span.c[0]);
  }
}

START_TEST(a_kernel_matches_the_portable_one_and_writes_no_more)
{
  Random random = {(uint64_t)_i};
  for (uint32_t index = 0; index < MAX_INDEX; ++index) {
    for (uint32_t n = 0; n < MAX_LENGTH; ++n) {
      Span span = random_span(&random);
      span.index = index;

      float best[ROOM];
      float portable[ROOM];
      run_kernel(dz_best_kernels(), _i, span, best, n);
      run_kernel(&dz_portable_kernels, _i, span, portable, n);
      for (uint32_t i = 0; i < ROOM; ++i) {
        EXPECT((best[i] != untouched) == (i >= 1 && i <= n) && fabsf(best[i] - portable[i]) < 5e-7F,
               "frame %u of %u from %u: %.9g against %.9g", i, n, index, (double)best[i],
               (double)portable[i]);
      }
    }
  }
}
END_TEST

START_TEST(count_same_compares_bits)
{
  for (uint32_t n = 0; n < 40; ++n) {
    for (uint32_t first_other = 0; first_other <= n; ++first_other) {
      float values[41] = {0.0F};
      values[first_other] = -0.0F;
      EXPECT(dz_best_kernels()->count_same(values, n, 0.0F) == first_other, "%u of %u", first_other,
             n);
    }
  }
  const float nans[9] = {NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
  ck_assert_uint_eq(dz_best_kernels()->count_same(nans, 9, nans[0]), 9);
}
END_TEST

START_TEST(count_new_stops_at_the_first_goal_that_is_not)
{
  // After 0, within limits of 0 and 100, none of these is a new goal.
  const float stoppers[] = {0.0F, -0.0F, 1e-40F, -5.0F, NAN, INFINITY};
  for (uint32_t n = 1; n < 40; ++n) {
    for (uint32_t n_new = 1; n_new <= n; ++n_new) {
      float goals[41];
      for (uint32_t i = 0; i < n; ++i) {
        goals[i] = i < n_new ? (float)(n_new - 1 - i) : 200.0F;
      }
      goals[n_new] = stoppers[(n + n_new) % COUNT(stoppers)];

      Interval seen;
      EXPECT(dz_best_kernels()->count_new(goals, n, 99.0F, (Interval){0.0F, 100.0F}, &seen) ==
                 n_new &&
               seen.low == 0.0F && seen.high == goals[0],
             "%u of %u", n_new, n);
    }
  }
}
END_TEST

/// Says which kernels this run covers.
static const char*
kernels_name(void)
{
#ifdef HAVE_NEON_KERNELS
  return "NEON";
#else
  return dz_best_kernels() == &dz_portable_kernels ? "portable" : "AVX2";
#endif
}

void
add_tests(TCase* tests)
{
  printf("Kernels: %s\n", kernels_name());
  fflush(stdout);
  tcase_add_loop_test(tests, a_kernel_matches_the_portable_one_and_writes_no_more, 0,
                      SPAN_DECAY + 1);
  tcase_add_test(tests, count_same_compares_bits);
  tcase_add_test(tests, count_new_stops_at_the_first_goal_that_is_not);
}
