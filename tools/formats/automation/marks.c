// SPDX-License-Identifier: ISC

// Tells 1,234 the fraction from 1,234 the thousand, by the other numbers in the file.

#include "formats/automation/table.h"

#include "support/report.h"

static MarkRole
role_shown(const Number* number, char mark)
{
  return number->decimal == mark    ? MARK_DECIMAL
         : number->grouping == mark ? MARK_GROUPING
                                    : MARK_UNKNOWN;
}

/// Reads ahead for a number that shows the role of `mark`, and notes a decimal `other` on the way.
static MarkRole
look_ahead(const Table* table, char mark, char other, bool* other_is_decimal)
{
  Row row;
  row_init(&row);

  MarkRole role = MARK_UNKNOWN;
  Line line = table->line;
  do {
    row_split(&row, &line, table->dialect.separator);
    for (size_t i = 0; !line.is_comment && !role && i < row.width; ++i) {
      Number number;
      const bool is_ignored = i < table->n_columns && table->columns[i].is_ignored;
      if (!is_ignored && number_parse(row_cell(&row, i), &number)) {
        role = role_shown(&number, mark);
        *other_is_decimal = *other_is_decimal || number.decimal == other;
      }
    }
  } while (!role && line_next(&line));

  row_clear(&row);
  return role;
}

static MarkRole
find_role(const Table* table, char mark)
{
  const char other = mark == '.' ? ',' : '.';
  bool other_is_decimal = table->roles[other == ','] == MARK_DECIMAL;
  const MarkRole role = look_ahead(table, mark, other, &other_is_decimal);

  // Semicolons separate cells where the comma is the decimal mark.
  const char usual = table->dialect.separator == ';' ? ',' : '.';
  return role ? role : mark == usual && !other_is_decimal ? MARK_DECIMAL : MARK_UNKNOWN;
}

static bool
note_role(Table* table, const char* cell, char mark, MarkRole role)
{
  MarkRole* const known = &table->roles[mark == ','];
  if (mark && *known && *known != role) {
    return report_error_at(table->file, table->line.number, "'%c' %s in '%.40s', but not %s", mark,
                           role == MARK_DECIMAL ? "is the decimal mark" : "separates thousands",
                           cell, table->options.decimal ? "by --decimal" : "in the rows above");
  }
  *known = mark ? role : *known;
  return true;
}

bool
table_settle_marks(Table* table, const char* cell, Number* number)
{
  if (!number->unsure) {
    return note_role(table, cell, number->decimal, MARK_DECIMAL) &&
           note_role(table, cell, number->grouping, MARK_GROUPING);
  }

  MarkRole* const role = &table->roles[number->unsure == ','];
  *role = *role ? *role : find_role(table, number->unsure);
  if (!*role) {
    return report_error_at(table->file, table->line.number,
                           "'%.40s' could be %g or %g; say which with --decimal point or "
                           "--decimal comma",
                           cell, number->value, number->grouped);
  }
  number->value = *role == MARK_GROUPING ? number->grouped : number->value;
  return true;
}
