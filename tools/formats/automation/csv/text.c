// SPDX-License-Identifier: ISC

#include "formats/automation/csv/text.h"

#include "support/memory.h"
#include "support/report.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum {
  REPLACEMENT = 0xFFFD,
  MAX_CHARACTER_BYTES = 4,
  N_STUDIED_BYTES = 1 << 16,
  NO_EVIDENCE = 10, ///< ICU's confidence in an encoding that is merely possible
};

static bool
check_size(const char* file, gint64 size)
{
  return size <= MAX_FILE_BYTES ||
         report_error_at(file, 0, "the file is over the limit of %d MiB", MAX_FILE_BYTES >> 20);
}

/// Reads to the end, or into a line that is sure to be over the limit, since it may never end.
static bool
read_bytes(GString* bytes, FILE* stream, const char* file)
{
  struct stat status;
  bool ok = fstat(fileno(stream), &status) || check_size(file, status.st_size);

  char block[4096];
  size_t n_unbroken = 0;
  while (ok && n_unbroken <= (size_t)MAX_CHARACTER_BYTES * MAX_LINE_BYTES && !feof(stream) &&
         !ferror(stream)) {
    const size_t n = fread(block, 1, sizeof(block), stream);
    n_unbroken = memchr(block, '\n', n) || memchr(block, '\r', n) ? 0 : n_unbroken + n;
    ok = check_size(file, (gint64)g_string_append_len(bytes, block, (gssize)n)->len);
  }
  return ok && (!ferror(stream) || report_error_at(file, 0, "%s", strerror(errno)));
}

/// Asks ICU for the form of Unicode. Its guesses at code pages are random on a table of numbers.
static const char*
find_unicode(const GString* bytes)
{
  UErrorCode status = U_ZERO_ERROR;
  const char* name = ucnv_detectUnicodeSignature(bytes->str, (int32_t)bytes->len, NULL, &status);

  // ICU is slow, so it is spared the ASCII at the start, which tells it nothing.
  size_t start = 0;
  while ((signed char)bytes->str[start] > 0) {
    ++start;
  }
  start = bytes->str[start] ? start - start % MAX_CHARACTER_BYTES : 0;
  const int32_t size = (int32_t)MIN(bytes->len - start, N_STUDIED_BYTES);

  int32_t n_matches = 0;
  UCharsetDetector* const detector = ucsdet_open(&status);
  ucsdet_setText(detector, bytes->str + start, size, &status);
  const UCharsetMatch** const matches = ucsdet_detectAll(detector, &n_matches, &status);
  for (int32_t i = 0; !name && i < n_matches; ++i) {
    const char* const match = ucsdet_getName(matches[i], &status);
    const bool is_likely = ucsdet_getConfidence(matches[i], &status) > NO_EVIDENCE;
    name = is_likely && g_str_has_prefix(match, "UTF-") ? g_intern_string(match) : NULL;
  }
  ucsdet_close(detector);
  return name;
}

/// Returns UTF-8, to be freed, with U+FFFD for what is not in the encoding.
static char*
decode(const GString* bytes, const char* encoding, gsize* size)
{
  UErrorCode status = U_ZERO_ERROR;
  const int32_t n_bytes = (int32_t)bytes->len;
  const int32_t length = ucnv_convert("UTF-8", encoding, NULL, 0, bytes->str, n_bytes, &status);
  char* const utf8 = g_malloc0((gsize)MAX(length, 0) + 1);
  status = U_ZERO_ERROR;
  *size = (gsize)ucnv_convert("UTF-8", encoding, utf8, length, bytes->str, n_bytes, &status);
  if (U_FAILURE(status)) {
    memory_fail();
  }
  return utf8;
}

/// Byte order marks, zero-width spaces, marks of direction, and the end-of-file mark of DOS.
static bool
is_invisible(gunichar c)
{
  return c == 0xFEFF || c == 0x200B || c == 0x200E || c == 0x200F || c == 0x1A;
}

/// Returns the number of the last line, or reports a fault and returns 0.
static size_t
append_lines(GString* text, const char* utf8, size_t size, const char* file)
{
  size_t line = 1;
  size_t line_start = 0;
  gunichar before = 0;
  for (const char* next = utf8; next < utf8 + size; next = g_utf8_next_char(next)) {
    const gunichar c = g_utf8_get_char(next);
    if (!c) {
      return report_error_at(file, line, "this is not text; automation must be saved as CSV");
    }

    if (c == '\r' || (c == '\n' && before != '\r')) {
      line_start = g_string_append_c(text, '\0')->len;
      ++line;
    } else if (c == '\t' || (c >= ' ' && c <= '~')) {
      g_string_append_c(text, (char)c);
    } else if (c != '\n' && !is_invisible(c)) {
      // Names end up on terminals, which obey control characters, and in XML, which forbids these.
      const bool is_unsafe = g_unichar_iscntrl(c) || c == 0xFFFE || c == 0xFFFF;
      g_string_append_unichar(text, is_unsafe ? REPLACEMENT : c);
    }
    before = c;
    if (text->len - line_start > MAX_LINE_BYTES) {
      return report_error_at(file, line, "the line is over the limit of %d MiB",
                             MAX_LINE_BYTES >> 20);
    }
  }
  g_string_append_c(text, '\0');
  return line;
}

bool
text_read(GString* text, FILE* stream, const char* file, const char* encoding, bool* is_guessed)
{
  g_autoptr(GString) bytes = g_string_new(NULL);
  if (!read_bytes(bytes, stream, file)) {
    return false;
  }

  gsize size = 0;
  gsize n_good = 0;
  const char* const unicode = encoding ? NULL : find_unicode(bytes);
  *is_guessed = !encoding && !unicode;
  char* utf8 =
    encoding ? g_convert(bytes->str, (gssize)bytes->len, "UTF-8", encoding, &n_good, &size, NULL)
             : decode(bytes, unicode ? unicode : DEFAULT_CODE_PAGE, &size);

  // What comes before a bad byte gives its line.
  const bool is_bad = encoding && (!utf8 || n_good < bytes->len);
  utf8 = utf8 ? utf8 : g_convert(bytes->str, (gssize)n_good, "UTF-8", encoding, NULL, &size, NULL);
  g_string_free(g_steal_pointer(&bytes), TRUE);

  const size_t line = append_lines(text, utf8, utf8 ? size : 0, file);
  g_free(utf8);
  return line && (!is_bad || report_error_at(file, line, "this is not text in %s", encoding)) &&
         (feof(stream) || report_error_at(file, line, "the line is over the limit"));
}
