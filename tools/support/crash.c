// SPDX-License-Identifier: ISC

#include "support/crash.h"

#include "support/output.h"
#include "support/report.h"

#include <glib.h>

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
  int number;
  const char* words;
} crashes[] = {
  {SIGSEGV, "crashed (segmentation fault)"}, {SIGABRT, "crashed (aborted)"},
  {SIGBUS, "crashed (bus error)"},           {SIGFPE, "crashed (arithmetic fault)"},
  {SIGILL, "crashed (illegal instruction)"}, {SIGTRAP, "crashed (trap)"},
};

static char culprit[1024];
static volatile sig_atomic_t is_forgiven;
static volatile sig_atomic_t is_ended;

/// Makes only calls that are safe in a signal handler.
static void
die(const char* cause)
{
  const char* const parts[] = {is_forgiven ? "dezip: warning: " : "dezip: ", culprit, " ", cause,
                               is_forgiven ? " while closing; the output is whole\n"
                                           : "; no output was written\n"};
  for (size_t i = 0;
       i < G_N_ELEMENTS(parts) && write(STDERR_FILENO, parts[i], strlen(parts[i])) > 0; ++i) {
  }
  output_discard();
  _exit(is_forgiven ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void
on_crash(int number)
{
  for (size_t i = 0; i < G_N_ELEMENTS(crashes); ++i) {
    if (crashes[i].number == number) {
      die(crashes[i].words);
    }
  }
}

static void
on_process_exit(void)
{
  if (!is_ended) {
    die("ended the process");
  }
}

void
crash_blame(const char* plugin_uri)
{
  g_autofree char* plain = report_plain(plugin_uri);
  g_strlcpy(culprit, plain, sizeof(culprit));

  // The handler has a stack of its own, since a plugin may have used up the other.
  static char stack[1 << 16];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof(stack)}, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(crashes); ++i) {
    sigaction(crashes[i].number,
              &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK}, NULL);
  }
  atexit(on_process_exit);
}

void
crash_forgive(void)
{
  is_forgiven = true;
}

void
crash_end(void)
{
  is_ended = true;
}
