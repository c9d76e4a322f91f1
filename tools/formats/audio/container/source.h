// SPDX-License-Identifier: ISC

// The bytes of a file or a pipe, at any offset, and a view of them for a decoder.

#ifndef DEZIP_FORMATS_AUDIO_CONTAINER_SOURCE_H
#define DEZIP_FORMATS_AUDIO_CONTAINER_SOURCE_H

#include "formats/audio/container/bytes.h"

#include <sndfile.h>

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/// A size that no file reaches, and to which an offset can still be added.
#define UNKNOWN_SIZE ((uint64_t)1 << 60U)

/// What a pipe has given so far is kept in a temporary file, so that it can be read again.
typedef struct {
  const char* name; ///< For messages
  FILE* file;
  FILE* pipe;    ///< NULL for a file, or once the pipe has ended
  uint64_t size; ///< So far
  GString*
    latest;       ///< While streaming, the last bytes from the pipe, in place of the temporary file
  size_t n_ahead; ///< Bytes that streaming reads ahead
  int error;      ///< The errno of a failed read, or 0
} Source;

/// Part of a source, which a decoder takes for a whole file.
typedef struct {
  Source* source;
  uint64_t start, size;
  uint64_t position;
  uint64_t patch_at; ///< Where in the source `patch` stands in for what is there
  uint8_t patch[8];
  size_t patch_size;
} View;

/// "-" is standard input. Close it whether or not this succeeds.
bool
source_open(Source* source, const char* path);

void
source_close(Source* source);

/// Whether there are `size` bytes. Waits for a pipe to give them, or to end.
bool
source_has(Source* source, uint64_t size);

/** Promises that bytes from `offset` on are read once and in order, so that a pipe need not be
   kept.

    Its end is noticed at least `n_ahead` bytes before it is read, and those bytes are kept. */
void
source_stream(Source* source, uint64_t offset, size_t n_ahead);

/// Reads up to `size` bytes into `buffer`, and returns those that there were.
Bytes
source_read(Source* source, uint64_t offset, void* buffer, size_t size);

GString*
source_copy(Source* source, uint64_t offset, size_t size);

/// Reports a read that has failed, if any, and then returns false.
bool
source_check(const Source* source);

size_t
view_read(View* view, void* buffer, size_t size);

/// Like lseek().
int64_t
view_seek(View* view, int64_t offset, int whence);

/// Opens the view, which has to stay where it is, with libsndfile.
SNDFILE*
view_open(View* view, SF_INFO* info);

#endif
