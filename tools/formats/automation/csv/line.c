// SPDX-License-Identifier: ISC

#include "formats/automation/csv/line.h"

#include "formats/automation/csv/quote.h"

#include <ctype.h>
#include <string.h>

/// A spreadsheet writes these where a formula failed. They must be refused, not taken for comments.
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

/// Returns the end of the line's cells.
static const char*
find_end(Line* line)
{
  const char* c = line->start;
  size_t n_breaks = 0;
  for (; *(c += strcspn(c, "\"#")); ++c) {
    if (*c == '#' && c > line->start && starts_comment(line->start, c)) {
      break;
    }
    if (*c == '"' && (c == line->start || strchr(",;\t ", c[-1]))) {
      size_t n_after = n_breaks;
      const char* const closing =
        quote_find_closing(c, line->text->str + line->text->len, &n_after);
      if (!closing) {
        line->is_unclosed = true;
        c += strlen(c);
        break;
      }
      c = closing;
      n_breaks = n_after;
    }
  }
  line->n_lines += n_breaks;
  return c;
}

bool
line_next(Line* line)
{
  while (line->next < line->text->len) {
    const char* const text = line->text->str + line->next;
    const char* const first = text + strspn(text, " \t");

    // A spreadsheet puts quotes around a comment that has a comma in it. A table copied from
    // Markdown comes between two lines of backticks.
    const char* const hash = first + (*first == '"');
    const bool is_blank = !*first || !strncmp(first, "```", 3);
    line->number = ++line->n_lines;
    line->is_comment = *hash == '#' && !is_formula_error(hash);
    line->is_unclosed = false;
    line->start = line->is_comment ? hash + 1 : text;

    const char* const end = is_blank || line->is_comment ? text + strlen(text) : find_end(line);
    line->length = (size_t)(end - line->start);
    line->next = (size_t)(end - line->text->str) + strlen(end) + 1;
    if (!is_blank) {
      return true;
    }
  }
  return false;
}
