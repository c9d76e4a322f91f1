// SPDX-License-Identifier: ISC

// Finds a table in a text: its separator, its header, and where its data starts.

#ifndef DEZIP_FORMATS_AUTOMATION_LAYOUT_H
#define DEZIP_FORMATS_AUTOMATION_LAYOUT_H

#include "formats/automation/record.h"
#include "formats/automation/row.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  char separator;
  Record header; ///< Its `line` is 0 if there is none
  Record units;  ///< A row of units under the header; likewise
  Record before; ///< The records after this one are the data
  size_t width;  ///< Cells in the first row of data
} Layout;

/// Looks at the top of the text only. Whatever it is unsure of counts as data, to be reported.
Layout
layout_find(const Text* text, Row* row);

/// Whether a heading says that its column holds the times.
bool
is_time_heading(const char* text);

#endif
