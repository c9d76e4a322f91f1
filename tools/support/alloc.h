// SPDX-License-Identifier: ISC

// Arrays that grow. Release them with free().

#ifndef DEZIP_SUPPORT_ALLOC_H
#define DEZIP_SUPPORT_ALLOC_H

#include <glib.h>

/// Returns `array` with room for `count` items, at least doubling `*capacity` if it has to grow.
static inline void*
alloc_reserve(void* array, size_t* capacity, size_t count, size_t size)
{
  if (array && count <= *capacity) {
    return array;
  }

  *capacity = MAX(count, 2 * *capacity + 1);
  return g_realloc_n(array, *capacity, size);
}

#endif
