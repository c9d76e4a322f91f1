// SPDX-License-Identifier: ISC

#include "suite.h"

#include <stdlib.h>
#include <string.h>

int
main(int argc, char** argv)
{
  const char* const slash = argc ? strrchr(argv[0], '/') : NULL;
  Suite* const suite = suite_create(slash ? slash + 1 : "dezip");
  TCase* const tests = tcase_create("all");

  // The limit only ends a hang: no test depends on speed.
  tcase_set_timeout(tests, 600.0);
  add_tests(tests);
  suite_add_tcase(suite, tests);

  SRunner* const runner = srunner_create(suite);
  srunner_run_all(runner, CK_ENV);
  const int n_failed = srunner_ntests_failed(runner);
  srunner_free(runner);
  return n_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
