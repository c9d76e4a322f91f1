// SPDX-License-Identifier: ISC

#include "formats/automation/text.h"

#include "support/report.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum {
  REPLACEMENT = 0xFFFD,
  BUFFER_SIZE = 4096,
};

typedef struct {
  const char* file;
  GString* text;
  size_t line, line_start;
  gunichar before;
} TextSink;

static bool
check_size(const char* file, gint64 size)
{
  return size <= MAX_FILE_BYTES ||
         report_error_at(file, 0, "the file is over the limit of %d MiB", MAX_FILE_BYTES >> 20);
}

/// Byte order marks, zero-width spaces, marks of direction, and the end-of-file mark of DOS.
static bool
is_invisible(gunichar c)
{
  return c == 0xFEFF || c == 0x200B || c == 0x200E || c == 0x200F || c == 0x1A;
}

static bool
append(TextSink* sink, gunichar c)
{
  if (!c) {
    return report_error_at(sink->file, sink->line,
                           "this is not text; automation must be saved as CSV");
  }

  if (c == '\r' || (c == '\n' && sink->before != '\r')) {
    sink->line_start = g_string_append_c(sink->text, '\0')->len;
    ++sink->line;
  } else if (c == '\t' || (c >= ' ' && c <= '~')) {
    g_string_append_c(sink->text, (char)c);
  } else if (c != '\n' && !is_invisible(c)) {
    // Names end up on terminals, which obey control characters, and in XML, which forbids these.
    const bool is_unsafe = g_unichar_iscntrl(c) || c == 0xFFFE || c == 0xFFFF;
    g_string_append_unichar(sink->text, is_unsafe ? REPLACEMENT : c);
  }
  sink->before = c;
  return sink->text->len - sink->line_start <= MAX_LINE_BYTES ||
         report_error_at(sink->file, sink->line, "the line is over the limit of %d MiB",
                         MAX_LINE_BYTES >> 20);
}

/// Appends what iconv has stopped at, and returns its length, or reports it and returns 0.
static size_t
append_stray(TextSink* sink, const char* bytes, size_t size, const char* encoding, bool is_utf16)
{
  if (encoding) {
    return report_error_at(sink->file, sink->line, "this is not text in %s", encoding);
  }

  // Half of a surrogate pair, in UTF-16 or as Java writes it in UTF-8
  const bool is_half =
    size > 2 && bytes[0] == '\xED' && (guchar)bytes[1] >> 5U == 5 && (guchar)bytes[2] >> 6U == 2;
  if (is_utf16 || is_half) {
    return append(sink, REPLACEMENT) ? MIN(size, is_utf16 ? 2U : 3U) : 0;
  }

  char* const utf8 = g_convert(bytes, 1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
  const bool ok = append(sink, utf8 ? g_utf8_get_char(utf8) : REPLACEMENT);
  g_free(utf8);
  return ok;
}

/// Without a byte order mark, UTF-16 shows by the zero half of its first character.
static const char*
find_utf16(const char* bytes, size_t size)
{
  return size < 2                                                   ? NULL
         : !memcmp(bytes, "\xFF\xFE", 2) || (bytes[0] && !bytes[1]) ? "UTF-16LE"
         : !memcmp(bytes, "\xFE\xFF", 2) || (!bytes[0] && bytes[1]) ? "UTF-16BE"
                                                                    : NULL;
}

bool
text_read(GString* text, FILE* stream, const char* file, const char* encoding)
{
  struct stat status;
  bool ok = fstat(fileno(stream), &status) || check_size(file, status.st_size);

  char bytes[BUFFER_SIZE];
  gsize size = fread(bytes, 1, sizeof(bytes), stream);
  const char* const utf16 = find_utf16(bytes, size);
  GIConv converter = g_iconv_open("UTF-32LE", encoding ? encoding : utf16 ? utf16 : "UTF-8");
  TextSink sink = {.file = file, .text = text, .line = 1};
  for (bool is_last = false; ok && !is_last && !ferror(stream);) {
    gunichar characters[BUFFER_SIZE];
    char* in = bytes;
    char* out = (char*)characters;
    gsize room = sizeof(characters);

    // A last call with no input gives what iconv has held back to see if an accent follows.
    is_last = !size;

    // A character that the buffer cuts in two is no fault, unless the stream ends there too.
    const bool is_stuck =
      g_iconv(converter, is_last ? NULL : &in, &size, &out, &room) == (gsize)-1 &&
      (errno == EILSEQ || (errno == EINVAL && feof(stream)));
    for (const gunichar* c = characters; ok && (const char*)c < out; ++c) {
      ok = append(&sink, GUINT32_FROM_LE(*c));
    }

    const size_t n_skipped = ok && is_stuck ? append_stray(&sink, in, size, encoding, utf16) : 0;
    ok = ok && (n_skipped || !is_stuck) && check_size(file, (gint64)text->len);
    size -= n_skipped;
    memmove(bytes, in + n_skipped, size);
    size += fread(bytes + size, 1, sizeof(bytes) - size, stream);
  }

  ok = ok && (!ferror(stream) || report_error_at(file, 0, "%s", strerror(errno)));
  g_iconv_close(converter);
  g_string_append_c(text, '\0');
  return ok;
}
