// SPDX-License-Identifier: ISC

#include "formats/automation/automation.h"

#include "formats/automation/csv/text.h"
#include "formats/automation/table.h"
#include "formats/automation/timecode.h"
#include "support/report.h"

#include <glib.h>

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define FAIL(table, ...) report_error_at((table)->file, (table)->line.number, __VA_ARGS__)

/// Reads a number, and its unit if it has one. Returns false quietly if the cell is not that.
static bool
parse_cell(const Column* column, const char* cell, Number* number, const Unit** unit)
{
  if (!number_parse(cell, number)) {
    return false;
  }
  *unit = unit_find(number->suffix);
  return *unit || !*number->suffix || (column->note && !strcasecmp(number->suffix, column->note));
}

static bool
to_seconds(const Table* table, const Unit* unit, double* time)
{
  if (unit->quantity == QUANTITY_TIME) {
    *time = unit_convert(*time, unit, unit_find("s"));
    return true;
  }
  if (unit->quantity == QUANTITY_FRAMES && table->options.frame_rate > 0.0) {
    *time /= table->options.frame_rate;
    return true;
  }
  return FAIL(table, "the time is in %s; give it in s, ms or m:ss%s", unit->symbol,
              unit->quantity == QUANTITY_FRAMES ? ", or give the frame rate with --fps" : "");
}

static bool
read_timecode(const Table* table, const char* cell, Timecode timecode, double* time)
{
  const double frame_rate = table->options.frame_rate;
  uint64_t frame = 0;
  const char* const fault = frame_rate > 0.0 ? timecode_to_frame(timecode, frame_rate, &frame)
                                             : "needs its frame rate; give that with --fps";
  *time = fault ? 0.0 : (double)frame / frame_rate;
  return !fault || FAIL(table, "the timecode '%s' %s", cell, fault);
}

static bool
parse_time(Table* table, const char* cell, double* time, TimeFormat* format)
{
  Timecode timecode;
  if (timecode_parse(cell, &timecode)) {
    *format = timecode.is_drop_frame ? TIME_IN_DROP_FRAME : TIME_IN_TIMECODE;
    return read_timecode(table, cell, timecode, time);
  }

  const Column* const column = &table->columns[table->time_column];
  Number number;
  const Unit* unit = NULL;
  if (!*cell) {
    return FAIL(table, "the row has values but no time");
  }
  if (!parse_cell(column, cell, &number, &unit)) {
    return FAIL(table, "'%.40s' is not a time such as 1.5, 1500 ms or 0:01.500%s", cell,
                table->n_rows || table->n_columns < 3
                  ? ""
                  : "; --time-column and --skip-columns pick other columns");
  }

  unit = number.is_clock ? NULL : unit ? unit : column->lane.unit;
  if (!table_settle_marks(table, cell, &number) ||
      (unit && !to_seconds(table, unit, &number.value))) {
    return false;
  }
  *time = number.value;
  *format = unit && unit->quantity == QUANTITY_FRAMES ? TIME_IN_FRAMES : TIME_IN_SECONDS;
  return true;
}

static bool
read_time(Table* table)
{
  const char* const cell = row_cell(&table->row, table->time_column);
  double time = 0.0;
  TimeFormat format = TIME_IN_SECONDS;
  if (!parse_time(table, cell, &time, &format)) {
    return false;
  }

  if (time < 0.0) {
    return FAIL(table, "the time '%.40s' is negative", cell);
  }
  if (time > MAX_SECONDS) {
    return FAIL(table, "the time '%.40s' is past the limit of %d hours", cell, MAX_HOURS);
  }
  if (time < table->time) {
    return FAIL(table, "time runs backwards, from %.10g s to %.10g s", table->time, time);
  }
  if (!table->n_rows) {
    table->start = time;
    table->time_format = format;
  }
  table_note_time(table, cell, time);
  return true;
}

/// A plain number takes the unit of its column. Where only other cells give one, that can be wrong:
/// 500 beside 2 kHz is more likely 500 Hz. Such a column is refused.
static bool
settle_unit(const Table* table, Column* column, const char* cell, double value, const Unit* unit)
{
  Lane* const lane = &column->lane;
  lane->unit = lane->unit ? lane->unit : unit;
  if (unit && unit->quantity != lane->unit->quantity) {
    return FAIL(table, "'%.40s' is in %s, but column '%.80s' is in %s", cell, unit->symbol,
                lane->name, lane->unit->symbol);
  }

  column->odd_unit = unit && !unit_goes_without_saying(unit) ? unit : column->odd_unit;
  column->plain_line = !unit && value != 0.0 ? table->line.number : column->plain_line;
  return column->has_own_unit || !column->odd_unit || !column->plain_line ||
         report_error_at(table->file, column->plain_line,
                         "the number in column '%.80s' has no unit, but others are in %s; give "
                         "it one, or put one in the heading",
                         lane->name, column->odd_unit->symbol);
}

static bool
read_value(Table* table, Column* column, const char* cell)
{
  Lane* const lane = &column->lane;
  Number number;
  const Unit* unit = NULL;
  if (!parse_cell(column, cell, &number, &unit) || number.is_clock) {
    column->is_ignored = column->is_for_remarks && !column->points->len;
    return column->is_ignored ||
           FAIL(table, "'%.40s' in column '%.80s' is not a number%s", cell, lane->name,
                column->points->len ? "" : "; --skip-columns passes over a column");
  }
  if (!table_settle_marks(table, cell, &number) ||
      !settle_unit(table, column, cell, number.value, unit)) {
    return false;
  }

  const double value = unit ? unit_convert(number.value, unit, lane->unit) : number.value;
  if (fabs(value) > (double)FLT_MAX && !number.is_silence) {
    return FAIL(table, "'%.40s' in column '%.80s' is too large for a control", cell, lane->name);
  }

  const Point point = {table->time, (float)value, (uint32_t)table->line.number};
  g_array_append_val(column->points, point);
  return true;
}

static bool
read_values(Table* table)
{
  for (size_t i = 0; i < table->row.width; ++i) {
    const char* const cell = row_cell(&table->row, i);
    Column* const column = i < table->n_columns ? &table->columns[i] : NULL;
    if (!*cell || i == table->time_column || (column && column->is_ignored)) {
      continue;
    }

    if (!column || !column->lane.name) {
      return FAIL(table, "'%.40s' is in column %zu, which the %s does not have%s", cell, i + 1,
                  table->dialect.header.number ? "header" : "first row",
                  table->dialect.separator == ',' ? "; decimal commas need ';' between cells" : "");
    }
    if (!read_value(table, column, cell)) {
      return false;
    }
  }
  return true;
}

static bool
read_row(Table* table)
{
  const Row* const row = &table->row;
  row_split(&table->row, &table->line, table->dialect.separator);
  if (table->line.is_unclosed) {
    return FAIL(table, "a quote is never closed");
  }
  if (!row->width) {
    return true;
  }
  if (row->n_cells < 2) {
    return FAIL(table, "a row needs a time and a value, but this has only '%.40s'",
                row_cell(row, 0));
  }

  // Spaces cannot show an empty cell, so it is unknown which lane a short row leaves out.
  if (table->dialect.separator == ' ' && row->n_cells < table->n_columns) {
    return FAIL(table,
                "the row has %zu cells for %zu columns; an empty cell, or a name with a "
                "space in it, needs commas or tabs between cells",
                row->n_cells, table->n_columns);
  }
  return read_time(table) && read_values(table);
}

static bool
read_rows(Table* table)
{
  for (table->line = table->dialect.before; line_next(&table->line);) {
    if (!table->line.is_comment && !read_row(table)) {
      return false;
    }
  }
  return true;
}

/// Moves the lanes that have points out of the table.
static bool
take_lanes(Table* table, Automation* automation)
{
  automation->header_line = table->dialect.header.number;
  automation->start = table->start;
  automation->end = table->time;
  automation->time_format = table->time_format;
  automation->time_heading = g_strdup(table->columns[table->time_column].lane.name);
  automation->lanes = g_new0(Lane, table->n_columns);
  for (size_t i = 0; i < table->n_columns; ++i) {
    Lane* const lane = &table->columns[i].lane;
    if (table->columns[i].points->len) {
      lane->points = g_array_steal(table->columns[i].points, &lane->n_points);
      automation->lanes[automation->n_lanes++] = *lane;
      *lane = (Lane){.name = NULL};
    }
  }
  if (!automation->n_lanes) {
    return report_error_at(table->file, automation->header_line ? automation->header_line : 1,
                           "there are no rows with a time and a value");
  }

  for (size_t i = 0; automation->header_line && i < table->n_columns; ++i) {
    if (table->columns[i].lane.name && !table->columns[i].is_for_remarks &&
        !table->columns[i].is_ignored && i != table->time_column) {
      report_warning("%s:%zu: column '%.80s' has no values, and is left out", table->file,
                     automation->header_line, table->columns[i].lane.name);
    }
  }
  if (!automation->header_line && automation->n_lanes == 1) {
    g_free(automation->lanes[0].name);
    automation->lanes[0].name = g_strdup("value");
  }
  table_warn(table, automation);
  return true;
}

static bool
read_table(Automation* automation, const GString* text, ReadOptions options, bool is_guessed)
{
  Table table = {.file = automation->file, .options = options, .has_guessed_encoding = is_guessed};
  if (options.decimal) {
    table.roles[options.decimal == ','] = MARK_DECIMAL;
    table.roles[options.decimal != ','] = MARK_GROUPING;
  }
  row_init(&table.row);
  picks_init(&table.picks, &options);
  table.dialect = dialect_find(text, &table.picks, &table.row);

  const bool ok = table_find_columns(&table) && read_rows(&table) && take_lanes(&table, automation);

  for (size_t i = 0; i < table.n_columns; ++i) {
    free(table.columns[i].lane.name);
    g_array_unref(table.columns[i].points);
    free(table.columns[i].note);
  }
  free(table.columns);
  picks_clear(&table.picks);
  row_clear(&table.row);
  return ok;
}

bool
automation_read(Automation* automation, FILE* stream, const char* file, ReadOptions options)
{
  *automation = (Automation){.file = file};
  g_autoptr(GString) text = g_string_new(NULL);
  bool is_guessed = false;
  const bool ok = text_read(text, stream, file, options.encoding, &is_guessed) &&
                  read_table(automation, text, options, is_guessed);
  if (!ok) {
    automation_clear(automation);
  }
  return ok;
}

bool
automation_load(Automation* automation, const char* path, ReadOptions options)
{
  if (!strcmp(path, "-")) {
    return automation_read(automation, stdin, "<stdin>", options);
  }

  FILE* const stream = fopen(path, "rb");
  if (!stream) {
    *automation = (Automation){.file = path};
    return report_error_at(path, 0, "%s", strerror(errno));
  }
  const bool ok = automation_read(automation, stream, path, options);
  fclose(stream);
  return ok;
}

void
automation_clear(Automation* automation)
{
  for (size_t i = 0; i < automation->n_lanes; ++i) {
    free(automation->lanes[i].name);
    free(automation->lanes[i].points);
  }
  free(automation->lanes);
  free(automation->time_heading);
  *automation = (Automation){.file = automation->file};
}
