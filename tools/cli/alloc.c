// SPDX-License-Identifier: ISC

#include "cli/alloc.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

static void*
checked(void* memory)
{
  if (!memory) {
    report_error("out of memory");
    exit(EXIT_FAILURE);
  }
  return memory;
}

void*
alloc_array(size_t count, size_t size)
{
  return checked(calloc(count ? count : 1, size));
}

void*
alloc_reserve(void* array, size_t* capacity, size_t count, size_t size)
{
  if (array && count <= *capacity) {
    return array;
  }

  *capacity = count > 2 * *capacity ? count : 2 * *capacity + 1;
  return checked(*capacity <= SIZE_MAX / 4 / size ? realloc(array, *capacity * size) : NULL);
}

char*
alloc_printf(const char* format, ...)
{
  va_list args;
  va_start(args, format);
  const int length = vsnprintf(NULL, 0, format, args);
  va_end(args);

  const size_t size = length > 0 ? (size_t)length + 1 : 1;
  char* const string = alloc_array(size, 1);
  va_start(args, format);
  vsnprintf(string, size, format, args);
  va_end(args);
  return string;
}
