// SPDX-License-Identifier: ISC

// The named parts of an audio file other than its audio.

#ifndef DEZIP_FORMATS_AUDIO_CONTAINER_CHUNK_H
#define DEZIP_FORMATS_AUDIO_CONTAINER_CHUNK_H

#include "formats/audio/container/bytes.h"

enum {
  MAX_METADATA_BYTES = 64 << 20, ///< Of all the chunks of a file
};

// Parts that have no four-letter name of their own

#define ID_ID3V2 "ID3 "
#define ID_ID3V1 "ID3v1"
#define ID_APE "APEv2"
#define ID_COMMENTS "VORBIS_COMMENT"
#define ID_ANNOTATION "annotation"

#define AIFF_TEXT_IDS "NAME|AUTH|(c) |ANNO|"

typedef struct {
  char id[16];
  char guid[12]; ///< What follows the four letters in Wave64
  GString* body; ///< NULL if it did not fit in MAX_METADATA_BYTES
} Chunk;

/// Returns an empty array of Chunk.
GArray*
chunks_new(void);

/// Appends a chunk that takes over `body`, and returns `body`.
GString*
chunks_add(GArray* chunks, const char* id, GString* body);

/// Returns the first chunk with this id, or no bytes.
Bytes
chunks_find(const GArray* chunks, const char* id, bool is_big_endian);

/// Whether `id` is among `ids`, such as "LIST|list|", where a '|' ends each.
bool
id_is(const char* id, const char* ids);

#endif
