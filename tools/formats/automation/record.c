// SPDX-License-Identifier: ISC

#include "formats/automation/record.h"

#include <ctype.h>
#include <string.h>

enum {
  MAX_CELL_LINES = 8, ///< A quote that is open for longer was never meant to be
};

/// What a spreadsheet leaves where a formula failed is a bad value, and no comment.
static bool
is_formula_error(const char* text)
{
  static const char* const errors[] = {
    "#N/A",    "#DIV/0",  "#VALUE!", "#REF!",  "#NAME?", "#NUM!",   "#NULL!",
    "#ERROR!", "#SPILL!", "#NV",     "#WERT!", "#ZAHL!", "#BEZUG!",
  };

  for (size_t i = 0; i < sizeof(errors) / sizeof(errors[0]); ++i) {
    if (!strncmp(text, errors[i], strlen(errors[i]))) {
      return true;
    }
  }
  return false;
}

/// Whether the '#' at `c`, inside a line, starts a comment. The one in "Band #2" does not.
static bool
starts_comment(const char* line, const char* c)
{
  return isblank((unsigned char)c[-1]) && !is_formula_error(c) && c[1] != '#' &&
         (!c[1] || isblank((unsigned char)c[1]) || isdigit((unsigned char)*line));
}

/// Returns the quote that closes the one at `c`, or NULL, and counts the line breaks before it.
static const char*
find_closing_quote(const Text* text, const char* c, size_t* n_breaks)
{
  const char* const last = text->bytes + text->size - 1;
  for (++c; c < last && *n_breaks < MAX_CELL_LINES; ++c) {
    *n_breaks += !*c;
    if (*c == '"' && *++c != '"') {
      return c - 1;
    }
  }
  return NULL;
}

/// Returns the end of the record's cells.
static const char*
find_end(Record* record)
{
  const char* c = record->start;
  size_t n_breaks = 0;
  for (; *(c += strcspn(c, "\"#")); ++c) {
    if (*c == '#' && c > record->start && starts_comment(record->start, c)) {
      break;
    }
    if (*c == '"' && (c == record->start || strchr(",;\t ", c[-1]))) {
      size_t n_after = n_breaks;
      const char* const closing = find_closing_quote(record->text, c, &n_after);
      if (!closing) {
        record->is_unclosed = true;
        c += strlen(c);
        break;
      }
      c = closing;
      n_breaks = n_after;
    }
  }
  record->n_lines += n_breaks;
  return c;
}

bool
record_next(Record* record)
{
  while (record->next < record->text->size) {
    const char* const line = record->text->bytes + record->next;
    const char* const first = line + strspn(line, " \t");

    // A spreadsheet quotes a comment with a comma in it, and a copy from a web page has a fence.
    const char* const hash = first + (*first == '"');
    const bool is_blank = !*first || !strncmp(first, "```", 3);
    record->line = ++record->n_lines;
    record->is_comment = *hash == '#' && !is_formula_error(hash);
    record->is_unclosed = false;
    record->start = record->is_comment ? hash + 1 : line;

    const char* const end = is_blank || record->is_comment ? line + strlen(line) : find_end(record);
    record->length = (size_t)(end - record->start);
    record->next = (size_t)(end - record->text->bytes) + strlen(end) + 1;
    if (!is_blank) {
      return true;
    }
  }
  return false;
}
