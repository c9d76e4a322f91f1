// SPDX-License-Identifier: ISC

#include "formats/audio/header.h"

#include "formats/audio/container/iff.h"
#include "formats/audio/container/ogg.h"
#include "formats/audio/container/scan.h"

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

/// Puts the speakers' mask in the format chunk, if that is extensible or the speakers need it to
/// be.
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

/// Makes a WAV header RF64, whose first chunk has the sizes in 64 bits.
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

/// libsndfile counts padding as frames: the byte after odd AIFF data, and the rest of an ADPCM
/// block.
static void
correct_length(const Chunk* chunk, const Destination* to, uint64_t n_frames)
{
  if (id_is(chunk->id, "COMM|") && to->has_plain_samples) {
    set_number(chunk->body, 2, n_frames, 4, true);
  } else if (id_is(chunk->id, "fact|") && !to->has_plain_samples) {
    set_number(chunk->body, 0, MIN(n_frames, UINT32_MAX), 4, false);
  }
}

static void
put_own_chunks(GString* head, const Container* own, const Destination* to, uint64_t n_frames)
{
  size_t n_added = 0;
  for (guint i = 0; i < own->chunks->len; ++i) {
    const Chunk* const chunk = &g_array_index(own->chunks, Chunk, i);
    GString* const body = chunk->body;
    if (id_is(chunk->id, "fmt |")) {
      state_speakers(body, to);

      // Any format but integers must give the size of its extension, and libsndfile's floats do
      // not.
      n_added = own->kind == CONTAINER_WAV && body->len == 16 && body->str[0] != 1 ? 2 : 0;
      put_little(body, 0, n_added);
    } else if (id_is(chunk->id, "PAD |") && body->len >= n_added) {
      g_string_truncate(body, body->len - n_added); // So that the audio need not move
    }
    correct_length(chunk, to, n_frames);
    iff_put_chunk(head, own->kind, chunk);
  }

  if (container_traits(own->kind).is_apple && to->speakers.is_stated &&
      (to->n_channels > 2 || !speakers_are_usual(to->speakers, to->n_channels))) {
    g_autoptr(GArray) layout = chunks_new();
    chunks_add(layout, own->kind == CONTAINER_CAF ? "chan" : "CHAN",
               speakers_make_chunk(to->speakers, to->n_channels));
    iff_put_chunk(head, own->kind, &g_array_index(layout, Chunk, 0));
  }
}

static bool
rewrite_iff(Source* source,
            const Container* own,
            const Destination* to,
            const GArray* chunks,
            uint64_t n_frames)
{
  g_autoptr(GString) head = source_copy(source, 0, iff_first_chunk(own->kind));
  g_autoptr(GString) tail = g_string_new(NULL);
  put_own_chunks(head, own, to, n_frames);
  for (guint i = 0; i < chunks->len; ++i) {
    // In AIFF, sox skips the padding only of text, and would not find audio after other odd chunks.
    const Chunk* const chunk = &g_array_index(chunks, Chunk, i);
    const bool goes_last =
      own->kind == CONTAINER_AIFF && chunk->body->len % 2 && !id_is(chunk->id, AIFF_TEXT_IDS);
    iff_put_chunk(goes_last ? tail : head, own->kind, chunk);
  }

  g_autoptr(GString) audio_header =
    source_copy(source, own->audio_chunk, (size_t)(own->audio_start - own->audio_chunk));
  if (own->kind == CONTAINER_AIFF && to->has_plain_samples) {
    set_number(audio_header, 4, audio_header->len - 8 + n_frames * to->frame_size, 4, true);
  } else if (own->kind == CONTAINER_CAF && to->has_plain_samples) {
    source->size = own->audio_start + n_frames * to->frame_size; // CAF has no padding
  }
  put_bytes(head, audio_header);

  const uint64_t n_after = source->size - own->audio_start;
  return set_total_size(head, own, n_after + tail->len, n_frames) &&
         replace_head(source, own->audio_start, head) &&
         write_at(fileno(source->file), tail->str, tail->len, head->len + n_after);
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
  scan_head(&own, &source);
  bool ok = true;
  if (container_traits(own.kind).is_iff) {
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
