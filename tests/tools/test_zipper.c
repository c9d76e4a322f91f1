// SPDX-License-Identifier: ISC

#include "measure/zipper.h"
#include "suite.h"

#include <math.h>

static float samples[ZIPPER_N_FRAMES];

static const struct {
  double hz, level_db;
  int is_noise;
} partials[] = {
  {3000.0, -20.0, 1}, {780.3, -60.0, 1}, {1220.7, -120.0, 1}, {820.3, -20.0, 0}, {1180.7, -20.0, 0},
};

START_TEST(a_partial_counts_only_outside_the_band)
{
  const double level = pow(10.0, partials[_i].level_db / 20.0);
  zipper_tone(samples, ZIPPER_N_FRAMES);
  for (int i = 0; i < ZIPPER_N_FRAMES; ++i) {
    samples[i] += (float)(0.5 * level * sin(2.0 * acos(-1.0) * partials[_i].hz * i / ZIPPER_RATE));
  }

  const double figure = zipper_measure(samples, ZIPPER_N_FRAMES);
  if (partials[_i].is_noise) {
    ck_assert_double_eq_tol(figure, 10.0 * log10(level * level / (1.0 + level * level)), 0.05);
  } else {
    ck_assert_double_lt(figure, -140.0);
  }
}
END_TEST

START_TEST(the_first_half_second_is_dropped)
{
  zipper_tone(samples, ZIPPER_N_FRAMES);
  samples[ZIPPER_RATE / 2 - 1] = NAN;
  ck_assert_double_lt(zipper_measure(samples, ZIPPER_N_FRAMES), -140.0);
}
END_TEST

START_TEST(short_or_silent_input_has_no_figure)
{
  ck_assert_double_nan(zipper_measure(samples, ZIPPER_N_FRAMES));
  zipper_tone(samples, ZIPPER_N_FRAMES);
  ck_assert_double_nan(zipper_measure(samples, ZIPPER_RATE / 2));
}
END_TEST

START_TEST(a_gain_that_steps_has_the_figure_of_eg_amp)
{
  zipper_tone(samples, ZIPPER_N_FRAMES);
  for (size_t i = 0; i < ZIPPER_N_FRAMES; ++i) {
    samples[i] *= (float)pow(10.0, zipper_sweep(i - i % ZIPPER_BLOCK, -24.0, 0.0) / 20.0);
  }
  ck_assert_double_eq_tol(zipper_measure(samples, ZIPPER_N_FRAMES), -33.7, 0.1);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_loop_test(tests, a_partial_counts_only_outside_the_band, 0, COUNT(partials));
  tcase_add_test(tests, short_or_silent_input_has_no_figure);
  tcase_add_test(tests, the_first_half_second_is_dropped);
  tcase_add_test(tests, a_gain_that_steps_has_the_figure_of_eg_amp);
}
