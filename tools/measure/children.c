// SPDX-License-Identifier: ISC

#define _DEFAULT_SOURCE // NOLINT: for MAP_ANONYMOUS and NSIG

#include "measure/children.h"

#include "support/memory.h"
#include "support/report.h"

#include <glib.h>

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __GLIBC__
#  include <malloc.h>
#endif
#ifdef __linux__
#  include <sys/prctl.h>
#endif

enum {
  NAP_MICROSECONDS = 1000,
  KEPT_BYTES = 1 << 27,
  MAX_PRINTED = 8192, ///< Bytes
};

/// It is in shared memory.
struct Child {
  pid_t pid; ///< 0 if none is running
  void* job;
  FILE* output;
  double silence; ///< Seconds that the parent has napped since the last beat
  volatile bool has_beaten;
  volatile bool has_finished;
};

static Child* this_child;

static void
give_up(const char* action)
{
  report_error("cannot %s: %s", action, strerror(errno));
  exit(EXIT_FAILURE);
}

void*
shared_new(size_t size)
{
  void* const memory =
    mmap(NULL, MAX(size, 1), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    give_up("get memory to measure in");
  }
  return memory;
}

void
shared_free(void* memory, size_t size)
{
  if (memory) {
    munmap(memory, MAX(size, 1));
  }
}

void
children_init(Children* children, size_t capacity, double timeout)
{
  // If whoever started this process ignores SIGCHLD, there would be no status to wait for.
  signal(SIGCHLD, SIG_DFL);
  *children = (Children){shared_new(capacity * sizeof(Child)), capacity, 0, timeout};
}

void
children_clear(Children* children)
{
  shared_free(children->list, children->capacity * sizeof(Child));
}

static void
exit_at_once(void)
{
  _exit(EXIT_FAILURE);
}

/// The parent's handlers of signals and of exit() would remove the parent's unfinished files.
static void
cut_off_from_parent(FILE* output)
{
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction action;
    if (!sigaction(number, NULL, &action) && action.sa_handler != SIG_IGN) {
      signal(number, SIG_DFL);
    }
  }
  atexit(exit_at_once);
#ifdef __GLIBC__
  // Memory that is kept from one take to the next saves a fifth of the time, in page faults.
  mallopt(M_MMAP_THRESHOLD, KEPT_BYTES / 4);
  mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
#endif
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(fileno(output), STDOUT_FILENO);
  dup2(fileno(output), STDERR_FILENO);
  setvbuf(stdout, NULL, _IONBF, 0);
  report_to(NULL);
}

void
children_start(Children* children, void (*work)(void* job), void* job)
{
  Child* child = children->list;
  while (child->pid) {
    ++child;
  }
  *child = (Child){.job = job, .output = tmpfile()};
  if (!child->output) {
    give_up("make a temporary file");
  }

  fflush(NULL);
  const pid_t pid = fork();
  if (pid < 0) {
    give_up("start a process to measure in");
  }
  if (!pid) {
    this_child = child;
    cut_off_from_parent(child->output);
    work(job);
    child->has_finished = true;
    _exit(EXIT_SUCCESS);
  }
  child->pid = pid;
  ++children->n_running;
}

/// Closes a child's output, and returns the end of it, which is where a sanitizer's report is.
static char*
take_printed(FILE* output)
{
  char text[MAX_PRINTED + 1] = "";
  if (fseek(output, -MAX_PRINTED, SEEK_END)) {
    rewind(output);
  }
  const size_t size = fread(text, 1, MAX_PRINTED, output);
  fclose(output);
  return g_utf8_make_valid(text, (gssize)size);
}

/// Returns whether the child has ended, and if so fills in `end`.
static bool
reap(const Child* child, double timeout, ChildEnd* end)
{
  const bool hangs = child->silence > timeout;
  if (hangs) {
    kill(child->pid, SIGKILL);
  }

  int status = 0;
  if (waitpid(child->pid, &status, hangs ? 0 : WNOHANG) <= 0) {
    return false;
  }

  *end = (ChildEnd){child->job, "", take_printed(child->output)};
  if (child->has_finished) {
    return true;
  }

  memory_check();
  if (hangs) {
    snprintf(end->fault, sizeof(end->fault), "hung for %g s", timeout);
  } else if (WIFSIGNALED(status)) {
    snprintf(end->fault, sizeof(end->fault), "crashed (%s)", strsignal(WTERMSIG(status)));
  } else {
    snprintf(end->fault, sizeof(end->fault), "exited with status %d", WEXITSTATUS(status));
  }
  return true;
}

// Naps are counted, and no clock is read, so that time spent suspended makes no child look hung.
ChildEnd
children_wait(Children* children)
{
  for (ChildEnd end;; g_usleep(NAP_MICROSECONDS)) {
    for (Child* child = children->list; child < children->list + children->capacity; ++child) {
      child->silence += NAP_MICROSECONDS * 1e-6;
      if (child->has_beaten) {
        child->has_beaten = false;
        child->silence = 0.0;
      }
      if (child->pid && reap(child, children->timeout, &end)) {
        child->pid = 0;
        --children->n_running;
        return end;
      }
    }
  }
}

void
child_beat(void)
{
  if (this_child) {
    this_child->has_beaten = true;
  }
}
