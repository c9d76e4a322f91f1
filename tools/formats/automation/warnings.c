// SPDX-License-Identifier: ISC

// Warns where a file can be read, but may well mean something else.

#include "formats/automation/table.h"

#include "formats/automation/csv/text.h"
#include "formats/automation/timecode.h"
#include "support/report.h"

#include <string.h>

enum {
  MIN_COUNTED_ROWS = 3,
};

/// Whether a line that is not read as data has the look of it.
static bool
resembles_data(Table* table, const Line* line)
{
  const Row* const row = &table->row;
  row_split(&table->row, line, table->dialect.separator);
  const bool has_time = starts_like_number(row_cell(row, table->time_column));
  size_t n_numbers = 0;
  for (size_t i = 0; i < row->width; ++i) {
    n_numbers += is_number(row_cell(row, i));
  }

  // Above a header, a name and a number is a setting, such as "Rate,48000".
  return table->dialect.header.number
           ? (has_time && row->width > 1) || (n_numbers > 1 && row->width == table->n_columns)
           : has_time || (n_numbers && row->width <= table->n_columns);
}

static void
warn_of_titles(Table* table)
{
  const Dialect* const dialect = &table->dialect;
  for (Line line = {.text = dialect->before.text};
       line_next(&line) && line.number <= dialect->before.number;) {
    if (!line.is_comment && resembles_data(table, &line)) {
      report_warning("%s:%zu: '%.*s' looks like a row of data, but is taken for a %s", table->file,
                     line.number, (int)MIN(line.length, 60), line.start,
                     line.number == dialect->header.number ? "header" : "title and left out");
    }
  }
}

/// Whether a lane with a value in every row rises as times do.
static bool
could_be_times(const Lane* lane)
{
  bool rises = !lane->unit && lane->points[0].value >= 0.0F;
  for (size_t i = 1; rises && i < lane->n_points; ++i) {
    rises = lane->points[i].value > lane->points[i - 1].value;
  }
  return rises;
}

static bool
may_be_row_numbers(const Table* table, const Automation* automation)
{
  const Lane* const times = &table->columns[table->time_column].lane;
  if (table->picks.time || times->unit || table->has_non_integer || table->n_rows < 2 ||
      (times->name && is_time_heading(times->name))) {
    return false;
  }

  // A table that was filtered or sorted has gaps in its row numbers, so its heading has to tell.
  if (automation->header_line &&
      (!times->name || g_str_has_prefix(times->name, "Unnamed") ||
       is_one_of(times->name, "index idx i id row line n no no. nr nr. num number # № step"))) {
    return true;
  }
  return table->n_rows >= MIN_COUNTED_ROWS && !table->has_uneven_time && automation->n_lanes > 1 &&
         automation->lanes[0].n_points == table->n_rows && could_be_times(&automation->lanes[0]);
}

/// Whether a heading has letters that depend on the code page. The signs of units do not.
static bool
has_foreign_letters(const char* name)
{
  const Heading heading = heading_parse(name);
  return !g_str_is_ascii(heading.unit ? heading.stem : name);
}

static void
warn_of_headings(const Table* table, const Automation* automation)
{
  for (size_t i = 0; i <= automation->n_lanes; ++i) {
    const char* const name = i < automation->n_lanes ? automation->lanes[i].name
                             : automation->time_format == TIME_IN_SECONDS
                               ? NULL
                               : automation->time_heading;
    const bool is_guessed = name && table->has_guessed_encoding && has_foreign_letters(name);
    if (is_guessed || (name && strstr(name, "\uFFFD"))) {
      report_warning("%s:%zu: the heading '%.80s' %s; name the file's encoding with --encoding",
                     table->file, automation->header_line, name,
                     is_guessed ? "is not Unicode, and is read as " DEFAULT_CODE_PAGE
                                : "has bytes that are no text");
      return;
    }
  }
}

/// Without a header, "00:00:01;12,5" is a time and 12.5, or else drop-frame timecode and 5.
static bool
may_be_drop_frame(Table* table)
{
  Line first = table->dialect.before;
  while (line_next(&first) && first.is_comment) {
  }

  Timecode timecode;
  row_split(&table->row, &first, ',');
  return table->dialect.separator == ';' && !table->dialect.header.number &&
         table->options.frame_rate > 0.0 && table->row.width > 1 &&
         timecode_parse(row_cell(&table->row, 0), &timecode);
}

void
table_note_time(Table* table, const char* cell, double time)
{
  table->has_non_integer = table->has_non_integer || cell[strspn(cell, G_CSET_DIGITS)];
  table->has_uneven_time =
    table->has_uneven_time || (table->n_rows ? time != table->time + 1.0 : time > 1.0);
  table->time = time;
  ++table->n_rows;
}

void
table_warn(Table* table, const Automation* automation)
{
  warn_of_titles(table);
  warn_of_headings(table, automation);
  if (may_be_drop_frame(table)) {
    report_warning("%s: ';' is taken for the separator; if it belongs to a timecode, give the file "
                   "a header such as 'timecode,x'",
                   table->file);
  }
  if (table->counts_frames && automation->time_format == TIME_IN_SECONDS) {
    report_warning("%s: column %zu looks like frames, but is read as seconds; give --fps",
                   table->file, table->time_column + 1);
  }
  if (may_be_row_numbers(table, automation)) {
    report_warning("%s: column %zu looks like row numbers, but is read as seconds; say which "
                   "column has the times with --time-column",
                   table->file, table->time_column + 1);
  }
}
