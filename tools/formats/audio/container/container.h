// SPDX-License-Identifier: ISC

// What is known of an audio file's layout: where its audio is, and its other chunks.

#ifndef DEZIP_FORMATS_AUDIO_CONTAINER_CONTAINER_H
#define DEZIP_FORMATS_AUDIO_CONTAINER_CONTAINER_H

#include "formats/audio/container/chunk.h"
#include "formats/audio/container/source.h"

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
  N_CONTAINER_KINDS,
} ContainerKind;

typedef struct {
  bool is_iff;    ///< It is a row of chunks, each with a name and a size
  bool is_wave;   ///< It has WAV's 'fmt ' chunk, and unsigned 8-bit samples
  bool is_apple;  ///< It is big-endian, and states its speakers as Core Audio does
  bool is_framed; ///< It holds only compressed frames, never plain samples
} ContainerTraits;

typedef struct {
  ContainerKind kind;
  bool is_big_endian;
  uint64_t start;       ///< Of its magic number, which may follow an ID3 tag
  uint64_t stated_end;  ///< The offset at which the header says that the file ends, or 0
  uint64_t audio_chunk; ///< Where the header of the chunk with the audio is
  uint64_t audio_start;
  uint64_t audio_size; ///< Or UNKNOWN_SIZE, until the tail is read
  uint64_t n_repeated; ///< Bytes of the copy of the header that sox puts at the end of a pipe
  uint64_t n_stray;    ///< Bytes after the audio that are no chunk, tag or padding
  GArray* chunks;
  size_t n_chunk_bytes;
} Container;

ContainerTraits
container_traits(ContainerKind kind);

void
container_clear(Container* container);

/// Reads a chunk's body into `chunks`.
void
container_add_chunk(Container* container,
                    Source* source,
                    const char* id,
                    uint64_t offset,
                    uint64_t size);

/// Returns the chunk id for a type of FLAC metadata block.
const char*
flac_block_id(unsigned type);

/// The inverse of flac_block_id().
unsigned
flac_block_type(const char* id);

#endif
