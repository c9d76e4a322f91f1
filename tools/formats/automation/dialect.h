// SPDX-License-Identifier: ISC

// Finds a table in a text: its separator, its header, and where its data starts.

#ifndef DEZIP_FORMATS_AUTOMATION_DIALECT_H
#define DEZIP_FORMATS_AUTOMATION_DIALECT_H

#include "formats/automation/csv/line.h"
#include "formats/automation/csv/row.h"
#include "formats/automation/picks.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  char separator;
  Line header;  ///< Its `number` is 0 if there is none
  Line units;   ///< A row of units under the header; likewise
  Line before;  ///< The lines after this one are the data
  size_t width; ///< Cells in the first row of data
} Dialect;

/// Looks at the top of the text only. Whatever it is unsure of counts as data, to be reported.
Dialect
dialect_find(const GString* text, const Picks* picks, Row* row);

/// Whether a heading says that its column holds the times.
bool
is_time_heading(const char* text);

#endif
