// SPDX-License-Identifier: ISC

// A file that appears whole or not at all. One may be open at a time.

#ifndef DEZIP_SUPPORT_OUTPUT_H
#define DEZIP_SUPPORT_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
  const char* name; ///< For messages
  FILE* stream;     ///< Where to write; its descriptor may be used instead
  char* path;       ///< What the temporary file will be renamed to, or NULL if there is none
  FILE* pipe;       ///< Where `stream` will be copied to, or NULL
} Output;

/// Reports and returns false if the two paths, either of which may be "-", are the same file.
bool
output_differs(const char* path, const char* input);

/** Starts a temporary file beside `path`, which any exit or fatal signal removes.

    Standard output ("-"), a pipe or a device is written to directly, or with `must_seek` once all
    is written. Whatever plugins print goes to standard error from here on. */
bool
output_open(Output* output, const char* path, bool must_seek);

/// Puts the file in place if `is_whole` and --strict allows, or removes it. Returns which it did.
bool
output_close(Output* output, bool is_whole);

/// Removes the temporary file, if there is one. Safe in a signal handler.
void
output_discard(void);

/// Reports that writing failed, and returns false.
bool
output_report(const Output* output, const char* cause);

/// Returns what follows the last dot in the file's name, or "".
const char*
path_extension(const char* path);

#endif
