// SPDX-License-Identifier: ISC

// The pure easing functions, and key frames.

#include "closed_form.h"
#include "dezip.h"
#include "random.h"
#include "suite.h"

#include <float.h>

typedef double (*Ease)(double, double, double, double, double);

/// In the order of DezipEase, each with the mode that has the same formula.
static const struct {
  Ease ease;
  DezipMode mode;
} curves[] = {
  {dezip_ease_linear, DEZIP_LINEAR},
  {dezip_ease_smoothstep, DEZIP_SMOOTHSTEP},
  {dezip_ease_accelerate_sine, DEZIP_ACCELERATE},
  {dezip_ease_decelerate_sine, DEZIP_DECELERATE},
  {dezip_ease_accelerate_exponential, DEZIP_GRAVITY},
  {dezip_ease_bow_string, DEZIP_BOW},
};

START_TEST(a_curve_follows_its_formula_and_is_exact_at_its_ends)
{
  const Ease ease = curves[_i].ease;
  Random random = {(uint64_t)_i};

  for (int round = 0; round < 500; ++round) {
    const double x0 = random_between(&random, -10.0, 10.0);
    const double x1 = x0 + random_between(&random, 1.0, 10.0) * (round % 2 ? 1.0 : -1.0);
    const double y0 = random_between(&random, -10.0, 10.0);
    const double y1 = random_between(&random, -10.0, 10.0);
    const double u = random_between(&random, 0.0, 1.0);
    const double x = x0 + u * (x1 - x0);
    const DezipKey key = {(DezipEase)_i, x0, x1, y0, y1, 0.0};

    ck_assert_double_eq_tol(ease(x, x0, x1, y0, y1),
                            y0 + (y1 - y0) * closed_form(curves[_i].mode, u), 1e-11);
    ck_assert(x1 < x0 || dezip_play(&key, 1, x) == ease(x, x0, x1, y0, y1));
    ck_assert(ease(x0, x0, x1, y0, y1) == y0 && ease(x1, x0, x1, y0, y1) == y1);
    ck_assert(ease(2.0 * x0 - x1, x0, x1, y0, y1) == y0 &&
              ease(2.0 * x1 - x0, x0, x1, y0, y1) == y1);
  }
}
END_TEST

START_TEST(odd_spans_are_defined)
{
  const Ease ease = curves[_i].ease;
  ck_assert_double_eq(ease(0.9, 1.0, 1.0, 3.0, 5.0), 3.0);
  ck_assert_double_eq(ease(1.0, 1.0, 1.0, 3.0, 5.0), 5.0);
  ck_assert_double_eq(ease(NAN, 0.0, 1.0, 3.0, 5.0), 3.0);
  ck_assert_double_eq(ease(0.5, 0.0, NAN, 3.0, 5.0), 3.0);
  ck_assert_double_eq(ease(INFINITY, 0.0, 1.0, 3.0, 5.0), 5.0);
  ck_assert_double_eq(ease(-INFINITY, 0.0, 1.0, 3.0, 5.0), 3.0);
  ck_assert_double_eq_tol(ease(0.0, -DBL_MAX, DBL_MAX, -DBL_MAX, DBL_MAX) / DBL_MAX,
                          2.0 * closed_form(curves[_i].mode, 0.5) - 1.0, 1e-12);
}
END_TEST

START_TEST(wobbles_take_any_count)
{
  const double counts[] = {0.0, 1.0, 2.5, 7.0, -3.0, 100.0};
  for (int i = 0; i < COUNT(counts); ++i) {
    for (int percent = -10; percent <= 110; ++percent) {
      const double u = percent / 100.0;
      const double swing = u <= 0.0 || u >= 1.0 ? 0.0 : (1.0 - u) * sin(counts[i] * TEST_PI * u);
      const double allowed = swing == 0.0 ? DBL_MIN : 1e-12;
      ck_assert_double_eq_tol(dezip_ease_elastic(percent, 0.0, 100.0, 2.0, 5.0, counts[i]),
                              2.0 + 3.0 * swing, allowed);
      ck_assert_double_eq_tol(dezip_ease_bounce(percent, 0.0, 100.0, 2.0, -1.0, counts[i]),
                              2.0 - 3.0 * fabs(swing), allowed);
    }
  }
  ck_assert_double_eq(dezip_ease_elastic(0.3, 0.0, 1.0, 2.0, 5.0, NAN), 2.0);
  ck_assert_double_eq(dezip_ease_bounce(0.3, 0.0, 1.0, 2.0, 5.0, INFINITY), 2.0);
}
END_TEST

START_TEST(keys_play_in_sequence)
{
  const DezipKey keys[] = {
    {DEZIP_EASE_ACCELERATE_EXPONENTIAL, 1.0, 2.0, 1023.0, 0.0, 0.0},
    {DEZIP_EASE_BOUNCE, 2.0, 4.0, 0.0, 100.0, 2.0},
    {DEZIP_EASE_ELASTIC, 6.0, 8.0, 10.0, 110.0, 2.0},
    {(DezipEase)99, 8.0, 10.0, 10.0, 20.0, 0.0},
  };
  const double expected[][2] = {{0.0, 1023.0}, {1.5, 992.0}, {2.0, 0.0},   {2.5, 75.0},
                                {3.5, 25.0},   {5.0, 0.0},   {6.0, 10.0},  {7.5, -15.0},
                                {8.5, 12.5},   {99.0, 20.0}, {NAN, 1023.0}};

  for (int i = 0; i < COUNT(expected); ++i) {
    ck_assert_double_eq_tol(dezip_play(keys, COUNT(keys), expected[i][0]), expected[i][1], 1e-10);
  }
  ck_assert_double_eq(dezip_play(NULL, 0, 1.0), 0.0);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, a_curve_follows_its_formula_and_is_exact_at_its_ends, 0,
                      COUNT(curves));
  tcase_add_loop_test(tests, odd_spans_are_defined, 0, COUNT(curves));
  tcase_add_test(tests, wobbles_take_any_count);
  tcase_add_test(tests, keys_play_in_sequence);
}
