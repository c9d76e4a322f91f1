// SPDX-License-Identifier: ISC

#include "formats/audio/metadata/apple.h"

#include <string.h>

enum {
  MAX_AIFF_LABEL = 255,
  CAF_MARKER_SIZE = 28,
  CAF_STRING_ENTRY_SIZE = 12,
};

typedef union {
  double value;
  uint64_t bits;
} Float64;

void
aiff_read_markers(Metadata* metadata, Bytes chunk)
{
  for (uint64_t n = bytes_number(&chunk, 2); n && chunk.size; --n) {
    const uint64_t id = bytes_number(&chunk, 2);
    const uint64_t frame = bytes_number(&chunk, 4);
    const uint64_t length = bytes_number(&chunk, 1);
    const Bytes label = bytes_take(&chunk, length);
    metadata_add_cue(metadata, frame, length ? bytes_text(label) : NULL)->id = id;
    bytes_take(&chunk, (length + 1) % 2);
  }
}

void
aiff_read_comments(Metadata* metadata, Bytes chunk)
{
  for (uint64_t n = bytes_number(&chunk, 2); n && chunk.size; --n) {
    bytes_take(&chunk, 6); // A date, and the marker that it is about
    const uint64_t length = bytes_number(&chunk, 2);
    metadata_add_tag(metadata, NAMING_XIPH, "COMMENT", bytes_text(bytes_take(&chunk, length)));
    bytes_take(&chunk, length % 2);
  }
}

void
aiff_write_tags(Metadata* metadata, GArray* chunks)
{
  for (guint i = 0; i < metadata->tags->len; ++i) {
    Tag* const tag = &g_array_index(metadata->tags, Tag, i);
    if (tag_name(tag, NAMING_AIFF)) {
      g_autofree char* text = tag_text(tag);
      chunks_add(chunks, tag_name(tag, NAMING_AIFF), g_string_new(text));
    }
  }
}

void
aiff_write_markers(Metadata* metadata, GArray* chunks)
{
  GString* const body = chunks_add(chunks, "MARK", g_string_new(NULL));
  put_big(body, metadata->cues->len, 2);
  for (guint i = 0; i < metadata->cues->len; ++i) {
    const CuePoint* const cue = &g_array_index(metadata->cues, CuePoint, i);
    const char* const label = cue->label ? cue->label : "";
    const char* end = NULL;
    g_utf8_validate_len(label, MIN(strlen(label), MAX_AIFF_LABEL), &end);
    if (*end) {
      metadata_leave_out(metadata, "the ends of labels over %d bytes", MAX_AIFF_LABEL);
    }

    put_big(body, i + 1, 2);
    put_big(body, cue->frame, 4);
    put_big(body, (uint64_t)(end - label), 1);
    g_string_append_len(body, label, end - label);
    put_big(body, 0, body->len % 2);
  }
}

void
caf_read_tags(Metadata* metadata, Bytes chunk)
{
  for (uint64_t n = bytes_number(&chunk, 4); n && chunk.size; --n) {
    g_autofree char* name = bytes_text(bytes_string(&chunk, 1));
    metadata_add_tag(metadata, NAMING_CAF, name, bytes_text(bytes_string(&chunk, 1)));
  }
}

/// The chunk has a count, a number and an offset for each string, and then the strings.
static char*
find_string(Bytes strings, uint64_t number)
{
  Bytes entries = bytes_take(&strings, bytes_number(&strings, 4) * CAF_STRING_ENTRY_SIZE);
  while (entries.size) {
    const bool is_found = bytes_number(&entries, 4) == number;
    const uint64_t offset = bytes_number(&entries, 8);
    if (is_found) {
      bytes_take(&strings, offset);
      return strings.size && *strings.data ? bytes_text(strings) : NULL;
    }
  }
  return NULL;
}

void
caf_read_markers(Metadata* metadata, Bytes chunk, Bytes strings)
{
  bytes_take(&chunk, 4);
  for (uint64_t n = bytes_number(&chunk, 4); n && chunk.size >= CAF_MARKER_SIZE; --n) {
    bytes_take(&chunk, 4);
    const double frame = (Float64){.bits = bytes_number(&chunk, 8)}.value;
    metadata_add_cue(metadata, frame > 0.0 && frame < 1e18 ? (uint64_t)(frame + 0.5) : 0,
                     find_string(strings, bytes_number(&chunk, 4)));
    bytes_take(&chunk, 12);
  }
}

void
caf_write_tags(Metadata* metadata, GArray* chunks)
{
  GString* const body = chunks_add(chunks, "info", g_string_new(NULL));
  put_big(body, metadata->tags->len, 4);
  for (guint i = 0; i < metadata->tags->len; ++i) {
    Tag* const tag = &g_array_index(metadata->tags, Tag, i);
    g_autofree char* text = tag_text(tag);
    put_string(body, tag_name(tag, NAMING_CAF) ? tag_name(tag, NAMING_CAF) : tag->key);
    put_string(body, text);
    tag->is_written = true;
  }
}

void
caf_write_markers(Metadata* metadata, GArray* chunks)
{
  GString* const markers = chunks_add(chunks, "mark", g_string_new(NULL));
  GString* const strings = chunks_add(chunks, "strg", g_string_new(NULL));
  g_autoptr(GString) labels = g_string_new(NULL);
  put_big(markers, 0, 4);
  put_big(markers, metadata->cues->len, 4);
  put_big(strings, metadata->cues->len, 4);
  for (guint i = 0; i < metadata->cues->len; ++i) {
    const CuePoint* const cue = &g_array_index(metadata->cues, CuePoint, i);
    put_big(markers, 0, 4);
    put_big(markers, (Float64){.value = (double)cue->frame}.bits, 8);
    put_big(markers, i + 1, 4);
    put_big(markers, UINT64_MAX, 8); // No SMPTE time
    put_big(markers, 0, 4);          // For all channels

    put_big(strings, i + 1, 4);
    put_big(strings, labels->len, 8);
    put_string(labels, cue->label ? cue->label : "");
  }
  put_bytes(strings, labels);
}
