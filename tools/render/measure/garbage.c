// SPDX-License-Identifier: ISC

#include "render/measure/garbage.h"

#include <glib.h>

#include <limits.h>
#include <string.h>

#ifdef __GLIBC__
#  include <malloc.h>
#endif

void
clean_heap(void)
{
#ifdef M_PERTURB
  // Memory that is kept for the next take saves a quarter of the time, in page faults.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  mallopt(M_PERTURB, 0xFF);

  // The zeroing leaves out glibc's cache, which holds 7 freed chunks of each small size.
  for (size_t size = 24; size <= 1032; size += 16) {
    void* volatile chunks[7];
    for (size_t i = 0; i < G_N_ELEMENTS(chunks); ++i) {
      chunks[i] = memset(g_malloc(size), 0, size);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(chunks); ++i) {
      g_free(chunks[i]);
    }
  }
#endif
}

__attribute__((noinline)) void
soil_stack(bool is_twin)
{
  float floats[256];
  for (size_t i = 0; i < G_N_ELEMENTS(floats); ++i) {
    floats[i] = is_twin ? 3.0F : 0.0F;
  }
  __asm__ volatile("" : : "r"(floats) : "memory");
}
