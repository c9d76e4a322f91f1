// SPDX-License-Identifier: ISC

// Messages for the user. Whoever finds a fault reports it, and its callers only pass on `false`.

#ifndef DEZIP_SUPPORT_REPORT_H
#define DEZIP_SUPPORT_REPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/// The exit status for a bad command line. Any other failure is EXIT_FAILURE.
#define EXIT_USAGE 2

/// Sends messages to `stream`, or with NULL back to standard error.
void
report_to(FILE* stream);

/// Returns `text`, to be freed, with '?' for whatever could send a command to a terminal.
char*
report_plain(const char* text);

/// Makes report_check_strict() fail after any warning.
void
report_make_strict(void);

bool
report_is_strict(void);

/// Reports and returns false if there has been a warning, and warnings are failures.
bool
report_check_strict(void);

/** Prints "dezip: MESSAGE" and returns false. All messages show control characters as '?'.

    If memory has run out, that is the true cause of any error: it is reported instead, and the
    command ends. */
PRINTF_LIKE(1)
bool
report_error(const char* format, ...);

/// Prints "FILE:LINE: MESSAGE", or "FILE: MESSAGE" for line 0, and returns false.
PRINTF_LIKE(3)
bool
report_error_at(const char* file, size_t line, const char* format, ...);

/// Prints "dezip: warning: MESSAGE".
PRINTF_LIKE(1)
void
report_warning(const char* format, ...);

/// Prints an indented line that belongs to the message before it.
PRINTF_LIKE(1)
void
report_note(const char* format, ...);

/// Prints a line on standard output, made as plain as a message.
PRINTF_LIKE(1)
void
report_result(const char* format, ...);

#endif
