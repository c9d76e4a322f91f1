// SPDX-License-Identifier: ISC

// Turns the bytes of a text file into lines of UTF-8.

#ifndef DEZIP_FORMATS_AUTOMATION_TEXT_H
#define DEZIP_FORMATS_AUTOMATION_TEXT_H

#include <glib.h>

#include <stdbool.h>
#include <stdio.h>

enum {
  MAX_LINE_BYTES = 1 << 20,
  MAX_FILE_BYTES = 1 << 30,
};

/** Appends all of a stream's lines to `text`, or reports why not.

    Each ends in a NUL, and holds no control character but the tab. With no `encoding` the stream
    is in UTF-8, UTF-16 or Windows-1252. */
bool
text_read(GString* text, FILE* stream, const char* file, const char* encoding);

#endif
