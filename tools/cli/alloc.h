// SPDX-License-Identifier: ISC

// Allocation that ends the program with a message rather than return NULL. Release with free().

#ifndef DEZIP_CLI_ALLOC_H
#define DEZIP_CLI_ALLOC_H

#include "cli/report.h"

#include <stddef.h>

/// Returns `count` zeroed items.
__attribute__((returns_nonnull)) void*
alloc_array(size_t count, size_t size);

/// Returns `array` with room for `count` items, at least doubling `*capacity` if it has to grow.
__attribute__((returns_nonnull)) void*
alloc_reserve(void* array, size_t* capacity, size_t count, size_t size);

/// Returns a new string, formatted as by printf().
PRINTF_LIKE(1)
__attribute__((returns_nonnull)) char*
alloc_printf(const char* format, ...);

#endif
