// SPDX-License-Identifier: ISC

// Walks a text line by line. A line break inside a quoted cell does not end a line.

#ifndef DEZIP_FORMATS_AUTOMATION_CSV_LINE_H
#define DEZIP_FORMATS_AUTOMATION_CSV_LINE_H

#include <glib.h>

#include <stdbool.h>
#include <stddef.h>

/// Start with `{.text = text}`. A copy can be walked on without moving the original.
typedef struct {
  const GString* text;
  size_t next;    ///< Offset of the line after this one
  size_t n_lines; ///< Line breaks before `next`
  const char* start;
  size_t length;    ///< Without a comment at its end; a line break in a cell is a NUL
  size_t number;    ///< Of the place in the file where it starts, from 1
  bool is_comment;  ///< Then `start` is past the '#'
  bool is_unclosed; ///< A quote in it never ends
} Line;

/// Moves to the next line that is not blank, and returns false if there is none.
bool
line_next(Line* line);

#endif
