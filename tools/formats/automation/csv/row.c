// SPDX-License-Identifier: ISC

#include "formats/automation/csv/row.h"

#include "formats/automation/unit.h"

#include <string.h>

/// Returns the ASCII that a typographic space, dash or apostrophe stands for, or else `c`.
static gunichar
plain_form(gunichar c)
{
  if (c < ' ' || c == 0xA0 || c == 0x2009 || c == 0x202F || c == 0x3000) {
    return ' ';
  }
  if (c >= 0xFF01 && c <= 0xFF5E) {
    return c - 0xFF01 + '!'; // ASCII at full width
  }
  return c == 0x2212 || (c >= 0x2010 && c <= 0x2013) ? '-' : c == 0x2019 ? '\'' : c;
}

/// Whether a word continues the cell before it, as in "-6 dB" or "Time (ms)".
static bool
continues(const char* before, const char* word)
{
  const bool is_number = g_ascii_isdigit(*before) || strchr("+-.", *before);
  const bool is_after_name = !is_number && !strchr("([", *before) && !strchr(before, ' ');
  return is_number ? unit_find(word) != NULL : is_after_name && strchr("([", *word);
}

static void
add_cell(void* data, size_t size, void* handle)
{
  Row* const row = handle;
  char* const cell = g_malloc0(size + 1);
  const char* const text = data;
  for (size_t in = 0, out = 0; in < size; in = (size_t)(g_utf8_next_char(text + in) - text)) {
    out += (size_t)g_unichar_to_utf8(plain_form(g_utf8_get_char(text + in)), cell + out);
  }
  g_strstrip(cell);

  GPtrArray* const cells = row->cells;
  if (row->separator == ' ' && *cell && cells->len &&
      continues(cells->pdata[cells->len - 1], cell)) {
    char* const before = cells->pdata[cells->len - 1];
    cells->pdata[cells->len - 1] = g_strconcat(before, " ", cell, NULL);
    g_free(before);
  } else if (row->separator != ' ' || *cell) {
    g_ptr_array_add(cells, cell);
    row->width = *cell ? cells->len : row->width;
    return;
  }
  g_free(cell);
}

void
row_init(Row* row)
{
  *row = (Row){.cells = g_ptr_array_new_with_free_func(g_free)};
  csv_init(&row->parser, 0);
  csv_set_realloc_func(&row->parser, g_realloc);
  csv_set_blk_size(&row->parser, 65536);
}

void
row_clear(Row* row)
{
  csv_free(&row->parser);
  g_ptr_array_unref(row->cells);
}

void
row_split(Row* row, const Line* line, char separator)
{
  row->separator = separator;
  row->width = 0;
  g_ptr_array_set_size(row->cells, 0);
  csv_set_delim(&row->parser, (unsigned char)separator);

  // libcsv knows one separator at a time, so among spaces it is given a space for each tab.
  const char* start = line->start;
  const char* const end = start + line->length;
  const char* tab = NULL;
  while (separator == ' ' && (tab = memchr(start, '\t', (size_t)(end - start)))) {
    csv_parse(&row->parser, start, (size_t)(tab - start), add_cell, NULL, row);
    csv_parse(&row->parser, " ", 1, add_cell, NULL, row);
    start = tab + 1;
  }
  csv_parse(&row->parser, start, (size_t)(end - start), add_cell, NULL, row);
  csv_fini(&row->parser, add_cell, NULL, row);
  row->n_cells = row->cells->len;
}

const char*
row_cell(const Row* row, size_t index)
{
  return index < row->n_cells ? row->cells->pdata[index] : "";
}
