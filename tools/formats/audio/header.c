// SPDX-License-Identifier: ISC

#include "formats/audio/header.h"

#include "formats/audio/iff.h"
#include "formats/audio/ogg.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  MOVE_SIZE = 1 << 18,
  DS64_SIZE = 28,
  DS64_AT = 20,
  W64_SIZE_AT = 16,
};

static bool
write_at(int fd, const void* data, size_t size, uint64_t offset)
{
  errno = ENOSPC; // A short write sets none
  return pwrite(fd, data, size, (off_t)offset) == (ssize_t)size;
}

/// Replaces the first `old_size` bytes of a file with `head`.
static bool
replace_head(Source* source, uint64_t old_size, const GString* head)
{
  const int fd = fileno(source->file);
  const uint64_t n_moved = head->len == old_size ? 0 : source->size - old_size;
  char* const buffer = g_malloc(MOVE_SIZE);
  bool ok = true;
  for (uint64_t n_done = 0; ok && n_done < n_moved; n_done += MOVE_SIZE) {
    // Bytes that move up go last first, so that none is overwritten before it has moved.
    const size_t size = (size_t)MIN(MOVE_SIZE, n_moved - n_done);
    const uint64_t offset = head->len > old_size ? n_moved - n_done - size : n_done;
    ok = source_read(source, old_size + offset, buffer, size).size == size &&
         write_at(fd, buffer, size, head->len + offset);
  }
  g_free(buffer);
  return ok && write_at(fd, head->str, head->len, 0) &&
         !ftruncate(fd, (off_t)(source->size - old_size + head->len));
}

/// Turns the format chunk into the extensible one, which has a mask, if it is that or needs to be.
static void
state_speakers(GString* format, const Destination* to)
{
  Bytes fields = bytes_of(format, false);
  uint64_t encoding = bytes_number(&fields, 2);
  bytes_take(&fields, 12);
  const uint64_t bits = bytes_number(&fields, 2);
  bytes_take(&fields, 8);

  const Speakers speakers = to->speakers;
  const bool is_needed =
    to->n_channels > 2 ? speakers.is_stated : !speakers_are_usual(speakers, to->n_channels);
  if (encoding == WAVE_FORMAT_EXTENSIBLE) {
    encoding = bytes_number(&fields, 2);
  } else if (!is_needed || !to->has_plain_samples) {
    return;
  }

  set_number(g_string_truncate(format, 16), 0, WAVE_FORMAT_EXTENSIBLE, 2, false);
  put_little(format, 22, 2);
  put_little(format, bits, 2);
  put_little(format, speakers.is_stated || to->n_channels <= 2 ? speakers.mask : 0, 4);
  put_little(format, encoding, 4);
  put_little(format, speakers.is_ambisonic ? AMBISONIC_GUID : 0x00100000, 4);
  put_big(format, speakers.is_ambisonic ? 0x8644C8C1CA000000 : 0x800000AA00389B71, 8);
}

/// Puts the sizes that 32 bits cannot hold in a first chunk of their own.
static void
make_rf64(GString* head, uint64_t n_data_bytes, uint64_t n_frames)
{
  g_autoptr(GString) sizes = g_string_new("ds64");
  put_little(sizes, DS64_SIZE, 4);
  put_little(sizes, 0, 8);
  put_little(sizes, n_data_bytes, 8);
  put_little(sizes, n_frames, 8);
  put_little(sizes, 0, 4);
  g_string_insert_len(g_string_overwrite(head, 0, "RF64\xFF\xFF\xFF\xFF"), 12, sizes->str,
                      (gssize)sizes->len);
  set_number(head, head->len - 4, UINT32_MAX, 4, false);
}

static bool
set_total_size(GString* head, const Container* own, uint64_t n_after, uint64_t n_frames)
{
  const bool is_huge = head->len + n_after - 8 > UINT32_MAX;
  if (is_huge && g_str_has_prefix(head->str, "RIFF")) {
    Bytes format = chunks_find(own->chunks, "fmt ", false);
    bytes_take(&format, 12);
    make_rf64(head, MIN(n_after, n_frames * bytes_number(&format, 2)), n_frames);
  }

  const uint64_t size = head->len + n_after;
  if (g_str_has_prefix(head->str, "RF64")) {
    set_number(head, DS64_AT, size - 8, 8, false);
  } else if (own->kind == CONTAINER_W64) {
    set_number(head, W64_SIZE_AT, size, 8, false);
  } else if (own->kind != CONTAINER_CAF) {
    set_number(head, 4, size - 8, 4, own->is_big_endian);
    errno = EFBIG;
    return !is_huge;
  }
  return true;
}

static bool
rewrite_iff(Source* source,
            const Container* own,
            const Destination* to,
            const GArray* chunks,
            uint64_t n_frames)
{
  g_autoptr(GString) head = source_copy(source, 0, iff_first_chunk(own->kind));
  for (guint i = 0; i < own->chunks->len; ++i) {
    const Chunk* const chunk = &g_array_index(own->chunks, Chunk, i);
    if (id_is(chunk->id, "fmt |")) {
      state_speakers(chunk->body, to);
    }
    iff_put_chunk(head, own->kind, chunk);
  }

  const bool is_apple = own->kind == CONTAINER_AIFF || own->kind == CONTAINER_CAF;
  if (is_apple && to->speakers.is_stated &&
      (to->n_channels > 2 || !speakers_are_usual(to->speakers, to->n_channels))) {
    g_autoptr(GArray) layout = chunks_new();
    chunks_add(layout, own->kind == CONTAINER_CAF ? "chan" : "CHAN",
               speakers_make_chunk(to->speakers, to->n_channels));
    iff_put_chunk(head, own->kind, &g_array_index(layout, Chunk, 0));
  }
  for (guint i = 0; i < chunks->len; ++i) {
    iff_put_chunk(head, own->kind, &g_array_index(chunks, Chunk, i));
  }

  g_autoptr(GString) audio_header =
    source_copy(source, own->audio_chunk, (size_t)(own->audio_start - own->audio_chunk));
  put_bytes(head, audio_header);
  return set_total_size(head, own, source->size - own->audio_start, n_frames) &&
         replace_head(source, own->audio_start, head);
}

static bool
rewrite_flac(Source* source, const Container* own, const GArray* chunks)
{
  static const size_t stream_info_end = 42;

  g_autoptr(GString) head = source_copy(source, 0, stream_info_end);
  head->str[4] = 0;
  for (guint i = 0; i < chunks->len; ++i) {
    const Chunk* const chunk = &g_array_index(chunks, Chunk, i);
    const bool is_last = i + 1 == chunks->len;
    put_big(head, flac_block_type(chunk->id) | (is_last ? 0x80U : 0U), 1);
    put_big(head, chunk->body->len, 3);
    put_bytes(head, chunk->body);
  }
  return replace_head(source, own->audio_start, head);
}

static bool
rewrite_ogg(Source* source, Container* own, const GArray* chunks)
{
  ogg_read_headers(own, source);
  g_autoptr(GString) head = ogg_make_head(own, source, g_array_index(chunks, Chunk, 0).body);
  return head && replace_head(source, own->audio_start, head);
}

static bool
rewrite_mpeg(Source* source, const GArray* chunks)
{
  g_autoptr(GString) head = g_string_new(NULL);
  g_autoptr(GString) tail = g_string_new(NULL);
  for (guint i = 0; i < chunks->len; ++i) {
    const Chunk* const chunk = &g_array_index(chunks, Chunk, i);
    put_bytes(id_is(chunk->id, ID_ID3V1 "|") ? tail : head, chunk->body);
  }
  return replace_head(source, 0, head) &&
         write_at(fileno(source->file), tail->str, tail->len, head->len + source->size);
}

bool
header_rewrite(FILE* file, const Destination* destination, const GArray* chunks, uint64_t n_frames)
{
  struct stat status;
  if (fstat(fileno(file), &status)) {
    return false;
  }

  Source source = {.file = file, .size = (uint64_t)status.st_size};
  Container own;
  container_read_head(&own, &source);
  bool ok = true;
  if (own.kind <= CONTAINER_CAF) {
    ok = rewrite_iff(&source, &own, destination, chunks, n_frames);
  } else if (chunks->len && own.kind == CONTAINER_FLAC) {
    ok = rewrite_flac(&source, &own, chunks);
  } else if (chunks->len && own.kind == CONTAINER_OGG) {
    ok = rewrite_ogg(&source, &own, chunks);
  } else if (chunks->len && own.kind == CONTAINER_MPEG) {
    ok = rewrite_mpeg(&source, chunks);
  }
  container_clear(&own);
  return ok;
}
