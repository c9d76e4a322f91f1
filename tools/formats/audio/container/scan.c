// SPDX-License-Identifier: ISC

#include "formats/audio/container/scan.h"

#include "formats/audio/container/iff.h"
#include "support/report.h"

#include <inttypes.h>
#include <string.h>

enum {
  ID3V1_SIZE = 128,
  APE_FOOTER_SIZE = 32,
  END_SLACK = 64, ///< Bytes; many writers count the file's own header in its stated size
};

static void
read_leading_id3(Container* container, Source* source)
{
  uint8_t header[10];
  while (source_read(source, container->start, header, 10).size == 10 &&
         !memcmp(header, "ID3", 3)) {
    uint64_t size = 0;
    for (size_t i = 6; i < 10; ++i) {
      size = size << 7U | (header[i] & 0x7FU);
    }

    const bool has_footer = header[5] & 0x10U;
    size += has_footer ? 20 : 10;
    container_add_chunk(container, source, ID_ID3V2, container->start, size);
    container->start += size;
  }
}

static void
read_flac_blocks(Container* container, Source* source)
{
  uint64_t offset = container->start + 4;
  uint8_t header[4] = {0};
  while (!(header[0] & 0x80U) && source_read(source, offset, header, 4).size == 4) {
    const uint64_t size = bytes_number(&(Bytes){header + 1, 3, true}, 3);
    container_add_chunk(container, source, flac_block_id(header[0] & 0x7FU), offset + 4, size);
    offset += 4 + size;
  }
  container->audio_start = offset;
}

static void
read_au_header(Container* container, Source* source, Bytes header)
{
  header.is_big_endian = bytes_start_with(bytes_take(&header, 4), ".snd");
  const uint64_t offset = bytes_number(&header, 4);
  const uint64_t size = bytes_number(&header, 4);
  container->audio_start = container->start + offset;
  container->audio_size = !size || is_placeholder(size) ? UNKNOWN_SIZE : size;
  if (offset > 24) {
    container_add_chunk(container, source, ID_ANNOTATION, container->start + 24, offset - 24);
  }
}

/// Eleven bits of ones, and then a version, a layer, a bit rate and a sample rate that exist.
static bool
is_mpeg_frame(Bytes header)
{
  header.is_big_endian = true;
  const uint64_t bits = bytes_number(&header, 3);
  return bits >> 13U == 0x7FF && (bits >> 11U & 3U) != 1 && (bits >> 9U & 3U) != 0 &&
         (bits >> 4U & 15U) != 15 && (bits >> 2U & 3U) != 3;
}

void
scan_head(Container* container, Source* source)
{
  *container =
    (Container){.kind = CONTAINER_OTHER, .audio_size = UNKNOWN_SIZE, .chunks = chunks_new()};
  read_leading_id3(container, source);
  container->audio_start = container->start;

  uint8_t buffer[24];
  const Bytes header = source_read(source, container->start, buffer, sizeof(buffer));
  if (bytes_start_with(header, ".snd") || bytes_start_with(header, "dns.")) {
    container->kind = CONTAINER_AU;
    read_au_header(container, source, header);
  } else if (bytes_start_with(header, "fLaC")) {
    container->kind = CONTAINER_FLAC;
    read_flac_blocks(container, source);
  } else if (bytes_start_with(header, "OggS")) {
    container->kind = CONTAINER_OGG;
  } else if (!iff_read_head(container, source, header) &&
             (container->start || is_mpeg_frame(header))) {
    container->kind = CONTAINER_MPEG;
  }
}

/// Reads the ID3v1 and APE tags at a file's end, and returns where they start: `least` or later.
static uint64_t
read_trailing_tags(Container* container, Source* source, uint64_t least)
{
  uint8_t buffer[APE_FOOTER_SIZE];
  uint64_t end = source->size;
  if (end >= least + ID3V1_SIZE &&
      bytes_start_with(source_read(source, end - ID3V1_SIZE, buffer, 3), "TAG")) {
    end -= ID3V1_SIZE;
    container_add_chunk(container, source, ID_ID3V1, end, ID3V1_SIZE);
  }
  if (end < least + APE_FOOTER_SIZE) {
    return end;
  }

  Bytes footer = source_read(source, end - APE_FOOTER_SIZE, buffer, APE_FOOTER_SIZE);
  if (bytes_start_with(bytes_take(&footer, 12), "APETAGEX")) {
    const uint64_t size = bytes_number(&footer, 4);
    const bool has_header = bytes_number(&footer, 8) >> 63U;
    end -= MIN(size + (has_header ? APE_FOOTER_SIZE : 0), end - least);
    chunks_add(container->chunks, ID_APE, NULL);
  }
  return end;
}

static bool
is_padding(Source* source, uint64_t offset, uint64_t end)
{
  uint8_t buffer[4096];
  for (size_t size = 1; offset < end && size; offset += size) {
    size = source_read(source, offset, buffer, (size_t)MIN(sizeof(buffer), end - offset)).size;
    for (size_t i = 0; i < size; ++i) {
      if (buffer[i]) {
        return false;
      }
    }
  }
  return true;
}

bool
scan_tail(Container* container, Source* source)
{
  source_has(source, UNKNOWN_SIZE);
  if (!source_check(source)) {
    return false;
  }

  const bool has_size = container->audio_size != UNKNOWN_SIZE;
  const uint64_t audio_end = container->audio_start + (has_size ? container->audio_size : 0);
  const bool lacks_chunks = has_size && container->stated_end > source->size + END_SLACK;
  if (audio_end > source->size + has_size || lacks_chunks) {
    return report_error_at(source->name, 0, "the file is cut off: %" PRIu64 " bytes are missing",
                           MAX(audio_end, container->stated_end) - source->size);
  }

  const ContainerTraits traits = container_traits(container->kind);
  if (!has_size && !traits.is_iff) {
    // Tags are not sought after plain samples, which can spell "TAG" by chance.
    const bool has_tags = container->kind == CONTAINER_FLAC || container->kind == CONTAINER_MPEG;
    container->audio_size =
      (has_tags ? read_trailing_tags(container, source, audio_end) : source->size) - audio_end;
    return true;
  }

  // Some writers count a last byte of padding that they never write.
  const uint64_t last =
    has_size ? MIN(audio_end, source->size) : iff_find_audio_end(container, source);
  container->audio_size = last - MIN(container->audio_start, source->size);
  const uint64_t stray = traits.is_iff ? iff_read_tail(container, source) : audio_end;
  const uint64_t end = read_trailing_tags(container, source, stray);
  container->n_stray = container->n_repeated || is_padding(source, stray, end) ? 0 : end - stray;
  return true;
}
