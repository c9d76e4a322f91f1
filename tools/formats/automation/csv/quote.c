// SPDX-License-Identifier: ISC

#include "formats/automation/csv/quote.h"

#include <csv.h>
#include <glib.h>

#include <stdbool.h>
#include <string.h>

/// A quote still open after this many line breaks is taken for a typing error.
enum {
  MAX_CELL_LINES = 8
};

static const char formula_starts[] = "=+-@";

static int
never(unsigned char c)
{
  (void)c;
  return 0;
}

const char*
quote_find_closing(const char* opening, const char* end, size_t* n_breaks)
{
  // The separator is not known yet. A strict parser that has none stops right after the quote.
  struct csv_parser parser;
  csv_init(&parser, CSV_STRICT);
  csv_set_delim(&parser, '\n');
  csv_set_space_func(&parser, never);
  csv_set_term_func(&parser, never);
  csv_set_realloc_func(&parser, g_realloc);

  const char* c = opening;
  while (c < end && *n_breaks < MAX_CELL_LINES && csv_parse(&parser, c, 1, NULL, NULL, NULL)) {
    *n_breaks += !*c++;
  }
  const bool is_closed = csv_error(&parser) == CSV_EPARSE;
  csv_free(&parser);
  return is_closed ? c - 1 : NULL;
}

void
quote_write(FILE* stream, const char* text)
{
  g_autoptr(GString) cell = g_string_new(NULL);
  bool is_at_start = true;
  for (const char* c = text; *c; ++c) {
    if (is_at_start && strchr(formula_starts, *c)) {
      g_string_append_c(cell, '\'');
    }
    g_string_append_c(cell, *c);
    is_at_start = *c == ';' || (is_at_start && (*c == ' ' || *c == '"'));
  }

  if (strpbrk(text, ",;\"#")) {
    csv_fwrite(stream, cell->str, cell->len);
  } else {
    fputs(cell->str, stream);
  }
}

const char*
quote_unguard(const char* cell)
{
  return cell + (cell[0] == '\'' && cell[1] && strchr(formula_starts, cell[1]));
}
