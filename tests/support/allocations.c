// SPDX-License-Identifier: ISC

#include "allocations.h"

#include <errno.h>
#include <stdatomic.h>
#include <stddef.h>

#if defined(__has_feature)
#  if __has_feature(address_sanitizer)
#    define HAVE_ASAN
#  endif
#elif defined(__SANITIZE_ADDRESS__)
#  define HAVE_ASAN
#endif

static atomic_ulong count;

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)

#ifdef HAVE_ASAN

// ASan owns the heap, and calls back.

int
__sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void*, size_t),
                                          void (*on_free)(const volatile void*));

static void
on_free(const volatile void* pointer)
{
  (void)pointer;
  ++count;
}

static void
on_malloc(const volatile void* pointer, size_t size)
{
  (void)size;
  on_free(pointer);
}

__attribute__((constructor)) static void
install_hooks(void)
{
  __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
}

#else

// A program's own definitions take the place of glibc's, in every module that it loads.

#  define REPLACE(name, parameters, glibc_name, arguments)                                         \
    void* glibc_name parameters;                                                                   \
    __attribute__((visibility("default"))) void* name parameters;                                  \
    void* name parameters                                                                          \
    {                                                                                              \
      ++count;                                                                                     \
      return glibc_name arguments;                                                                 \
    }

REPLACE(malloc, (size_t size), __libc_malloc, (size))
REPLACE(calloc, (size_t n, size_t size), __libc_calloc, (n, size))
REPLACE(realloc, (void* pointer, size_t size), __libc_realloc, (pointer, size))
REPLACE(aligned_alloc, (size_t alignment, size_t size), __libc_memalign, (alignment, size))

void
__libc_free(void* pointer);

__attribute__((visibility("default"))) void
free(void* pointer);

__attribute__((visibility("default"))) int
posix_memalign(void** pointer, size_t alignment, size_t size);

void
free(void* pointer)
{
  ++count;
  __libc_free(pointer);
}

int
posix_memalign(void** pointer, size_t alignment, size_t size)
{
  *pointer = aligned_alloc(alignment, size);
  return *pointer ? 0 : ENOMEM;
}

#endif

// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)

unsigned long
allocations_count(void)
{
  return count;
}
