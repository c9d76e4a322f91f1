// SPDX-License-Identifier: ISC

// The state of one reading, shared by the files that do its parts.

#ifndef DEZIP_FORMATS_AUTOMATION_TABLE_H
#define DEZIP_FORMATS_AUTOMATION_TABLE_H

#include "formats/automation/automation.h"
#include "formats/automation/dialect.h"
#include "formats/automation/number.h"

#include <stdbool.h>
#include <stddef.h>

/// What a point or a comma means in this file's numbers.
typedef enum {
  MARK_UNKNOWN,
  MARK_DECIMAL,
  MARK_GROUPING,
} MarkRole;

typedef struct {
  Lane lane;            ///< With no name, the column has to stay empty
  GArray* points;       ///< The lane's, until the whole file is read
  char* note;           ///< What its heading has in brackets, which may follow its numbers too
  bool is_ignored;      ///< It holds row numbers or remarks, or the user said so
  bool is_for_remarks;  ///< By its heading
  bool has_own_unit;    ///< The heading gives it
  const Unit* odd_unit; ///< A unit in its cells that leaves a plain number's in doubt, or NULL
  size_t plain_line;    ///< The last line with a plain number other than 0, or 0
} Column;

typedef struct {
  const char* file;
  ReadOptions options;
  Picks picks;
  Dialect dialect;
  Line line; ///< The line being read
  Row row;   ///< Its cells
  Column* columns;
  size_t n_columns;
  size_t time_column;
  MarkRole roles[2]; ///< Of '.' and ','
  double time;       ///< Of the last row
  size_t n_rows;
  bool has_guessed_encoding;
  bool counts_frames; ///< By the heading of its times
  TimeFormat time_format;
  double start;         ///< The time of the first row
  bool has_non_integer; ///< Some time is more than plain digits
  bool has_uneven_time; ///< The times do not count up by 1 from 0 or 1
} Table;

/// Sets up the columns from the header, or from the first row if there is none.
bool
table_find_columns(Table* table);

/// Decides what the marks in `number`, read from `cell`, mean, and corrects its value.
bool
table_settle_marks(Table* table, const char* cell, Number* number);

/// Makes `time`, read from `cell`, that of the row being read.
void
table_note_time(Table* table, const char* cell, double time);

/// Warns of rows that were passed over, of times that may be none, and of garbled headings.
void
table_warn(Table* table, const Automation* automation);

#endif
