// SPDX-License-Identifier: ISC

// Names the columns, and finds the one with the times.

#include "formats/automation/table.h"

#include "formats/automation/csv/quote.h"
#include "support/report.h"

#include <glib.h>

#include <string.h>

static bool
allocate_columns(Table* table, size_t n_columns, size_t line)
{
  if (n_columns > MAX_LANES + 1) {
    return report_error_at(table->file, line, "%zu lanes are over the limit of %d", n_columns - 1,
                           MAX_LANES);
  }

  table->n_columns = n_columns ? n_columns : 1;
  table->columns = g_new0(Column, table->n_columns);
  for (size_t i = 0; i < table->n_columns; ++i) {
    table->columns[i].points = g_array_new(FALSE, FALSE, sizeof(Point));
  }
  return true;
}

static void
name_column(Column* column, const char* text)
{
  text = quote_unguard(text);
  const Heading heading = heading_parse(text);
  column->lane.name = *text ? g_strdup(text) : NULL;
  column->lane.unit = heading.unit;
  column->note = g_strdup(heading.note);
  column->is_for_remarks = is_one_of(text, "note notes comment comments remark remarks "
                                           "description label marker cue section");
}

static void
read_units(Table* table)
{
  row_split(&table->row, &table->dialect.units, table->dialect.separator);
  for (size_t i = 0; i < table->n_columns; ++i) {
    const char* const cell = row_cell(&table->row, i);
    const Unit* const unit = unit_find(cell) ? unit_find(cell) : heading_parse(cell).unit;
    if (unit) {
      table->columns[i].lane.unit = unit;
    }
  }
}

/// Returns the first column from `start` on that a pick means, or `n_columns`.
static size_t
find_picked(const Table* table, const char* pick, size_t start)
{
  while (start < table->n_columns) {
    const char* const name = table->columns[start].lane.name;
    if (pick_matches(pick, start, name ? name : "")) {
      break;
    }
    ++start;
  }
  return start;
}

static bool
report_unknown(const Table* table, const char* option, const char* pick, size_t line)
{
  g_autoptr(GString) names = g_string_new(NULL);
  for (size_t i = 0; i < table->n_columns; ++i) {
    const char* const name = table->columns[i].lane.name;
    g_string_append_printf(names, "%s%zu%s%.40s", i ? ", " : "", i + 1, name ? " " : "",
                           name ? name : "");
  }
  return report_error_at(table->file, MAX(line, 1), "--%s: there is no column '%s', only %s",
                         option, pick, names->str);
}

/// Marks the columns to skip, and sets the time column to the one picked, or the first one left.
static bool
take_picks(Table* table, size_t line)
{
  const size_t n = table->n_columns;
  for (char** pick = table->picks.skipped; *pick; ++pick) {
    if (find_picked(table, *pick, 0) == n) {
      return report_unknown(table, "skip-columns", *pick, line);
    }
    for (size_t i = 0; (i = find_picked(table, *pick, i)) < n; ++i) {
      table->columns[i].is_ignored = true;
    }
  }

  const char* const time = table->picks.time;
  table->time_column = time ? find_picked(table, time, 0) : 0;
  while (!time && table->time_column + 1 < n && table->columns[table->time_column].is_ignored) {
    ++table->time_column;
  }
  if (table->time_column == n) {
    return report_unknown(table, "time-column", time, line);
  }
  return !table->columns[table->time_column].is_ignored ||
         report_error_at(table->file, MAX(line, 1), "--skip-columns leaves no column of times");
}

/// Whether a heading is "Frame", "frame_no", "Frame #" or the like.
static bool
is_frame_heading(const char* text)
{
  const char* rest = g_ascii_strncasecmp(text, "frame", 5) ? NULL : text + 5;
  rest = rest ? rest + strspn(rest, " _-.") : NULL;
  return rest && (!*rest || is_one_of(rest, "s # № no no. nr nr. num number id idx index count"));
}

/// Unless it is picked, it is the first column named for times; or else, with a frame rate, for
/// frames; or else the first of all.
static bool
find_time_column(Table* table)
{
  const size_t first = table->time_column;
  int best_rank = 0;
  for (size_t i = 0; !table->picks.time && i < table->n_columns; ++i) {
    const char* const name = table->columns[i].lane.name;
    const int rank = !name || table->columns[i].is_ignored ? 0
                     : is_time_heading(name)
                       ? 2
                       : table->options.frame_rate > 0.0 && is_frame_heading(name);
    table->time_column = rank > best_rank ? i : table->time_column;
    best_rank = MAX(rank, best_rank);
  }

  // pandas and R put row numbers first, under no name.
  table->columns[0].is_ignored |= table->time_column && !table->columns[0].lane.name;

  // Many effects have a control called Time, so that heading does not outweigh a first column that
  // is in a unit of time.
  const Lane* const lane = &table->columns[first].lane;
  const Unit* const unit = lane->unit || !lane->name ? lane->unit : unit_find(lane->name);
  return table->time_column == first || !unit || unit->quantity != QUANTITY_TIME ||
         report_error_at(table->file, table->dialect.header.number,
                         "the times could be in column %zu or %zu; say which with --time-column",
                         first + 1, table->time_column + 1);
}

static bool
find_time_unit(Table* table)
{
  Column* const column = &table->columns[table->time_column];
  if (!column->lane.unit && column->lane.name) {
    column->lane.unit = unit_find(heading_parse(column->lane.name).stem);
    table->counts_frames = is_frame_heading(column->lane.name);
  }
  if (table->counts_frames && table->options.frame_rate > 0.0) {
    column->lane.unit = unit_find("frames");
  }

  if (!column->lane.unit && *column->note && !strchr(column->note, ':')) {
    return report_error_at(table->file, table->dialect.header.number,
                           "'%.40s' is no unit of time that dezip knows; use s, ms or m:ss",
                           column->note);
  }
  return true;
}

static bool
read_header(Table* table)
{
  const Line* const header = &table->dialect.header;
  row_split(&table->row, header, table->dialect.separator);
  if (header->is_unclosed) {
    return report_error_at(table->file, header->number, "a quote is never closed");
  }
  if (!allocate_columns(table, table->row.width, header->number)) {
    return false;
  }

  for (size_t i = 0; i < table->n_columns; ++i) {
    name_column(&table->columns[i], row_cell(&table->row, i));
  }
  if (table->dialect.units.number) {
    read_units(table);
  }
  for (size_t i = 0; i < table->n_columns; ++i) {
    table->columns[i].has_own_unit = table->columns[i].lane.unit;
  }
  return take_picks(table, header->number) && find_time_column(table) && find_time_unit(table);
}

static bool
number_columns(Table* table)
{
  Line first = table->dialect.before;
  table->row.width = table->row.n_cells = 0;
  while (!table->row.width && line_next(&first)) {
    if (!first.is_comment) {
      row_split(&table->row, &first, table->dialect.separator);
    }
  }

  // A spreadsheet pads its rows, so empty cells do not count toward the limit.
  const Row* const row = &table->row;
  if (!allocate_columns(table, row->n_cells > MAX_LANES ? row->width : row->n_cells,
                        first.number) ||
      !take_picks(table, first.number)) {
    return false;
  }

  const size_t start = table->time_column;
  while (!table->picks.time && table->time_column + 2 < row->width &&
         !*row_cell(row, table->time_column)) {
    ++table->time_column;
  }
  for (size_t i = 0, n_named = 0; i < table->n_columns; ++i) {
    if (!table->columns[i].is_ignored && (i < start || i > table->time_column)) {
      table->columns[i].lane.name = g_strdup_printf("value%zu", ++n_named);
    }
  }
  return true;
}

bool
table_find_columns(Table* table)
{
  return table->dialect.header.number ? read_header(table) : number_columns(table);
}
