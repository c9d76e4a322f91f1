// SPDX-License-Identifier: ISC

#define _DEFAULT_SOURCE // NOLINT: for MAP_ANONYMOUS

#include "support/memory.h"

#include <glib.h>

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/// Bytes that can still be mapped
enum {
  SCARCE = 8 << 20, ///< With less, a stack or a library may fail to map, and leave no errno
  AMPLE = 1 << 30,  ///< With more, ENOMEM has another cause, such as a plugin's mlock()
};

static pid_t watcher;
static void (*clean_up_watcher)(void);
static volatile bool* has_fork_failed; ///< In memory that the forks share

static void*
map(size_t size, int sharing)
{
  void* const memory = mmap(NULL, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

static bool
has_room_for(size_t size)
{
  void* const memory = map(size, MAP_PRIVATE);
  return memory && !munmap(memory, size);
}

static void
on_glib_error(const char* domain, GLogLevelFlags level, const char* message, void* data)
{
  if (strstr(message, "allocat")) { // "failed to allocate", or "overflow allocating"
    memory_fail();
  }
  g_log_default_handler(domain, level, message, data);
}

void
memory_watch(void (*clean_up)(void))
{
  watcher = getpid();
  clean_up_watcher = clean_up;
  has_fork_failed = map(sizeof(bool), MAP_SHARED);
  if (!has_fork_failed || !has_room_for(SCARCE)) {
    memory_fail();
  }
  g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, NULL);
}

void
memory_fail(void)
{
  static const char message[] = "dezip: out of memory\n";

  if (getpid() == watcher) {
    clean_up_watcher();
  } else if (has_fork_failed) {
    *has_fork_failed = true;
  }
  G_GNUC_UNUSED const ssize_t n_written = write(STDERR_FILENO, message, sizeof(message) - 1);
  _exit(EXIT_FAILURE);
}

void
memory_check(void)
{
  const int error = errno;
  if (has_fork_failed && (*has_fork_failed || !has_room_for(error == ENOMEM ? AMPLE : SCARCE))) {
    memory_fail();
  }
  errno = error;
}
