// SPDX-License-Identifier: ISC

#include "support/report.h"

#include <stdarg.h>

static FILE* redirected;

/** Messages quote files and plugins, which must not be able to send commands to a terminal.

    A quotation that was cut short may also end in part of a character. */
static void
put_plain(const char* text, FILE* stream)
{
  for (const unsigned char* c = (const unsigned char*)text; *c;) {
    const size_t expected = *c < 0xC0 ? 1 : *c < 0xE0 ? 2 : *c < 0xF0 ? 3 : 4;
    size_t length = 1;
    while (length < expected && c[length] >> 6U == 2) {
      ++length;
    }

    const bool is_control = *c < ' ' || (*c >= 0x7F && *c < 0xC0) || (*c == 0xC2 && c[1] < 0xA0);
    if (is_control || length < expected) {
      fputc('?', stream);
    } else {
      fwrite(c, 1, length, stream);
    }
    c += length;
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
  char prefix[4200];
  if (line) {
    snprintf(prefix, sizeof(prefix), "%s:%zu: ", file, line);
  } else {
    snprintf(prefix, sizeof(prefix), "%s: ", file);
  }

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
