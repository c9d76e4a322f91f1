// SPDX-License-Identifier: ISC

// Names the columns, and finds the one with the times.

#include "formats/automation/table.h"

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
  // An apostrophe keeps a spreadsheet from taking a name for a formula, and is no part of it.
  text += text[0] == '\'' && text[1] && strchr("=+-@", text[1]);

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

/// The times are in the first column that is named for them, or else in the very first.
static bool
find_time_column(Table* table)
{
  for (size_t i = 0; i < table->n_columns; ++i) {
    const char* const name = table->columns[i].lane.name;
    if (name && is_time_heading(name)) {
      table->time_column = i;
      break;
    }
  }

  // pandas and R put row numbers first, under no name.
  const Lane* const first = &table->columns[0].lane;
  table->columns[0].is_ignored = table->time_column && !first->name;

  // Many effects have a control called Time, so that heading does not outweigh a first column that
  // is in a unit of time.
  const Unit* const unit = first->unit || !first->name ? first->unit : unit_find(first->name);
  return !table->time_column || !unit || unit->quantity != QUANTITY_TIME ||
         report_error_at(table->file, table->dialect.header.number,
                         "the times could be in column 1 or %zu; put them first, under 'time'",
                         table->time_column + 1);
}

static bool
find_time_unit(Table* table)
{
  Column* const column = &table->columns[table->time_column];
  if (!column->lane.unit && column->lane.name) {
    column->lane.unit = unit_find(heading_parse(column->lane.name).stem);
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
  return find_time_column(table) && find_time_unit(table);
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
                        first.number)) {
    return false;
  }

  while (table->time_column + 2 < row->width && !*row_cell(row, table->time_column)) {
    ++table->time_column;
  }
  for (size_t i = table->time_column + 1; i < table->n_columns; ++i) {
    table->columns[i].lane.name = g_strdup_printf("value%zu", i - table->time_column);
  }
  return true;
}

bool
table_find_columns(Table* table)
{
  return table->dialect.header.number ? read_header(table) : number_columns(table);
}
