// SPDX-License-Identifier: ISC

#include "support/crash.h"

#include "support/memory.h"
#include "support/report.h"

#include <glib.h>

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
  int number;
  const char* crash; ///< What a plugin did to raise it, or NULL if it is a request to end
} signals[] = {
  {SIGSEGV, "crashed (segmentation fault)"},
  {SIGABRT, "crashed (aborted)"},
  {SIGBUS, "crashed (bus error)"},
  {SIGFPE, "crashed (arithmetic fault)"},
  {SIGILL, "crashed (illegal instruction)"},
  {SIGTRAP, "crashed (trap)"},
  {SIGINT, NULL},
  {SIGTERM, NULL},
  {SIGHUP, NULL},
  {SIGQUIT, NULL},
  {SIGPIPE, NULL},
};

static struct sigaction old_actions[G_N_ELEMENTS(signals)];
static void (*volatile cleaner)(void);
static char culprit[1024];
static volatile sig_atomic_t is_blamed;
static volatile sig_atomic_t is_forgiven;
static unsigned n_holds;
static sigset_t mask_before_holds;

/// Cleans up, and exits if a plugin is to blame for `cause`. Safe in a signal handler.
static void
finish(const char* cause)
{
  if (cleaner) {
    cleaner();
  }
  if (cause && is_blamed) {
    const char* const parts[] = {is_forgiven ? "dezip: warning: " : "dezip: ", culprit, " ", cause,
                                 is_forgiven ? " while closing; the output is whole\n"
                                             : "; no output was written\n"};
    for (size_t i = 0;
         i < G_N_ELEMENTS(parts) && write(STDERR_FILENO, parts[i], strlen(parts[i])) > 0; ++i) {
    }
    _exit(is_forgiven ? EXIT_SUCCESS : EXIT_FAILURE);
  }
}

static void
on_signal(int number)
{
  for (size_t i = 0; i < G_N_ELEMENTS(signals); ++i) {
    if (signals[i].number == number) {
      if (signals[i].crash && !is_forgiven) {
        memory_check(); // Some libraries crash when an allocation fails
      }
      finish(signals[i].crash);
      sigaction(number, &old_actions[i], NULL);
      raise(number);
    }
  }
}

static void
on_process_exit(void)
{
  finish("ended the process");
}

static void
install_handler(void)
{
  static bool is_installed;
  if (is_installed) {
    return;
  }

  // The handler has a stack of its own, since a plugin may have used up the other.
  static char stack[1 << 16];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof(stack)}, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(signals); ++i) {
    sigaction(signals[i].number, NULL, &old_actions[i]);
    if (old_actions[i].sa_handler != SIG_IGN) {
      sigaction(signals[i].number,
                &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_ONSTACK}, NULL);
    }
  }
  signal(SIGXFSZ, SIG_IGN); // A limit on file size then fails the write, as a full disk does
  atexit(on_process_exit);
  is_installed = true;
}

void
crash_guard(void (*clean_up)(void))
{
  cleaner = clean_up;
  install_handler();
}

void
crash_hold(void)
{
  if (n_holds++) {
    return;
  }

  install_handler();
  sigset_t requests;
  sigemptyset(&requests);
  for (size_t i = 0; i < G_N_ELEMENTS(signals); ++i) {
    if (!signals[i].crash) {
      sigaddset(&requests, signals[i].number);
    }
  }
  sigprocmask(SIG_BLOCK, &requests, &mask_before_holds);
}

void
crash_release(void)
{
  if (!--n_holds) {
    sigprocmask(SIG_SETMASK, &mask_before_holds, NULL);
  }
}

void
crash_blame(const char* plugin_uri)
{
  g_autofree char* plain = report_plain(plugin_uri);
  g_strlcpy(culprit, plain, sizeof(culprit));
  is_blamed = true;
  install_handler();
}

void
crash_forgive(void)
{
  is_forgiven = true;
}

void
crash_end(void)
{
  is_blamed = false;
}
