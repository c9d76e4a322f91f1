// SPDX-License-Identifier: ISC

#include "formats/audio/container/container.h"

#include <string.h>

enum {
  MAX_CHUNKS = 10000,
};

static const char* const flac_blocks[] = {"STREAMINFO", "PADDING",  "APPLICATION", "SEEKTABLE",
                                          ID_COMMENTS,  "CUESHEET", "PICTURE",     "reserved"};

ContainerTraits
container_traits(ContainerKind kind)
{
  static const ContainerTraits traits[N_CONTAINER_KINDS] = {
    [CONTAINER_WAV] = {.is_iff = true, .is_wave = true},
    [CONTAINER_W64] = {.is_iff = true, .is_wave = true},
    [CONTAINER_AIFF] = {.is_iff = true, .is_apple = true},
    [CONTAINER_CAF] = {.is_iff = true, .is_apple = true},
    [CONTAINER_FLAC] = {.is_framed = true},
    [CONTAINER_OGG] = {.is_framed = true},
    [CONTAINER_MPEG] = {.is_framed = true},
  };
  return traits[kind];
}

const char*
flac_block_id(unsigned type)
{
  return flac_blocks[MIN(type, G_N_ELEMENTS(flac_blocks) - 1)];
}

unsigned
flac_block_type(const char* id)
{
  unsigned type = 0;
  while (type + 1 < G_N_ELEMENTS(flac_blocks) && strcmp(id, flac_blocks[type]) != 0) {
    ++type;
  }
  return type;
}

void
container_add_chunk(Container* container,
                    Source* source,
                    const char* id,
                    uint64_t offset,
                    uint64_t size)
{
  const bool fits = size <= MAX_METADATA_BYTES - container->n_chunk_bytes;
  if (container->chunks->len < MAX_CHUNKS) {
    chunks_add(container->chunks, id, fits ? source_copy(source, offset, (size_t)size) : NULL);
    container->n_chunk_bytes += fits ? (size_t)size : 0;
  } else if (container->chunks->len == MAX_CHUNKS) {
    chunks_add(container->chunks, "further chunks", NULL);
  }
}

void
container_clear(Container* container)
{
  g_clear_pointer(&container->chunks, g_array_unref);
}
