// SPDX-License-Identifier: ISC

// Splits a line into cells, with libcsv.

#ifndef DEZIP_FORMATS_AUTOMATION_CSV_ROW_H
#define DEZIP_FORMATS_AUTOMATION_CSV_ROW_H

#include "formats/automation/csv/line.h"

#include <csv.h>

#include <stddef.h>

/// One of these serves for any number of lines.
typedef struct {
  struct csv_parser parser;
  char separator;
  GPtrArray* cells;
  size_t n_cells;
  size_t width; ///< Cells up to the last that is not empty
} Row;

void
row_init(Row* row);

void
row_clear(Row* row);

/// With ' ' as the separator, any run of blanks is one, and a unit stays with what it follows.
void
row_split(Row* row, const Line* line, char separator);

/// Returns a cell, trimmed, with typographic signs and spaces made ASCII; "" past the last.
const char*
row_cell(const Row* row, size_t index);

#endif
