// SPDX-License-Identifier: ISC

#include "formats/automation/dialect.h"

#include "formats/automation/automation.h"
#include "formats/automation/number.h"
#include "formats/automation/timecode.h"
#include "formats/automation/unit.h"

#include <string.h>

enum {
  N_TOP_LINES = 200, ///< Lines that decide the dialect
};

typedef enum {
  ROW_EMPTY,
  ROW_TITLE,   ///< One cell, at the start
  ROW_WORDS,   ///< No numbers
  ROW_HEADER,  ///< It names a time column
  ROW_UNITS,   ///< Nothing but units
  ROW_MIXED,   ///< Words and numbers
  ROW_BROKEN,  ///< Likewise, but it starts as a row of data does
  ROW_NUMBERS, ///< Nothing but numbers
} RowKind;

typedef struct {
  Line lines[N_TOP_LINES];
  size_t n_lines;
  Line comment; ///< The last one above the first line
  const Picks* picks;
} Top;

bool
is_time_heading(const char* text)
{
  const Heading heading = heading_parse(text);
  const Unit* const unit = unit_find(heading.stem);
  return is_one_of(heading.stem, "time times t timestamp timecode zeit temps tiempo") ||
         (unit && unit->quantity == QUANTITY_TIME && !is_one_of(heading.stem, "s h min"));
}

static bool
is_unit_cell(const char* cell)
{
  return unit_find(cell) || !strcmp(cell, "-") || !*heading_parse(cell).stem;
}

/// Whether it is meant as a time, as "0:0.5" is, even if it is not a valid one.
static bool
is_clock_like(const char* cell)
{
  return strchr(cell, ':') && !cell[strspn(cell, G_CSET_DIGITS ":;.,")];
}

/// "TC" is timecode only in the first column, since a lane of time constants may be called that.
static bool
names_times(const char* cell, size_t column)
{
  return is_time_heading(cell) || (!column && is_one_of(cell, "tc smpte"));
}

static RowKind
classify(const Row* row, const Picks* picks)
{
  size_t n_numbers = 0;
  size_t n_words = 0;
  size_t n_units = 0;
  bool names_time = false;
  for (size_t i = 0; i < row->width && i <= MAX_LANES; ++i) {
    const char* const cell = row_cell(row, i);
    if (picks->is_skipped[i]) {
      continue;
    }

    Timecode timecode;
    if (is_number(cell) || timecode_parse(cell, &timecode)) {
      ++n_numbers;
    } else if (*cell) {
      ++n_words;
      n_units += is_unit_cell(cell);
      names_time = names_time || names_times(cell, i);
    }
  }

  if (!row->width) {
    return ROW_EMPTY;
  }
  if (row->width == 1 && (n_words || row->n_cells == 1)) {
    return n_units ? ROW_UNITS : ROW_TITLE;
  }
  const char* const time = row_cell(row, picks->time_index);
  if (!n_words || is_number(time) || (n_words == 1 && n_numbers && is_clock_like(time))) {
    return n_words ? ROW_BROKEN : ROW_NUMBERS;
  }
  if (n_units == n_words && !n_numbers) {
    return ROW_UNITS;
  }
  return names_time ? ROW_HEADER : n_numbers ? ROW_MIXED : ROW_WORDS;
}

static RowKind
classify_line(const Top* top, const Line* line, char separator, Row* row)
{
  row_split(row, line, separator);
  return classify(row, top->picks);
}

/// Returns the separator that gives the most rows of numbers. In a tie the comma loses, since it
/// may be a decimal mark.
static char
find_separator(const Top* top, Row* row)
{
  static const unsigned scores[ROW_NUMBERS + 1] = {
    [ROW_HEADER] = 1, [ROW_BROKEN] = 2, [ROW_NUMBERS] = 5};

  char best = ',';
  unsigned best_score = 0;
  for (const char* separator = "\t; ,"; *separator; ++separator) {
    unsigned score = 0;
    for (size_t i = 0; i < top->n_lines; ++i) {
      score += scores[classify_line(top, &top->lines[i], *separator, row)];
    }
    if (score > best_score) {
      best = *separator;
      best_score = score;
    }
  }
  return best;
}

/// Like find_header(), where no heading names the time. `first` is the first row of numbers.
static size_t
find_plain_header(const Top* top, const RowKind* kinds, size_t first, Dialect* dialect, Row* row)
{
  // Faulty rows just above the numbers are data too, so that their faults are reported.
  while (first && (kinds[first - 1] == ROW_EMPTY || kinds[first - 1] == ROW_BROKEN ||
                   (kinds[first - 1] == ROW_MIXED && dialect->separator != ' '))) {
    --first;
  }

  size_t above = first;
  if (above > 1 && kinds[above - 1] == ROW_UNITS && kinds[above - 2] == ROW_WORDS) {
    dialect->units = top->lines[--above];
  }

  // A row with more words than the data has columns is a title, not a header.
  if (above && (kinds[above - 1] == ROW_WORDS || kinds[above - 1] == ROW_UNITS)) {
    row_split(row, &top->lines[above - 1], dialect->separator);
    if (row->width > 1 && row->width <= dialect->width) {
      dialect->header = top->lines[above - 1];
    }
  } else if (!above && top->comment.number &&
             classify_line(top, &top->comment, dialect->separator, row) == ROW_HEADER &&
             row->width == dialect->width) {
    dialect->header = top->comment; // As NumPy and gnuplot write it
  }
  return first;
}

/// Sets the header and the units, and returns the index of the first line of data.
static size_t
find_header(const Top* top, Dialect* dialect, Row* row)
{
  RowKind kinds[N_TOP_LINES] = {ROW_EMPTY};
  size_t first = 0;
  size_t after_header = 0;
  for (; first < top->n_lines; ++first) {
    kinds[first] = classify_line(top, &top->lines[first], dialect->separator, row);
    after_header = kinds[first] == ROW_HEADER ? first + 1 : after_header;
    dialect->width = row->n_cells;
    if (kinds[first] == ROW_NUMBERS) {
      break;
    }
  }

  if (!after_header) {
    return find_plain_header(top, kinds, first, dialect, row);
  }

  dialect->header = top->lines[after_header - 1];
  if (after_header < first && kinds[after_header] == ROW_UNITS) {
    dialect->units = top->lines[after_header++];
  }
  return after_header;
}

/// Whether the line has the heading that the user gave, and another beside it.
static bool
has_picked_heading(const Top* top, const Line* line, char separator, Row* row)
{
  row_split(row, line, separator);
  bool has_it = false;
  for (size_t i = 0; i < row->width && i <= MAX_LANES; ++i) {
    has_it = has_it || heading_is_called(row_cell(row, i), top->picks->heading);
  }
  return has_it && row->width > 1;
}

/// The first line that has the heading is the header, and what sets the heading apart the
/// separator.
static bool
find_picked_header(const Top* top, Dialect* dialect, Row* row)
{
  for (const char* separator = "\t;, "; *separator; ++separator) {
    for (size_t i = 0; i <= top->n_lines; ++i) {
      const Line* const line = i < top->n_lines ? &top->lines[i] : &top->comment;
      if (!line->number || !has_picked_heading(top, line, *separator, row)) {
        continue;
      }

      dialect->separator = *separator;
      dialect->before = dialect->header = *line;
      if (i + 1 < top->n_lines && classify_line(top, line + 1, *separator, row) == ROW_UNITS) {
        dialect->before = dialect->units = line[1];
      }
      return true;
    }
  }
  return false;
}

Dialect
dialect_find(const GString* text, const Picks* picks, Row* row)
{
  Top top = {.picks = picks};
  for (Line line = {.text = text}; top.n_lines < N_TOP_LINES && line_next(&line);) {
    if (!line.is_comment) {
      top.lines[top.n_lines++] = line;
    } else if (!top.n_lines) {
      top.comment = line;
    }
  }

  Dialect dialect = {.separator = find_separator(&top, row), .before = {.text = text}};
  if (picks->heading && find_picked_header(&top, &dialect, row)) {
    return dialect;
  }

  const size_t first = find_header(&top, &dialect, row);
  if (first && (first < top.n_lines || dialect.header.number)) {
    dialect.before = top.lines[first - 1];
  }
  return dialect;
}
