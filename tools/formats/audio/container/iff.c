// SPDX-License-Identifier: ISC

#include "formats/audio/container/iff.h"

#include <string.h>

static const uint64_t four_gib = (uint64_t)1 << 32U;

typedef struct {
  const char* audio_id;
  size_t audio_prefix; ///< Bytes of the audio chunk before its samples
  size_t first_chunk;
  size_t id_size, size_size;
  size_t counted_header; ///< Bytes of its own header that a chunk's size includes
  size_t alignment;
} ChunkSyntax;

static const ChunkSyntax syntaxes[] = {
  [CONTAINER_WAV] = {"data", 0, 12, 4, 4, 0, 2},
  [CONTAINER_W64] = {"data", 0, 40, 16, 8, 24, 8},
  [CONTAINER_AIFF] = {"SSND", 8, 12, 4, 4, 0, 2},
  [CONTAINER_CAF] = {"data", 4, 8, 4, 8, 0, 1},
};

static const struct {
  const char* magic;
  const char* form; ///< What the file has at byte 8
  ContainerKind kind;
  bool is_big_endian;
} magics[] = {
  {"RIFF", "WAVE", CONTAINER_WAV, false}, {"RF64", "WAVE", CONTAINER_WAV, false},
  {"RIFX", "WAVE", CONTAINER_WAV, true},  {"riff", "", CONTAINER_W64, false},
  {"FORM", "AIF", CONTAINER_AIFF, true},  {"caff", "", CONTAINER_CAF, true},
};

typedef struct {
  Chunk chunk;
  uint64_t offset, body, size;
  bool is_plausible; ///< Its name is text, and not that of a whole file
} ChunkHeader;

bool
is_placeholder(uint64_t size)
{
  // They are at or just under 2^31, 2^32 or 2^63.
  return (size >= 0x7E000000 && size <= 0x80000100) || (size >= 0xFFFFF000 && size < four_gib) ||
         size >= UNKNOWN_SIZE;
}

static bool
is_text_id(const uint8_t* id)
{
  return g_ascii_isprint(id[0]) && g_ascii_isprint(id[1]) && g_ascii_isprint(id[2]) &&
         g_ascii_isprint(id[3]);
}

static ChunkHeader
read_header(const Container* container, Source* source, uint64_t offset)
{
  const ChunkSyntax* const syntax = &syntaxes[container->kind];
  const size_t length = syntax->id_size + syntax->size_size;
  ChunkHeader header = {.offset = offset, .body = offset + length};

  uint8_t buffer[24] = {0};
  header.is_plausible = source_read(source, offset, buffer, length).size == length;
  memcpy(header.chunk.id, buffer, 4);
  memcpy(header.chunk.guid, buffer + 4, sizeof(header.chunk.guid));

  Bytes field = {buffer + syntax->id_size, syntax->size_size, container->is_big_endian};
  const uint64_t size = bytes_number(&field, syntax->size_size);
  header.size = MIN(size - MIN(size, syntax->counted_header), UNKNOWN_SIZE);

  // The names that Wave64 did not take from WAV are random numbers.
  header.is_plausible =
    header.is_plausible && (container->kind == CONTAINER_W64 || is_text_id(buffer)) &&
    size >= syntax->counted_header && !id_is(header.chunk.id, "RIFF|RF64|riff|FORM|caff|");
  return header;
}

static bool
is_whole_chunk(const ChunkHeader* header, Source* source)
{
  return header->is_plausible && header->size < four_gib &&
         source_has(source, header->body + header->size);
}

/// Reads the header after a body that ends at `end`. Some writers leave out the padding.
static ChunkHeader
read_next(const Container* container, Source* source, uint64_t end)
{
  const size_t alignment = syntaxes[container->kind].alignment;
  const uint64_t n_padding = (alignment - (end - container->start) % alignment) % alignment;
  const ChunkHeader padded = read_header(container, source, end + n_padding);
  const ChunkHeader unpadded = read_header(container, source, end);

  const bool is_unpadded = alignment == 2 && unpadded.is_plausible &&
                           !(padded.is_plausible && padded.size < unpadded.size);
  return is_unpadded ? unpadded : padded;
}

static void
add_chunk(Container* container, Source* source, const ChunkHeader* header)
{
  container_add_chunk(container, source, header->chunk.id, header->body, header->size);
  Chunk* const added = &g_array_index(container->chunks, Chunk, container->chunks->len - 1);
  memcpy(added->guid, header->chunk.guid, sizeof(added->guid));
}

/** libsndfile, which sox uses for some formats, cannot go back in a pipe to correct the header.

    It writes the header again instead, once before the audio and once after. */
static void
skip_repeated_headers(Container* container, Source* source)
{
  const uint64_t length = container->audio_start;
  uint8_t first[4] = {0};
  uint8_t second[4] = {0};
  source_read(source, 0, first, 4);
  source_read(source, length, second, 4);
  if (!memcmp(first, second, 4) && source_has(source, 3 * length)) {
    source_has(source, UNKNOWN_SIZE);
    source_read(source, source->size - length, second, 4);
    container->audio_start += length;
    container->n_repeated = memcmp(first, second, 4) ? 0 : length;
    container->audio_size = source->size - 2 * length - container->n_repeated;
  }
}

static void
find_audio(Container* container, Source* source, const ChunkHeader* header)
{
  uint64_t size = header->size;
  Bytes sizes = chunks_find(container->chunks, "ds64", false);
  if (sizes.size) {
    const uint64_t whole = bytes_number(&sizes, 8);
    container->stated_end = whole < UNKNOWN_SIZE ? container->start + 8 + whole : 0;
    size = bytes_number(&sizes, 8);
  }

  uint64_t prefix = syntaxes[container->kind].audio_prefix;
  if (container->kind == CONTAINER_AIFF) {
    uint8_t offset[4] = {0};
    source_read(source, header->body, offset, 4);
    prefix += bytes_number(&(Bytes){offset, 4, true}, 4);
  }
  container->audio_chunk = header->offset;
  container->audio_start = header->body + prefix;
  container->audio_size = size - MIN(size, prefix);

  // A size that looks like a placeholder is true if chunks follow the audio. A size of 0, which a
  // recorder that lost power leaves, is true only if a chunk follows at once.
  bool is_real = size < UNKNOWN_SIZE &&
                 (!is_placeholder(size) || container->stated_end > header->body + size + 8);
  if (!container->audio_size) {
    const ChunkHeader next = read_next(container, source, container->audio_start);
    is_real = is_whole_chunk(&next, source);
  }
  if (!is_real) {
    container->audio_size = UNKNOWN_SIZE;
    container->stated_end = 0;
    skip_repeated_headers(container, source);
  }
}

static bool
read_chunks(Container* container, Source* source)
{
  const ChunkSyntax* const syntax = &syntaxes[container->kind];
  ChunkHeader header = read_header(container, source, container->start);
  if (container->kind != CONTAINER_CAF && !is_placeholder(header.size)) {
    container->stated_end = header.body + header.size;
  }

  header = read_header(container, source, container->start + syntax->first_chunk);
  while (strcmp(header.chunk.id, syntax->audio_id) != 0) {
    if (!is_whole_chunk(&header, source)) {
      return false;
    }
    add_chunk(container, source, &header);
    header = read_next(container, source, header.body + header.size);
  }
  find_audio(container, source, &header);
  return true;
}

bool
iff_read_head(Container* container, Source* source, Bytes header)
{
  const Bytes magic = bytes_take(&header, 8);
  for (size_t i = 0; i < G_N_ELEMENTS(magics); ++i) {
    if (bytes_start_with(magic, magics[i].magic) && bytes_start_with(header, magics[i].form)) {
      container->kind = magics[i].kind;
      container->is_big_endian = magics[i].is_big_endian;
      container->kind = read_chunks(container, source) ? container->kind : CONTAINER_OTHER;
      return true;
    }
  }
  return false;
}

/// Whether `rest` is whole chunks and nothing else. Samples meet that too seldom to matter.
static bool
is_row_of_chunks(const ChunkSyntax* syntax, Bytes rest)
{
  static const size_t most_chunks = 32;

  for (size_t n = 0; n < most_chunks && rest.size >= syntax->id_size + syntax->size_size; ++n) {
    const uint8_t* const id = bytes_take(&rest, syntax->id_size).data;
    const uint64_t size = bytes_number(&rest, syntax->size_size) - syntax->counted_header;
    if (!is_text_id(id) || size > rest.size || (!n && !size)) { // Silence reads as a size of 0
      return false;
    }
    bytes_take(&rest, size);
    for (uint64_t end = size; end % syntax->alignment && rest.size && !*rest.data; ++end) {
      bytes_take(&rest, 1);
    }
  }
  return !rest.size;
}

uint64_t
iff_find_audio_end(const Container* container, Source* source)
{
  const size_t size = (size_t)MIN(source->size - container->audio_start, MAX_TAIL_BYTES);
  g_autoptr(GString) last = source_copy(source, source->size - size, size);
  Bytes rest = bytes_of(last, container->is_big_endian);
  while (!is_row_of_chunks(&syntaxes[container->kind], rest)) {
    bytes_take(&rest, 1);
  }

  // In WAV, a zero before a chunk is padding; as an 8-bit sample it would be a click at full scale.
  Bytes format = chunks_find(container->chunks, "fmt ", container->is_big_endian);
  bytes_take(&format, 12);
  const bool is_padded =
    bytes_number(&format, 2) == 1 && rest.size && rest.size < last->len && !rest.data[-1];
  return source->size - rest.size - is_padded;
}

uint64_t
iff_read_tail(Container* container, Source* source)
{
  // Some recorders go on past 4 GiB, and let a size of 32 bits wrap around.
  if (syntaxes[container->kind].size_size == 4) {
    container->audio_size +=
      (source->size - container->audio_start - container->audio_size) / four_gib * four_gib;
  }

  ChunkHeader header = read_next(container, source, container->audio_start + container->audio_size);
  while (is_whole_chunk(&header, source)) {
    add_chunk(container, source, &header);
    header = read_next(container, source, header.body + header.size);
  }
  return header.offset;
}

size_t
iff_first_chunk(ContainerKind kind)
{
  return syntaxes[kind].first_chunk;
}

void
iff_put_chunk(GString* out, ContainerKind kind, const Chunk* chunk)
{
  const ChunkSyntax* const syntax = &syntaxes[kind];
  const size_t size = chunk->body->len;
  g_string_append_len(out, chunk->id, 4);
  g_string_append_len(out, chunk->guid, (gssize)syntax->id_size - 4);
  (container_traits(kind).is_apple ? put_big : put_little)(out, size + syntax->counted_header,
                                                           syntax->size_size);
  put_bytes(out, chunk->body);
  put_big(out, 0, (syntax->alignment - size % syntax->alignment) % syntax->alignment);
}
