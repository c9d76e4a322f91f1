// SPDX-License-Identifier: ISC

#include "formats/automation/row.h"

#include "formats/automation/unit.h"
#include "support/alloc.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const struct {
  const char* utf8;
  char ascii;
} look_alikes[] = {
  {"\u00A0", ' '}, {"\u2009", ' '}, {"\u202F", ' '}, {"\u3000", ' '}, {"\u2212", '-'},
  {"\u2010", '-'}, {"\u2011", '-'}, {"\u2012", '-'}, {"\u2013", '-'}, {"\u2019", '\''},
};

/// Copies the byte or the look-alike at `in` as one byte, and returns the bytes that it took.
static size_t
copy_plain(const unsigned char* in, size_t size, char* out)
{
  *out = (char)(*in < ' ' ? ' ' : *in);
  for (size_t i = 0; *in >= 0xC2 && i < sizeof(look_alikes) / sizeof(look_alikes[0]); ++i) {
    const size_t length = strlen(look_alikes[i].utf8);
    if (length <= size && !memcmp(in, look_alikes[i].utf8, length)) {
      *out = look_alikes[i].ascii;
      return length;
    }
  }

  // U+FF01 to U+FF5E are ASCII's '!' to '~' at full width.
  if (size >= 3 && in[0] == 0xEF && (in[1] == 0xBC || in[1] == 0xBD)) {
    const unsigned ascii = ' ' + ((in[1] & 1U) << 6U | (in[2] & 0x3FU));
    if (ascii > ' ' && ascii <= '~') {
      *out = (char)ascii;
      return 3;
    }
  }
  return 1;
}

/// Copies a cell, trimmed, and returns its length.
static size_t
copy_cell(const unsigned char* in, size_t size, char* out)
{
  size_t length = 0;
  for (size_t i = 0; i < size;) {
    i += copy_plain(in + i, size - i, out + length);
    length += length || out[0] != ' ';
  }
  while (length && out[length - 1] == ' ') {
    --length;
  }
  out[length] = '\0';
  return length;
}

/// Whether a word continues the cell before it, as in "-6 dB" or "Time (ms)".
static bool
continues(const char* before, const char* word)
{
  const bool is_number = isdigit((unsigned char)*before) || strchr("+-.", *before);
  const bool is_after_name = !is_number && !strchr("([", *before) && !strchr(before, ' ');
  return is_number ? unit_find(word) != NULL : is_after_name && strchr("([", *word);
}

static void
add_cell(void* data, size_t size, void* handle)
{
  Row* const row = handle;
  row->chars = alloc_reserve(row->chars, &row->chars_capacity, row->n_chars + size + 1, 1);
  char* const cell = row->chars + row->n_chars;
  const size_t length = copy_cell(data, size, cell);
  if (row->separator == ' ' && !length) {
    return;
  }

  if (row->separator == ' ' && row->n_cells && continues(row_cell(row, row->n_cells - 1), cell)) {
    cell[-1] = ' ';
  } else {
    row->starts =
      alloc_reserve(row->starts, &row->starts_capacity, row->n_cells + 1, sizeof(size_t));
    row->starts[row->n_cells++] = row->n_chars;
  }
  row->n_chars += length + 1;
  row->width = length ? row->n_cells : row->width;
}

static void*
reallocate(void* memory, size_t size)
{
  size_t capacity = 0;
  return alloc_reserve(memory, &capacity, size, 1);
}

void
row_init(Row* row)
{
  *row = (Row){.separator = ','};
  csv_init(&row->parser, 0);
  csv_set_realloc_func(&row->parser, reallocate);
  csv_set_blk_size(&row->parser, 65536);
}

void
row_clear(Row* row)
{
  csv_free(&row->parser);
  free(row->chars);
  free(row->starts);
}

void
row_split(Row* row, const Record* record, char separator)
{
  row->separator = separator;
  row->n_chars = row->n_cells = row->width = 0;
  csv_set_delim(&row->parser, (unsigned char)separator);

  const char* start = record->start;
  const char* const end = start + record->length;
  const char* tab = NULL;
  while (separator == ' ' && (tab = memchr(start, '\t', (size_t)(end - start)))) {
    csv_parse(&row->parser, start, (size_t)(tab - start), add_cell, NULL, row);
    csv_parse(&row->parser, " ", 1, add_cell, NULL, row);
    start = tab + 1;
  }
  csv_parse(&row->parser, start, (size_t)(end - start), add_cell, NULL, row);
  csv_fini(&row->parser, add_cell, NULL, row);
}

const char*
row_cell(const Row* row, size_t index)
{
  return index < row->n_cells ? row->chars + row->starts[index] : "";
}
