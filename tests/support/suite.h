// SPDX-License-Identifier: ISC

// What a Check program gives to the shared main().

#ifndef DEZIP_TESTS_SUITE_H
#define DEZIP_TESTS_SUITE_H

#include <check.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/// Each program defines this, and adds its tests to `tests`.
void
add_tests(TCase* tests);

#endif
