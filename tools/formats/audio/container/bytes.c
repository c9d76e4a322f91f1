// SPDX-License-Identifier: ISC

#include "formats/audio/container/bytes.h"

#include <string.h>

Bytes
bytes_of(const GString* string, bool is_big_endian)
{
  return (Bytes){(const uint8_t*)string->str, string->len, is_big_endian};
}

Bytes
bytes_take(Bytes* bytes, uint64_t size)
{
  const Bytes taken = {bytes->data, (size_t)MIN(size, bytes->size), bytes->is_big_endian};
  bytes->data += taken.size;
  bytes->size -= taken.size;
  return taken;
}

uint64_t
bytes_number(Bytes* bytes, size_t size)
{
  const Bytes field = bytes_take(bytes, size);
  uint64_t number = 0;
  for (size_t i = 0; field.size == size && i < size; ++i) {
    number = number << 8U | field.data[field.is_big_endian ? i : size - 1 - i];
  }
  return number;
}

Bytes
bytes_string(Bytes* bytes, size_t width)
{
  size_t length = 0;
  for (Bytes rest = *bytes; bytes_number(&rest, width);) {
    length += width;
  }

  const Bytes string = bytes_take(bytes, length);
  bytes_take(bytes, width);
  return string;
}

bool
bytes_start_with(Bytes bytes, const char* magic)
{
  return bytes.size >= strlen(magic) && !memcmp(bytes.data, magic, strlen(magic));
}

GString*
bytes_copy(Bytes bytes)
{
  return g_string_new_len((const char*)bytes.data, (gssize)bytes.size);
}

char*
bytes_text(Bytes bytes)
{
  const char* const text = (const char*)bytes.data;
  const gssize length = (gssize)bytes_string(&bytes, 1).size;
  char* const converted = g_utf8_validate(text, length, NULL)
                            ? NULL
                            : g_convert(text, length, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
  return converted ? converted : g_utf8_make_valid(text, length);
}

void
set_number(GString* out, size_t offset, uint64_t number, size_t size, bool is_big_endian)
{
  for (size_t i = 0; i < size; ++i, number >>= 8U) {
    out->str[offset + (is_big_endian ? size - 1 - i : i)] = (char)(number & 0xFFU);
  }
}

void
put_little(GString* out, uint64_t number, size_t size)
{
  g_string_set_size(out, out->len + size);
  set_number(out, out->len - size, number, size, false);
}

void
put_big(GString* out, uint64_t number, size_t size)
{
  g_string_set_size(out, out->len + size);
  set_number(out, out->len - size, number, size, true);
}

void
put_bytes(GString* out, const GString* bytes)
{
  g_string_append_len(out, bytes->str, (gssize)bytes->len);
}

void
put_string(GString* out, const char* text)
{
  g_string_append_len(out, text, (gssize)strlen(text) + 1);
}
