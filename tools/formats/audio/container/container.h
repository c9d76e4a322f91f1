// SPDX-License-Identifier: ISC

// Finds where an audio file has its audio and its chunks, and whether it is whole.
//
// libsndfile believes a header, and reads what is left of a cut-off file as if that were all.

#ifndef DEZIP_FORMATS_AUDIO_CONTAINER_H
#define DEZIP_FORMATS_AUDIO_CONTAINER_H

#include "formats/audio/chunk.h"
#include "formats/audio/source.h"

typedef enum {
  CONTAINER_WAV, ///< RF64 too
  CONTAINER_W64,
  CONTAINER_AIFF,
  CONTAINER_CAF,
  CONTAINER_AU,
  CONTAINER_FLAC,
  CONTAINER_OGG,
  CONTAINER_MPEG,
  CONTAINER_OTHER, ///< Left to libsndfile alone
} ContainerKind;

typedef struct {
  ContainerKind kind;
  bool is_big_endian;
  uint64_t start;       ///< Of its magic number, which may follow an ID3 tag
  uint64_t stated_end;  ///< By the header, or 0
  uint64_t audio_chunk; ///< Where the header of the chunk with the audio is
  uint64_t audio_start;
  uint64_t audio_size; ///< Or UNKNOWN_SIZE, until the tail is read
  uint64_t n_repeated; ///< Bytes at the end that are the header once more
  uint64_t n_stray;    ///< Bytes after the audio that are no chunk, tag or padding
  GArray* chunks;
  size_t n_chunk_bytes;
} Container;

/// Reads as far as the audio. Clear it afterwards.
void
container_read_head(Container* container, Source* source);

/// Reads what follows the audio, or reports that the file is cut off.
bool
container_read_tail(Container* container, Source* source);

void
container_clear(Container* container);

/// Reads a chunk's body into `chunks`.
void
container_add_chunk(Container* container,
                    Source* source,
                    const char* id,
                    uint64_t offset,
                    uint64_t size);

/// Returns the number that FLAC has for a kind of block.
unsigned
flac_block_type(const char* id);

#endif
