// SPDX-License-Identifier: ISC

#include "support/report.h"

#include "support/memory.h"

#include <glib.h>

#include <stdarg.h>

static FILE* redirected;
static bool is_strict;
static bool has_warned;

/// A quotation that was cut short may end in part of a character, so bad UTF-8 is replaced too.
char*
report_plain(const char* text)
{
  GString* const plain = g_string_new("");
  for (const char* c = text; *c;) {
    const gunichar character = g_utf8_get_char_validated(c, -1);
    const bool is_valid = g_unichar_validate(character);
    g_string_append_unichar(plain, is_valid && !g_unichar_iscntrl(character) ? character : '?');
    c = is_valid ? g_utf8_next_char(c) : g_utf8_find_next_char(c, NULL);
  }
  return g_string_free(plain, false);
}

static FILE*
messages(void)
{
  return redirected ? redirected : stderr;
}

__attribute__((format(printf, 3, 0))) static void
put_line(FILE* stream, const char* prefix, const char* format, va_list args)
{
  char message[8192];
  vsnprintf(message, sizeof(message), format, args);
  g_autofree char* plain_prefix = report_plain(prefix);
  g_autofree char* plain_message = report_plain(message);
  fprintf(stream, "%s%s\n", plain_prefix, plain_message);
}

void
report_to(FILE* stream)
{
  redirected = stream;
}

void
report_make_strict(void)
{
  is_strict = true;
}

bool
report_is_strict(void)
{
  return is_strict;
}

bool
report_check_strict(void)
{
  return !is_strict || !has_warned || report_error("--strict makes a warning a failure");
}

bool
report_error(const char* format, ...)
{
  memory_check();

  va_list args;
  va_start(args, format);
  put_line(messages(), "dezip: ", format, args);
  va_end(args);
  return false;
}

bool
report_error_at(const char* file, size_t line, const char* format, ...)
{
  memory_check();

  g_autofree char* prefix =
    line ? g_strdup_printf("%s:%zu: ", file, line) : g_strdup_printf("%s: ", file);

  va_list args;
  va_start(args, format);
  put_line(messages(), prefix, format, args);
  va_end(args);
  return false;
}

void
report_warning(const char* format, ...)
{
  va_list args;
  va_start(args, format);
  put_line(messages(), "dezip: warning: ", format, args);
  va_end(args);
  has_warned = true;
}

void
report_note(const char* format, ...)
{
  va_list args;
  va_start(args, format);
  put_line(messages(), "  ", format, args);
  va_end(args);
}

void
report_result(const char* format, ...)
{
  va_list args;
  va_start(args, format);
  put_line(stdout, "", format, args);
  va_end(args);
}
