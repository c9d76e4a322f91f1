// SPDX-License-Identifier: ISC

// The fuzz target for the automation reader.

#ifndef DEZIP_TESTS_FUZZ_READER_H
#define DEZIP_TESTS_FUZZ_READER_H

#include <stddef.h>
#include <stdint.h>

/// Reads the bytes as a file, under several options. Returns the promise that was broken, or NULL.
const char*
reader_check(const uint8_t* data, size_t size);

/// Aborts if reader_check() finds a fault.
int
LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

#endif
