// SPDX-License-Identifier: ISC

#include "wrap/heap.h"

#include <stddef.h>
#include <stdlib.h>

// Allocators keep a short list of freed blocks for each small size, and reuse the latest first.
enum {
  SIZE_STEP = 16,
  MAX_SIZE = 1040,
  N_PER_SIZE = 8,
};

void
heap_zero_freed_blocks(void)
{
  for (size_t size = SIZE_STEP / 2; size < MAX_SIZE; size += SIZE_STEP) {
    void* blocks[N_PER_SIZE];
    for (size_t i = 0; i < N_PER_SIZE; ++i) {
      // calloc() may pass those lists by, and the compiler would drop a memset() before free().
      volatile char* const bytes = blocks[i] = malloc(size);
      for (size_t b = 0; bytes && b < size; ++b) {
        bytes[b] = 0;
      }
    }
    for (size_t i = 0; i < N_PER_SIZE; ++i) {
      free(blocks[i]);
    }
  }
}
