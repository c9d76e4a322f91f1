// SPDX-License-Identifier: ISC

#include "formats/audio/metadata/convert.h"

#include "formats/audio/container/ogg.h"
#include "formats/audio/metadata/apple.h"
#include "formats/audio/metadata/id3.h"
#include "formats/audio/metadata/loops.h"
#include "formats/audio/metadata/riff.h"
#include "formats/audio/metadata/xiph.h"

/// What each container can hold.
static const struct {
  uint64_t max_cue_frame;
  guint max_cues;
  bool has_regions;
  bool has_pictures;
} capacities[N_CONTAINER_KINDS] = {
  [CONTAINER_WAV] = {UINT32_MAX, G_MAXUINT, true, true},
  [CONTAINER_AIFF] = {UINT32_MAX, INT16_MAX, false, true},
  [CONTAINER_CAF] = {UINT64_MAX, G_MAXUINT, false, false},
  [CONTAINER_FLAC] = {UINT64_MAX, 1000, false, true},
  [CONTAINER_OGG] = {UINT64_MAX, 1000, false, true},
  [CONTAINER_MPEG] = {UINT64_MAX, G_MAXUINT, true, true},
};

/// Whether it is padding, or describes the input's samples. The output has its own such chunks.
static bool
is_structure(const Chunk* chunk, const Destination* to)
{
  return id_is(chunk->id,
               "fmt |fact|ds64|COMM|FVER|desc|pakt|kuki|STREAMINFO|SEEKTABLE|" ID_IDENTIFICATION
               "|" ID_SETUP "|"
               "JUNK|junk|PAD |FLLR|free|PADDING|PEAK|peak|levl|ovvw|MD5 |") ||
         (id_is(chunk->id, "chan|CHAN|") && (to->speakers.is_stated || to->n_channels <= 2));
}

/// Returns false for a chunk that dezip does not know.
static bool
read_chunk(Metadata* metadata, const Container* from, const char* id, Bytes body)
{
  if (id_is(id, "LIST|list|")) {
    return from->kind == CONTAINER_WAV && riff_read_list(metadata, body);
  }

  if (id_is(id, ID_ID3V2 "|id3 |")) {
    id3_read(metadata, body);
  } else if (id_is(id, ID_ID3V1 "|")) {
    id3v1_read(metadata, body);
  } else if (id_is(id, "bext|")) {
    riff_read_broadcast(metadata, body);
  } else if (id_is(id, "cue |")) {
    riff_read_cues(metadata, body, from->chunks);
  } else if (id_is(id, AIFF_TEXT_IDS)) {
    metadata_add_tag(metadata, NAMING_AIFF, id, bytes_text(body));
  } else if (id_is(id, "COMT|")) {
    aiff_read_comments(metadata, body);
  } else if (id_is(id, "MARK|")) {
    aiff_read_markers(metadata, body);
  } else if (id_is(id, "info|")) {
    caf_read_tags(metadata, body);
  } else if (id_is(id, "mark|")) {
    caf_read_markers(metadata, body, chunks_find(from->chunks, "strg", true));
  } else if (id_is(id, ID_COMMENTS "|")) {
    xiph_read_comments(metadata, body);
  } else if (id_is(id, "PICTURE|")) {
    xiph_read_picture(metadata, body);
  } else if (id_is(id, "CUESHEET|")) {
    xiph_read_cue_sheet(metadata, body);
  } else if (id_is(id, ID_ANNOTATION "|")) {
    metadata_add_tag(metadata, NAMING_XIPH, "COMMENT", bytes_text(body));
  } else {
    return id_is(id, "strg|");
  }
  return true;
}

static void
leave_out_chunk(Metadata* metadata, const Chunk* chunk)
{
  g_autofree char* id = g_strchomp(g_utf8_make_valid(chunk->id, -1));
  if (id_is(id, "smpl|inst|INST|")) {
    metadata_leave_out(metadata, "the loops and root note ('%s')", id);
  } else {
    metadata_leave_out(metadata, "the '%s' %s", id,
                       id_is(id, ID_APE "|" ID_ID3V1 "|ID3|") ? "tag" : "chunk");
  }
}

static bool
has_loops_for_wav(const Container* from, const Destination* to)
{
  return from->kind == CONTAINER_AIFF && to->kind == CONTAINER_WAV &&
         chunks_find(from->chunks, "INST", true).size;
}

static void
read_chunks(Metadata* metadata, const Container* from, const Destination* to)
{
  for (guint i = 0; i < from->chunks->len; ++i) {
    const Chunk* const chunk = &g_array_index(from->chunks, Chunk, i);
    const bool is_converted_later = has_loops_for_wav(from, to) && id_is(chunk->id, "INST|");
    if (!is_structure(chunk, to) && !is_converted_later &&
        !(chunk->body &&
          read_chunk(metadata, from, chunk->id, bytes_of(chunk->body, from->is_big_endian)))) {
      leave_out_chunk(metadata, chunk);
    }
  }
}

static void
copy_chunks(Metadata* metadata, const Container* from, const Destination* to, GArray* chunks)
{
  g_ptr_array_set_size(metadata->left_out, 0);
  for (guint i = 0; i < from->chunks->len; ++i) {
    Chunk chunk = g_array_index(from->chunks, Chunk, i);
    const bool is_foreign = (id_is(chunk.id, ID_ID3V1 "|") && to->kind != CONTAINER_MPEG) ||
                            (id_is(chunk.id, ID_ID3V2 "|reserved|") && to->kind == CONTAINER_FLAC);
    if (is_structure(&chunk, to)) {
      continue;
    }

    if (!chunk.body || is_foreign) {
      leave_out_chunk(metadata, &chunk);
    } else {
      chunk.body = bytes_copy(bytes_of(chunk.body, false));
      g_array_append_val(chunks, chunk);
    }
  }
}

static int
compare_cues(const void* a, const void* b)
{
  const uint64_t first = ((const CuePoint*)a)->frame;
  const uint64_t second = ((const CuePoint*)b)->frame;
  return (first > second) - (first < second);
}

/// Puts the cue points in order, and drops what the container has no room for.
static void
fit_cues(Metadata* metadata, const Container* from, ContainerKind kind)
{
  GArray* const cues = metadata->cues;
  g_array_sort(cues, compare_cues);

  guint n_kept = MIN(cues->len, capacities[kind].max_cues);
  while (n_kept &&
         g_array_index(cues, CuePoint, n_kept - 1).frame > capacities[kind].max_cue_frame) {
    --n_kept;
  }
  if (n_kept < cues->len) {
    metadata_leave_out(metadata, "%u cue point%s", cues->len - n_kept,
                       cues->len - n_kept > 1 ? "s" : "");
    g_array_set_size(cues, n_kept);
  }

  for (guint i = 0; i < cues->len; ++i) {
    // An MP3 chapter always has an end. One that ends where the next starts is a point, no region.
    CuePoint* const cue = &g_array_index(cues, CuePoint, i);
    const uint64_t next = i + 1 < cues->len ? cue[1].frame : metadata->n_frames;
    if (from->kind == CONTAINER_MPEG && cue->frame + cue->length + metadata->rate / 1000 >= next &&
        (cue->frame + cue->length <= next || i + 1 == cues->len)) {
      cue->length = 0;
    }
    if (cue->length && !capacities[kind].has_regions) {
      metadata_leave_out(metadata, "the lengths of regions");
    }
    if (cue->note && kind != CONTAINER_WAV) {
      metadata_leave_out(metadata, "the notes on cue points");
    }
  }
}

static bool
has_unwritten(const Metadata* metadata)
{
  bool has_any = metadata->pictures->len;
  for (guint i = 0; i < metadata->tags->len; ++i) {
    has_any = has_any || !g_array_index(metadata->tags, Tag, i).is_written;
  }
  return has_any;
}

static void
write_cues(Metadata* metadata, ContainerKind kind, GArray* chunks)
{
  if (kind == CONTAINER_WAV) {
    riff_write_cues(metadata, chunks);
  } else if (kind == CONTAINER_AIFF) {
    aiff_write_markers(metadata, chunks);
  } else if (kind == CONTAINER_CAF) {
    caf_write_markers(metadata, chunks);
  }
}

static void
write_chunks(Metadata* metadata, const Destination* to, GArray* chunks)
{
  const ContainerKind kind = to->kind;
  if (container_traits(kind).is_wave) {
    riff_write_broadcast(metadata, chunks);
  }
  if (metadata->cues->len) {
    write_cues(metadata, kind, chunks);
  }

  const bool has_any = has_unwritten(metadata) || metadata->cues->len;
  const bool has_mask = kind == CONTAINER_FLAC &&
                        to->speakers.mask != speakers_usual_mask(to->n_channels) &&
                        (to->n_channels > 2 || !speakers_are_usual(to->speakers, to->n_channels));
  if (kind == CONTAINER_WAV || kind == CONTAINER_AIFF) {
    // Their own chunks have room for a few tags only. Players look for the others in ID3.
    (kind == CONTAINER_WAV ? riff_write_tags : aiff_write_tags)(metadata, chunks);
    if (has_unwritten(metadata)) {
      chunks_add(chunks, kind == CONTAINER_WAV ? "id3 " : ID_ID3V2, id3_make(metadata, false));
    }
  } else if (kind == CONTAINER_CAF && metadata->tags->len) {
    caf_write_tags(metadata, chunks);
  } else if (kind == CONTAINER_MPEG && has_any) {
    chunks_add(chunks, ID_ID3V2, id3_make(metadata, true));
  } else if ((kind == CONTAINER_FLAC || kind == CONTAINER_OGG) && (has_any || has_mask)) {
    xiph_write(metadata, chunks, kind == CONTAINER_FLAC, has_mask ? &to->speakers.mask : NULL);
  }
}

static void
name_unwritten(Metadata* metadata, ContainerKind kind)
{
  for (guint i = 0; i < metadata->tags->len; ++i) {
    const Tag* const tag = &g_array_index(metadata->tags, Tag, i);
    if (!tag->is_written) {
      metadata_leave_out(metadata,
                         id_is(tag->key, "TIME_REFERENCE|") ? "the timecode (%s)" : "the tag %s",
                         tag->key);
    }
  }
  if (metadata->pictures->len && !capacities[kind].has_pictures) {
    metadata_leave_out(metadata, "the cover or other pictures");
  }
}

GArray*
metadata_convert(Metadata* metadata, Container* from, const Destination* to)
{
  bool had_loudness = false;
  for (guint i = 0; i < from->chunks->len; ++i) {
    const Chunk* const chunk = &g_array_index(from->chunks, Chunk, i);
    had_loudness |= chunk->body && id_is(chunk->id, "bext|") && riff_clear_loudness(chunk->body);
  }
  read_chunks(metadata, from, to);

  // Ogg and AU have nothing but tags, and the chunks of a big-endian WAV file do not suit others.
  GArray* const chunks = chunks_new();
  const bool has_any = has_unwritten(metadata) || metadata->cues->len || metadata->left_out->len;
  const bool is_alike = from->kind == to->kind && to->kind != CONTAINER_OGG &&
                        to->kind != CONTAINER_AU && to->kind != CONTAINER_OTHER &&
                        !(to->kind == CONTAINER_WAV && from->is_big_endian);
  if (is_alike && has_any && !metadata->has_stale) {
    copy_chunks(metadata, from, to, chunks);
  } else {
    if (has_loops_for_wav(from, to)) {
      loops_aiff_to_wav(metadata, chunks_find(from->chunks, "INST", true), chunks);
    }
    fit_cues(metadata, from, to->kind);
    write_chunks(metadata, to, chunks);
    name_unwritten(metadata, to->kind);
  }

  if (had_loudness) {
    metadata_leave_out(metadata, "the loudness figures (they measure the input)");
  }
  return chunks;
}
