// SPDX-License-Identifier: ISC

// Files that appear whole or not at all. Any exit or fatal signal removes what is unfinished.

#ifndef DEZIP_SUPPORT_OUTPUT_H
#define DEZIP_SUPPORT_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
  const char* name; ///< For messages
  FILE* stream;     ///< Where to write; its descriptor may be used instead
  char* temporary;  ///< The file that `stream` writes, or NULL if there is none
  char* path;       ///< What that will be renamed to
  FILE* pipe;       ///< Where `stream` will be copied to, or NULL
} Output;

/// Reports and returns false if the two paths, either of which may be "-", are the same file.
bool
output_differs(const char* path, const char* input);

/** Starts a temporary file beside `path`.

    Standard output ("-"), a pipe or a device is written to directly, or with `must_seek` once all
    is written. */
bool
output_open(Output* output, const char* path, bool must_seek);

/// Puts what was written on the disk, so that output_close() has only to rename it.
bool
output_flush(const Output* output);

/// Puts the file in place if `is_whole` and --strict allows, or removes it. Returns which it did.
bool
output_close(Output* output, bool is_whole);

// Each of these makes `path`, which must be new and stays unfinished, or fails and sets errno.

bool
output_add_folder(const char* path);

bool
output_add_link(const char* path, const char* target);

bool
output_add_copy(const char* path, const char* source);

/// Lets all that has been added stay. No output file may be open.
void
output_keep(void);

/// Removes all that is unfinished, newest first. Safe in a signal handler.
void
output_discard(void);

/** Sends all that is printed from here on to standard error, such as a plugin's chatter.

    An output of "-" that is open already still reaches standard output. */
void
output_divert_stdout(void);

/// Reports that writing failed, and returns false.
bool
output_report(const Output* output, const char* cause);

/// Returns what follows the last dot in the file's name, or "".
const char*
path_extension(const char* path);

#endif
