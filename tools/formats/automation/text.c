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

/// A byte that is not UTF-8 is taken to be in Windows-1252, which includes Latin-1.
static gunichar
decode_stray(const char* byte)
{
  g_autofree char* utf8 = g_convert(byte, 1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
  return utf8 ? g_utf8_get_char(utf8) : REPLACEMENT;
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
text_read(GString* text, FILE* stream, const char* file)
{
  struct stat status;
  bool ok = fstat(fileno(stream), &status) || check_size(file, status.st_size);

  char bytes[BUFFER_SIZE];
  gsize size = fread(bytes, 1, sizeof(bytes), stream);
  const char* const utf16 = find_utf16(bytes, size);
  GIConv converter = g_iconv_open("UTF-32LE", utf16 ? utf16 : "UTF-8");
  TextSink sink = {.file = file, .text = text, .line = 1};
  while (ok && size && !ferror(stream)) {
    gunichar characters[BUFFER_SIZE];
    char* in = bytes;
    char* out = (char*)characters;
    gsize room = sizeof(characters);

    // A character that the buffer cuts in two is no fault, unless the stream ends there too.
    const bool is_stuck =
      g_iconv(converter, &in, &size, &out, &room) == (gsize)-1 && (errno == EILSEQ || feof(stream));
    for (const gunichar* c = characters; ok && (const char*)c < out; ++c) {
      ok = append(&sink, GUINT32_FROM_LE(*c));
    }
    ok = ok && (!is_stuck || append(&sink, utf16 ? REPLACEMENT : decode_stray(in))) &&
         check_size(file, (gint64)text->len);

    const size_t n_skipped = !is_stuck ? 0 : utf16 && size > 1 ? 2 : 1;
    size -= n_skipped;
    memmove(bytes, in + n_skipped, size);
    size += fread(bytes + size, 1, sizeof(bytes) - size, stream);
  }

  ok = ok && (!ferror(stream) || report_error_at(file, 0, "%s", strerror(errno)));
  g_iconv_close(converter);
  g_string_append_c(text, '\0');
  return ok;
}
