// SPDX-License-Identifier: ISC

// The whole suite, for a program that links one set of subjects.

#include "laws.h"

void
add_tests(TCase* tests)
{
  add_curve_laws(tests);
  add_jump_laws(tests);
  add_motion_laws(tests);
  add_input_laws(tests);
  add_scale_laws(tests);
  add_cases(tests);
}
