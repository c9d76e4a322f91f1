// SPDX-License-Identifier: ISC

#include "suite.h"

#include <dezip.h>

#include <math.h>

static const double values[] = {0.0, 1e-30, 3e-7, 1e-6, 0.001, 1.0, 440.0, 3e38, 1e100};

static double
octaves(double value)
{
  return dezip_position_from_value(DEZIP_SCALE_LOGARITHMIC, value);
}

START_TEST(an_octave_is_one)
{
  ck_assert_double_eq_tol(octaves(880.0) - octaves(440.0), 1.0, 1e-12);
  ck_assert_double_eq_tol(octaves(-20.0) - octaves(-20480.0), 10.0, 1e-12);
  ck_assert_double_eq_tol(octaves(0.75e-6), 1.0, 1e-12); // sinh(ln 2) = 3/4
  ck_assert_double_eq(octaves(0.0), 0.0);
  ck_assert_double_nan(octaves((double)NAN));
}
END_TEST

START_TEST(a_position_leads_back_to_its_value)
{
  for (int sign = -1; sign <= 1; sign += 2) {
    const double value = sign * values[_i];
    const double back = dezip_value_from_position(DEZIP_SCALE_LOGARITHMIC, octaves(value));
    ck_assert_double_le(fabs(back - value), 1e-13 * fabs(value));
  }
}
END_TEST

START_TEST(other_scales_leave_values_alone)
{
  ck_assert_double_eq(dezip_position_from_value(DEZIP_SCALE_LINEAR, values[_i]), values[_i]);
  ck_assert_double_eq(dezip_value_from_position(DEZIP_SCALE_LINEAR, values[_i]), values[_i]);
  ck_assert_double_eq(dezip_position_from_value(DEZIP_SCALE_CIRCULAR, values[_i]), values[_i]);
  ck_assert_double_eq(dezip_value_from_position(DEZIP_SCALE_CIRCULAR, values[_i]), values[_i]);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, an_octave_is_one);
  tcase_add_loop_test(tests, a_position_leads_back_to_its_value, 0, COUNT(values));
  tcase_add_loop_test(tests, other_scales_leave_values_alone, 0, COUNT(values));
}
