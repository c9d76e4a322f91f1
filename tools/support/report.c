// SPDX-License-Identifier: ISC

#include "support/report.h"

#include <glib.h>

#include <stdarg.h>

static FILE* redirected;

/** Messages quote files and plugins, which must not be able to send commands to a terminal.

    A quotation that was cut short may also end in part of a character. */
static void
put_plain(const char* text, FILE* stream)
{
  for (const char* c = text; *c;) {
    const gunichar character = g_utf8_get_char_validated(c, -1);
    const bool is_valid = g_unichar_validate(character);
    const char* const next = is_valid ? g_utf8_next_char(c) : g_utf8_find_next_char(c, NULL);
    const bool is_shown = is_valid && !g_unichar_iscntrl(character);
    fprintf(stream, "%.*s", is_shown ? (int)(next - c) : 1, is_shown ? c : "?");
    c = next;
  }
}

__attribute__((format(printf, 2, 0))) static void
put_line(const char* prefix, const char* format, va_list args)
{
  FILE* const stream = redirected ? redirected : stderr;
  char message[8192];
  vsnprintf(message, sizeof(message), format, args);
  put_plain(prefix, stream);
  put_plain(message, stream);
  fputc('\n', stream);
}

void
report_to(FILE* stream)
{
  redirected = stream;
}

bool
report_error(const char* format, ...)
{
  va_list args;
  va_start(args, format);
  put_line("dezip: ", format, args);
  va_end(args);
  return false;
}

bool
report_error_at(const char* file, size_t line, const char* format, ...)
{
  g_autofree char* prefix =
    line ? g_strdup_printf("%s:%zu: ", file, line) : g_strdup_printf("%s: ", file);

  va_list args;
  va_start(args, format);
  put_line(prefix, format, args);
  va_end(args);
  return false;
}

void
report_warning(const char* format, ...)
{
  va_list args;
  va_start(args, format);
  put_line("dezip: warning: ", format, args);
  va_end(args);
}

void
report_note(const char* format, ...)
{
  va_list args;
  va_start(args, format);
  put_line("  ", format, args);
  va_end(args);
}
