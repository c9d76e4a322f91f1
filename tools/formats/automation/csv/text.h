// SPDX-License-Identifier: ISC

// Turns the bytes of a text file into lines of UTF-8.

#ifndef DEZIP_FORMATS_AUTOMATION_CSV_TEXT_H
#define DEZIP_FORMATS_AUTOMATION_CSV_TEXT_H

#include <glib.h>

#include <stdbool.h>
#include <stdio.h>

#define DEFAULT_CODE_PAGE "Windows-1252"

enum {
  MAX_LINE_BYTES = 1 << 20,
  MAX_FILE_BYTES = 1 << 30,
};

/** Appends all of a stream's lines to `text`, or reports why not.

    Each ends in a NUL, and holds no control character but the tab. With no `encoding`, a stream
    that is not Unicode is read in DEFAULT_CODE_PAGE, and `is_guessed` is set. */
bool
text_read(GString* text, FILE* stream, const char* file, const char* encoding, bool* is_guessed);

#endif
