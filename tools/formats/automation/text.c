// SPDX-License-Identifier: ISC

#include "formats/automation/text.h"

#include "support/alloc.h"
#include "support/report.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

enum {
  REPLACEMENT = 0xFFFD,
  MAX_CHARACTER_BYTES = 4,
};

typedef enum {
  BYTES, ///< UTF-8, or Windows-1252 wherever it is not
  UTF16_LE,
  UTF16_BE,
} Encoding;

typedef struct {
  FILE* stream;
  Encoding encoding;
  size_t next, end;
  unsigned char buffer[16384];
} Source;

/// Windows-1252 from 0x80 to 0x9F, where Latin-1 has only control characters.
static const uint16_t windows_1252[32] = {
  0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
  0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
  0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178,
};

/// Returns how many bytes wait in the buffer: a whole character, unless the stream ends first.
static size_t
fill(Source* source)
{
  const size_t left = source->end - source->next;
  if (left < MAX_CHARACTER_BYTES && !feof(source->stream) && !ferror(source->stream)) {
    memmove(source->buffer, source->buffer + source->next, left);
    source->next = 0;
    source->end =
      left + fread(source->buffer + left, 1, sizeof(source->buffer) - left, source->stream);
  }
  return source->end - source->next;
}

/// Without a byte order mark, UTF-16 shows by the zero half of its first character.
static Encoding
detect(const unsigned char* bytes, size_t size)
{
  if (size >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] && !bytes[1]))) {
    return UTF16_LE;
  }
  if (size >= 2 && ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (!bytes[0] && bytes[1]))) {
    return UTF16_BE;
  }
  return BYTES;
}

// Each decoder stores one character and returns the bytes that it took.

static size_t
decode_bytes(const unsigned char* bytes, size_t size, uint32_t* c)
{
  static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};

  const size_t length = bytes[0] < 0xC0 ? 1 : bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
  size_t i = 1;
  for (*c = bytes[0] & (0xFFU >> length); i < length && i < size && bytes[i] >> 6U == 2; ++i) {
    *c = *c << 6U | (bytes[i] & 0x3FU);
  }
  if (length > 1 && i == length && *c >= least[length] && *c <= 0x10FFFF) {
    return length;
  }

  *c = bytes[0] >= 0x80 && bytes[0] < 0xA0 ? windows_1252[bytes[0] - 0x80] : bytes[0];
  return 1;
}

static size_t
decode_utf16(const unsigned char* bytes, size_t size, bool is_little, uint32_t* c)
{
  if (size < 2) {
    *c = REPLACEMENT;
    return size;
  }

  *c = (uint32_t)bytes[is_little] << 8U | bytes[!is_little];
  const uint32_t low = size < 4 ? 0 : (uint32_t)bytes[2 + is_little] << 8U | bytes[2 + !is_little];
  if (*c >> 10U == 0xD800 >> 10U && low >> 10U == 0xDC00 >> 10U) {
    *c = 0x10000 + ((*c & 0x3FFU) << 10U | (low & 0x3FFU));
    return 4;
  }
  return 2;
}

static bool
next_character(Source* source, uint32_t* c)
{
  const size_t size = fill(source);
  const unsigned char* const bytes = source->buffer + source->next;
  if (size) {
    source->next += source->encoding == BYTES
                      ? decode_bytes(bytes, size, c)
                      : decode_utf16(bytes, size, source->encoding == UTF16_LE, c);
  }
  return size;
}

/// Appends a character as UTF-8, or a stand-in for one that a terminal or XML would not show.
static void
append(Text* text, uint32_t c)
{
  if ((c && c < ' ' && c != '\t') || (c >= 0x7F && c < 0xA0) || (c >= 0xD800 && c < 0xE000) ||
      c == 0xFFFE || c == 0xFFFF) {
    c = REPLACEMENT;
  }

  static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
  unsigned n_more = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
  text->bytes = alloc_reserve(text->bytes, &text->capacity, text->size + MAX_CHARACTER_BYTES, 1);
  text->bytes[text->size++] = (char)(leads[n_more] | c >> (6 * n_more));
  while (n_more--) {
    text->bytes[text->size++] = (char)(0x80U | (c >> (6 * n_more) & 0x3FU));
  }
}

/// Byte order marks, zero-width spaces, marks of direction, and the end-of-file mark of DOS.
static bool
is_invisible(uint32_t c)
{
  return c == 0xFEFF || c == 0x200B || c == 0x200E || c == 0x200F || c == 0x1A;
}

static bool
report_too_large(const char* file)
{
  return report_error_at(file, 0, "the file is over the limit of %d MiB", MAX_FILE_BYTES >> 20);
}

static bool
read_lines(Text* text, Source* source, const char* file)
{
  size_t line = 1;
  size_t line_start = 0;
  for (uint32_t c = 0, before = 0; next_character(source, &c); before = c) {
    if (!c) {
      return report_error_at(file, line, "this is not text; automation must be saved as CSV");
    }

    if (c == '\r' || (c == '\n' && before != '\r')) {
      append(text, 0);
      line_start = text->size;
      ++line;
    } else if (c != '\n' && !is_invisible(c)) {
      append(text, c);
    }

    if (text->size - line_start > MAX_LINE_BYTES) {
      return report_error_at(file, line, "the line is over the limit of %d MiB",
                             MAX_LINE_BYTES >> 20);
    }
    if (text->size > MAX_FILE_BYTES) {
      return report_too_large(file);
    }
  }

  append(text, 0);
  return !ferror(source->stream) || report_error_at(file, 0, "%s", strerror(errno));
}

bool
text_read(Text* text, FILE* stream, const char* file)
{
  *text = (Text){NULL, 0, 0};
  struct stat status;
  if (!fstat(fileno(stream), &status) && status.st_size > MAX_FILE_BYTES) {
    return report_too_large(file);
  }

  Source source = {.stream = stream};
  source.encoding = detect(source.buffer, fill(&source));
  return read_lines(text, &source, file);
}
