// SPDX-License-Identifier: ISC

// Takes the fields of a binary header apart, and puts them together.

#ifndef DEZIP_FORMATS_AUDIO_CONTAINER_BYTES_H
#define DEZIP_FORMATS_AUDIO_CONTAINER_BYTES_H

#include <glib.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// What is left to be read. Taking more than that gives zeros, or less, and leaves it empty.
typedef struct {
  const uint8_t* data;
  size_t size;
  bool is_big_endian;
} Bytes;

Bytes
bytes_of(const GString* string, bool is_big_endian);

Bytes
bytes_take(Bytes* bytes, uint64_t size);

/// Takes an unsigned number of up to 8 bytes.
uint64_t
bytes_number(Bytes* bytes, size_t size);

/// Takes a string and its terminator, a zero of `width` bytes. Returns it without that.
Bytes
bytes_string(Bytes* bytes, size_t width);

bool
bytes_start_with(Bytes bytes, const char* magic);

GString*
bytes_copy(Bytes bytes);

/// Returns the text up to any NUL as UTF-8. If it is not that already, it is read as Windows-1252.
char*
bytes_text(Bytes bytes);

void
put_little(GString* out, uint64_t number, size_t size);

void
put_big(GString* out, uint64_t number, size_t size);

void
put_bytes(GString* out, const GString* bytes);

/// Appends `text` with its NUL.
void
put_string(GString* out, const char* text);

/// Overwrites a number that `out` already has.
void
set_number(GString* out, size_t offset, uint64_t number, size_t size, bool is_big_endian);

#endif
