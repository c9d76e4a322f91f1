// SPDX-License-Identifier: ISC

// Turns the bytes of a text file, in any common encoding, into lines of UTF-8.

#ifndef DEZIP_FORMATS_AUTOMATION_TEXT_H
#define DEZIP_FORMATS_AUTOMATION_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum {
  MAX_LINE_BYTES = 1 << 20,
  MAX_FILE_BYTES = 1 << 30,
};

/// Lines, one after another, each ended by a NUL. They hold no control character but the tab.
typedef struct {
  char* bytes;
  size_t size;
  size_t capacity;
} Text;

/// Reads a whole stream, or reports why not. Free `text->bytes` in either case.
bool
text_read(Text* text, FILE* stream, const char* file);

#endif
