// SPDX-License-Identifier: ISC

#include "formats/automation/layout.h"

#include "formats/automation/automation.h"
#include "formats/automation/number.h"
#include "formats/automation/unit.h"

#include <string.h>

enum {
  N_SAMPLED = 200, ///< Records that decide the layout
};

typedef enum {
  ROW_EMPTY,
  ROW_TITLE,   ///< One cell, at the start
  ROW_WORDS,   ///< No numbers
  ROW_HEADER,  ///< It names a time column
  ROW_UNITS,   ///< Nothing but units
  ROW_MIXED,   ///< Words and numbers
  ROW_BROKEN,  ///< Likewise, but a number comes first
  ROW_NUMBERS, ///< Nothing but numbers
} RowKind;

typedef struct {
  Record records[N_SAMPLED];
  size_t n_records;
  Record comment; ///< The last one above the first record
} Sample;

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

static RowKind
classify(const Row* row)
{
  size_t n_numbers = 0;
  size_t n_words = 0;
  size_t n_units = 0;
  bool names_time = false;
  for (size_t i = 0; i < row->width && i <= MAX_LANES; ++i) {
    const char* const cell = row_cell(row, i);
    if (is_number(cell)) {
      ++n_numbers;
    } else if (*cell) {
      ++n_words;
      n_units += is_unit_cell(cell);
      names_time = names_time || is_time_heading(cell);
    }
  }

  if (!row->width) {
    return ROW_EMPTY;
  }
  if (row->width == 1 && (n_words || row->n_cells == 1)) {
    return n_units ? ROW_UNITS : ROW_TITLE;
  }
  if (!n_words || is_number(row_cell(row, 0))) {
    return n_words ? ROW_BROKEN : ROW_NUMBERS;
  }
  if (n_units == n_words && !n_numbers) {
    return ROW_UNITS;
  }
  return names_time ? ROW_HEADER : n_numbers ? ROW_MIXED : ROW_WORDS;
}

static RowKind
classify_record(const Record* record, char separator, Row* row)
{
  row_split(row, record, separator);
  return classify(row);
}

/// Returns the separator that makes the most of a table. A comma comes last: it is in numbers too.
static char
find_separator(const Sample* sample, Row* row)
{
  static const unsigned scores[ROW_NUMBERS + 1] = {
    [ROW_HEADER] = 1, [ROW_BROKEN] = 2, [ROW_NUMBERS] = 5};

  char best = ',';
  unsigned best_score = 0;
  for (const char* separator = "\t; ,"; *separator; ++separator) {
    unsigned score = 0;
    for (size_t i = 0; i < sample->n_records; ++i) {
      score += scores[classify_record(&sample->records[i], *separator, row)];
    }
    if (score > best_score) {
      best = *separator;
      best_score = score;
    }
  }
  return best;
}

/// Returns the index of the first record of data, if no header that names the time tells.
static size_t
find_plain_header(const Sample* sample,
                  const RowKind* kinds,
                  size_t first,
                  Layout* layout,
                  Row* row)
{
  while (first && (kinds[first - 1] == ROW_EMPTY || kinds[first - 1] == ROW_BROKEN ||
                   (kinds[first - 1] == ROW_MIXED && layout->separator != ' '))) {
    --first;
  }

  size_t above = first;
  if (above > 1 && kinds[above - 1] == ROW_UNITS && kinds[above - 2] == ROW_WORDS) {
    layout->units = sample->records[--above];
  }

  // Words that outnumber the columns are a title.
  if (above && (kinds[above - 1] == ROW_WORDS || kinds[above - 1] == ROW_UNITS)) {
    row_split(row, &sample->records[above - 1], layout->separator);
    if (row->width > 1 && row->width <= layout->width) {
      layout->header = sample->records[above - 1];
    }
  } else if (!above && sample->comment.line &&
             classify_record(&sample->comment, layout->separator, row) == ROW_HEADER &&
             row->width == layout->width) {
    layout->header = sample->comment; // As NumPy and gnuplot write it
  }
  return first;
}

/// Sets the header and the units, and returns the index of the first record of data.
static size_t
find_header(const Sample* sample, Layout* layout, Row* row)
{
  RowKind kinds[N_SAMPLED] = {ROW_EMPTY};
  size_t first = 0;
  size_t after_header = 0;
  for (; first < sample->n_records; ++first) {
    kinds[first] = classify_record(&sample->records[first], layout->separator, row);
    after_header = kinds[first] == ROW_HEADER ? first + 1 : after_header;
    layout->width = row->n_cells;
    if (kinds[first] == ROW_NUMBERS) {
      break;
    }
  }

  if (!after_header) {
    return find_plain_header(sample, kinds, first, layout, row);
  }

  layout->header = sample->records[after_header - 1];
  if (after_header < first && kinds[after_header] == ROW_UNITS) {
    layout->units = sample->records[after_header++];
  }
  return after_header;
}

Layout
layout_find(const Text* text, Row* row)
{
  Sample sample = {.n_records = 0};
  for (Record record = {.text = text}; sample.n_records < N_SAMPLED && record_next(&record);) {
    if (!record.is_comment) {
      sample.records[sample.n_records++] = record;
    } else if (!sample.n_records) {
      sample.comment = record;
    }
  }

  Layout layout = {.separator = find_separator(&sample, row), .before = {.text = text}};
  const size_t first = find_header(&sample, &layout, row);
  if (first && (first < sample.n_records || layout.header.line)) {
    layout.before = sample.records[first - 1];
  }
  return layout;
}
