// SPDX-License-Identifier: ISC

#include "formats/audio/metadata/riff.h"

#include <inttypes.h>
#include <string.h>

enum {
  TIME_REFERENCE_AT = 338,
  VERSION_AT = 346,
  UMID_SIZE = 64,
  LOUDNESS_AT = 412,
  N_LOUDNESS_FIGURES = 5,
  NOT_MEASURED = 0x7FFF,
  HISTORY_AT = 602,
  CUE_SIZE = 24,
};

/// The text at the start of a broadcast chunk. Other formats keep it in tags with these keys.
static const struct {
  const char* key;
  size_t size;
} broadcast_texts[] = {{"BWF_DESCRIPTION", 256},
                       {"ORIGINATOR", 32},
                       {"ORIGINATOR_REFERENCE", 32},
                       {"ORIGINATION_DATE", 10},
                       {"ORIGINATION_TIME", 8}};

/// Takes one of the chunks inside a LIST.
static bool
next_item(Bytes* list, Bytes* id, Bytes* body)
{
  if (list->size && !*list->data) {
    bytes_take(list, 1); // Padding, which some writers leave out
  }
  *id = bytes_take(list, 4);
  *body = bytes_take(list, bytes_number(list, 4));
  return id->size == 4;
}

/// Appends an item that is `prefix`, which it frees, and then `text`.
static void
put_item(GString* list, const char* id, GString* prefix, const char* text)
{
  if (text) {
    put_string(prefix, text);
  }
  g_string_append(list, id);
  put_little(list, prefix->len, 4);
  put_bytes(list, prefix);
  put_little(list, 0, prefix->len % 2);
  g_string_free(prefix, TRUE);
}

static void
add_list(GArray* chunks, GString* list)
{
  if (list->len > 4) {
    chunks_add(chunks, "LIST", list);
  } else {
    g_string_free(list, TRUE);
  }
}

bool
riff_read_list(Metadata* metadata, Bytes list)
{
  const Bytes type = bytes_take(&list, 4);
  for (Bytes id, body; bytes_start_with(type, "INFO") && next_item(&list, &id, &body);) {
    g_autofree char* name = bytes_text(id);

    // Here ISRC is the source of the material, and not the recording code that it is elsewhere.
    metadata_add_tag(metadata, NAMING_INFO, strcmp(name, "ISRC") ? name : "SOURCE",
                     bytes_text(body));
  }
  return bytes_start_with(type, "INFO") || bytes_start_with(type, "adtl");
}

void
riff_write_tags(Metadata* metadata, GArray* chunks)
{
  GString* const list = g_string_new("INFO");
  for (guint i = 0; i < metadata->tags->len; ++i) {
    Tag* const tag = &g_array_index(metadata->tags, Tag, i);
    if (tag_name(tag, NAMING_INFO)) {
      g_autofree char* text = tag_text(tag);
      put_item(list, tag_name(tag, NAMING_INFO), g_string_new(NULL), text);
      tag->is_written = true;
    }
  }
  add_list(chunks, list);
}

bool
riff_clear_loudness(GString* chunk)
{
  bool had_any = false;
  Bytes figures = bytes_of(chunk, false);
  bytes_take(&figures, LOUDNESS_AT);
  for (size_t i = 0;
       chunk->len >= HISTORY_AT && chunk->str[VERSION_AT] >= 2 && i < N_LOUDNESS_FIGURES; ++i) {
    const uint64_t figure = bytes_number(&figures, 2);
    if (figure && figure != NOT_MEASURED) {
      had_any = true;
      set_number(chunk, LOUDNESS_AT + 2 * i, NOT_MEASURED, 2, false);
    }
  }
  return had_any;
}

void
riff_read_broadcast(Metadata* metadata, Bytes chunk)
{
  for (size_t i = 0; i < G_N_ELEMENTS(broadcast_texts); ++i) {
    metadata_add_tag(metadata, NAMING_XIPH, broadcast_texts[i].key,
                     bytes_text(bytes_take(&chunk, broadcast_texts[i].size)));
  }
  metadata_add_tag(metadata, NAMING_XIPH, "TIME_REFERENCE",
                   g_strdup_printf("%" PRIu64, bytes_number(&chunk, 8)));

  bytes_take(&chunk, 2);
  GString* const umid = g_string_new("0x");
  bool has_umid = false;
  for (size_t i = 0; i < UMID_SIZE; ++i) {
    const unsigned byte = (unsigned)bytes_number(&chunk, 1);
    has_umid = has_umid || byte;
    g_string_append_printf(umid, "%02X", byte);
  }
  metadata_add_tag(metadata, NAMING_XIPH, "UMID",
                   g_string_free(g_string_truncate(umid, has_umid ? umid->len : 0), FALSE));

  bytes_take(&chunk, HISTORY_AT - LOUDNESS_AT);
  metadata_add_tag(metadata, NAMING_XIPH, "CODING_HISTORY", bytes_text(chunk));
}

/// Returns a tag's one value, and marks it as written, if it has no more than `limit` bytes.
static const char*
take_value(const Metadata* metadata, const char* key, size_t limit)
{
  Tag* const tag = metadata_find_tag(metadata, key);
  if (!tag || tag->values->len > 1 || strlen(tag->values->pdata[0]) > limit) {
    return "";
  }
  tag->is_written = true;
  return tag->values->pdata[0];
}

void
riff_write_broadcast(Metadata* metadata, GArray* chunks)
{
  Tag* const time = metadata_find_tag(metadata, "TIME_REFERENCE");
  guint64 frame = 0;
  if (!time ||
      !g_ascii_string_to_unsigned(time->values->pdata[0], 10, 0, G_MAXUINT64, &frame, NULL)) {
    return;
  }
  time->is_written = true;

  GString* const body = chunks_add(chunks, "bext", g_string_new(NULL));
  memset(g_string_set_size(body, HISTORY_AT)->str, 0, HISTORY_AT);
  for (size_t i = 0, offset = 0; i < G_N_ELEMENTS(broadcast_texts);
       offset += broadcast_texts[i++].size) {
    g_string_overwrite(body, offset,
                       take_value(metadata, broadcast_texts[i].key, broadcast_texts[i].size));
  }
  set_number(body, TIME_REFERENCE_AT, frame, 8, false);
  set_number(body, VERSION_AT, 1, 2, false);

  const char* const umid = take_value(metadata, "UMID", 2 + 2 * UMID_SIZE);
  for (size_t i = 2; i + 1 < strlen(umid); i += 2) {
    body->str[VERSION_AT + 1 + i / 2] =
      (char)(g_ascii_xdigit_value(umid[i]) * 16 + g_ascii_xdigit_value(umid[i + 1]));
  }
  g_string_append(body, take_value(metadata, "CODING_HISTORY", SIZE_MAX));
}

/// `indices` has, for the number of each cue point, 1 more than its index.
static void
read_labels(Metadata* metadata, Bytes list, GHashTable* indices)
{
  for (Bytes id, body; next_item(&list, &id, &body);) {
    const guint found =
      GPOINTER_TO_UINT(g_hash_table_lookup(indices, GUINT_TO_POINTER(bytes_number(&body, 4))));
    if (!found) {
      continue;
    }

    CuePoint* const cue = &g_array_index(metadata->cues, CuePoint, found - 1);
    if (bytes_start_with(id, "ltxt")) {
      cue->length = bytes_number(&body, 4);
      bytes_take(&body, 12);
    }
    char** const text = bytes_start_with(id, "labl") ? &cue->label : &cue->note;
    if (!*text && body.size && *body.data) {
      *text = bytes_text(body);
    }
  }
}

void
riff_read_cues(Metadata* metadata, Bytes chunk, const GArray* chunks)
{
  GHashTable* const indices = g_hash_table_new(NULL, NULL);
  for (uint64_t n = bytes_number(&chunk, 4); n && chunk.size >= CUE_SIZE; --n) {
    const guint number = (guint)bytes_number(&chunk, 4);
    bytes_take(&chunk, 16);
    metadata_add_cue(metadata, bytes_number(&chunk, 4), NULL);
    g_hash_table_insert(indices, GUINT_TO_POINTER(number), GUINT_TO_POINTER(metadata->cues->len));
  }

  for (guint i = 0; i < chunks->len; ++i) {
    const Chunk* const list = &g_array_index(chunks, Chunk, i);
    if (list->body && id_is(list->id, "LIST|list|")) {
      Bytes body = bytes_of(list->body, chunk.is_big_endian);
      if (bytes_start_with(bytes_take(&body, 4), "adtl")) {
        read_labels(metadata, body, indices);
      }
    }
  }
  g_hash_table_unref(indices);
}

static GString*
cue_number(guint index)
{
  GString* const number = g_string_new(NULL);
  put_little(number, index + 1, 4);
  return number;
}

void
riff_write_cues(Metadata* metadata, GArray* chunks)
{
  GString* const points = chunks_add(chunks, "cue ", g_string_new(NULL));
  GString* const list = g_string_new("adtl");
  put_little(points, metadata->cues->len, 4);
  for (guint i = 0; i < metadata->cues->len; ++i) {
    const CuePoint* const cue = &g_array_index(metadata->cues, CuePoint, i);
    put_little(points, i + 1, 4);
    put_little(points, cue->frame, 4);
    g_string_append(points, "data");
    put_little(points, 0, 8);
    put_little(points, cue->frame, 4);

    if (cue->label) {
      put_item(list, "labl", cue_number(i), cue->label);
    }
    if (cue->note) {
      put_item(list, "note", cue_number(i), cue->note);
    }
    if (cue->length) {
      GString* const region = cue_number(i);
      put_little(region, cue->length, 4);
      put_little(g_string_append(region, "rgn "), 0, 8);
      put_item(list, "ltxt", region, NULL);
    }
  }
  add_list(chunks, list);
}
