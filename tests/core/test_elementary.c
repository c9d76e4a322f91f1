// SPDX-License-Identifier: ISC

// The core's own sine, power of two and inverse sinh, against libm's.

#include "elementary.h"
#include "random.h"
#include "suite.h"

START_TEST(the_sine_matches_libm)
{
  Random random = {1};
  for (int i = 0; i < 100000; ++i) {
    // fmod() is exact, so libm gets a small angle that has lost nothing.
    const double x = random_between(&random, -1.0, 1.0) * random_magnitude(&random, 1e-3, 1e15);
    EXPECT(fabs(sin_pi(x) - sin(PI * fmod(x, 2.0))) < 2e-15, "at %.17g", x);
    EXPECT(sin_pi(floor(x)) == 0.0, "at %.17g", floor(x));
  }
}
END_TEST

START_TEST(the_power_of_two_matches_libm)
{
  Random random = {2};
  for (int i = 0; i < 100000; ++i) {
    const double x = random_between(&random, -1000.0, 1000.0);
    EXPECT(fabs(power_of_2(x) / exp2(x) - 1.0) < 1e-15, "at %.17g", x);
    EXPECT(power_of_2(floor(x)) == ldexp(1.0, (int)floor(x)), "at %.17g", floor(x));
  }
}
END_TEST

START_TEST(the_inverse_sinh_matches_libm)
{
  Random random = {3};
  for (int i = 0; i < 100000; ++i) {
    const double widest = i % 4 < 2 ? 1e149 : 100.0;
    const double x = random_magnitude(&random, 1.0 / widest, widest) * (i % 2 ? 1.0 : -1.0);
    EXPECT(fabs(inverse_sinh(x) / asinh(x) - 1.0) < 2e-15, "at %.17g", x);
  }
  ck_assert_double_eq(inverse_sinh(0.0), 0.0);
}
END_TEST

void
add_tests(TCase* tests)
{
  tcase_add_test(tests, the_inverse_sinh_matches_libm);
  tcase_add_test(tests, the_sine_matches_libm);
  tcase_add_test(tests, the_power_of_two_matches_libm);
}
