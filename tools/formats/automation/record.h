// SPDX-License-Identifier: ISC

// Walks a text record by record: a line, or several that a quoted cell spans.

#ifndef DEZIP_FORMATS_AUTOMATION_RECORD_H
#define DEZIP_FORMATS_AUTOMATION_RECORD_H

#include "formats/automation/text.h"

#include <stdbool.h>
#include <stddef.h>

/// Start with `{.text = text}`. A copy is a bookmark.
typedef struct {
  const Text* text;
  size_t next;    ///< Offset of the line after this record
  size_t n_lines; ///< Lines before `next`
  const char* start;
  size_t length; ///< Without a comment at its end; a line break in a cell is a NUL
  size_t line;
  bool is_comment;  ///< Then `start` is past the '#'
  bool is_unclosed; ///< A quote in it never ends
} Record;

/// Moves to the next record that is not blank, and returns false if there is none.
bool
record_next(Record* record);

#endif
