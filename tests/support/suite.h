// SPDX-License-Identifier: ISC

// What a Check program gives to the shared main().

#ifndef DEZIP_TESTS_SUITE_H
#define DEZIP_TESTS_SUITE_H

#include <check.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/// Like ck_assert_msg(), but free when it passes: Check writes to a file on each of its own.
#define EXPECT(condition, ...) ((condition) ? (void)0 : (void)ck_abort_msg(__VA_ARGS__))

/// Each program defines this, and adds its tests to `tests`.
void
add_tests(TCase* tests);

#endif
