// SPDX-License-Identifier: ISC

// Counts the heap calls of the whole process. Link the target `test-allocations` to use it.

#ifndef DEZIP_TESTS_ALLOCATIONS_H
#define DEZIP_TESTS_ALLOCATIONS_H

/// Returns a number that grows with each allocation and release. Only differences mean anything.
unsigned long
allocations_count(void);

#endif
