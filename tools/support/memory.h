// SPDX-License-Identifier: ISC

/* Ends the command with a message and EXIT_FAILURE when memory runs out.

   GLib says when an allocation fails. Other libraries crash or give some other error, so the
   handler of crashes and report_error() call memory_check() first. */

#ifndef DEZIP_SUPPORT_MEMORY_H
#define DEZIP_SUPPORT_MEMORY_H

/// Starts to watch this process and its forks. `clean_up` must be safe in a signal handler.
void
memory_watch(void (*clean_up)(void));

/// For a caller that knows that an allocation has failed. Safe in a signal handler.
_Noreturn void
memory_fail(void);

/** Calls memory_fail() if the fault that has just happened, here or in a fork, was for lack of
    memory. It reads errno and keeps it. Safe in a signal handler. */
void
memory_check(void);

#endif
