// SPDX-License-Identifier: ISC

#include "measure/garbage.h"

#include <glib.h>

#include <limits.h>
#include <stdlib.h>

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)

#  include <malloc.h>

static bool is_clean;

/** Stands in for the C library's, in plugins too.

    M_PERTURB alone misses glibc's cache of small blocks, and leaves NaNs in the spare bytes after
    each block, which some plugins read. calloc zeroes both. */
__attribute__((visibility("default"))) void*
malloc(size_t size) // NOLINT(readability-inconsistent-declaration-parameter-name)
{
  void* volatile nothing = NULL; // The compiler would turn realloc(NULL) into malloc, and recurse
  return is_clean ? calloc(1, size) : realloc(nothing, size);
}

void
clean_heap(void)
{
  is_clean = true;
  mallopt(M_PERTURB, 0xFF); // Zeroes aligned blocks

  // Memory that is kept for the next take saves a quarter of the time, in page faults.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
}

#else

void
clean_heap(void)
{
}

#endif

__attribute__((noinline)) void
soil_stack(bool is_twin)
{
  float floats[256];
  for (size_t i = 0; i < G_N_ELEMENTS(floats); ++i) {
    floats[i] = is_twin ? 3.0F : 0.0F;
  }
  __asm__ volatile("" : : "r"(floats) : "memory");
}
