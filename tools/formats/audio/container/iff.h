// SPDX-License-Identifier: ISC

// The containers that are a row of chunks, each with a name and a size: WAV, Wave64, AIFF and CAF.

#ifndef DEZIP_FORMATS_AUDIO_CONTAINER_IFF_H
#define DEZIP_FORMATS_AUDIO_CONTAINER_IFF_H

#include "formats/audio/container/container.h"

enum {
  MAX_TAIL_BYTES = 1 << 20, ///< Of the chunks that are found after audio of no stated size
};

/// Whether a size is one that programs leave when they write to a pipe and cannot know it.
bool
is_placeholder(uint64_t size);

/// Reads the chunks before the audio. Returns false if `header` starts another kind of file.
bool
iff_read_head(Container* container, Source* source, Bytes header);

/// Returns where audio of no stated size ends: at the chunks that follow it, or with the file.
uint64_t
iff_find_audio_end(const Container* container, Source* source);

/// Reads the chunks after the audio, and returns where they end.
uint64_t
iff_read_tail(Container* container, Source* source);

/// Returns the offset of a file's first chunk.
size_t
iff_first_chunk(ContainerKind kind);

/// Appends a chunk with its header and its padding.
void
iff_put_chunk(GString* out, ContainerKind kind, const Chunk* chunk);

#endif
