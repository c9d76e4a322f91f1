// SPDX-License-Identifier: ISC

#include "formats/audio/metadata/id3.h"

#include <string.h>

#define UTF8 "\3" ///< The byte before text that gives its encoding

enum {
  MAX_LISTED_CHAPTERS = 255,
};

static void
put_syncsafe(GString* out, size_t number)
{
  for (unsigned i = 4; i--;) {
    put_big(out, number >> (7 * i) & 0x7FU, 1);
  }
}

/// Frees `body`.
static void
put_frame(GString* out, const char* id, GString* body)
{
  put_syncsafe(g_string_append(out, id), body->len);
  put_big(out, 0, 2);
  put_bytes(out, body);
  g_string_free(body, TRUE);
}

static void
put_tag(GString* out, Tag* tag)
{
  const char* const id = tag_name(tag, NAMING_ID3);
  GString* const body = g_string_new(UTF8);
  if (!id || *id != 'T') {
    put_string(body, id ? "XXX" : tag->key); // An unknown language, and no description
  }

  g_autofree char* text = tag_text(tag);
  put_frame(out, id ? id : "TXXX", g_string_append(body, text));
  tag->is_written = true;
}

static void
put_picture(GString* out, const Picture* picture)
{
  GString* const body = g_string_new(UTF8);
  put_string(body, picture->mime_type);
  put_big(body, picture->type, 1);
  put_string(body, picture->description);
  put_bytes(body, picture->data);
  put_frame(out, "APIC", body);
}

static void
put_chapters(GString* out, Metadata* metadata)
{
  GString* const contents = g_string_new(NULL);
  put_string(contents, "toc");
  put_big(contents, 3, 1); // It is the top level, and in order
  put_big(contents, MIN(metadata->cues->len, MAX_LISTED_CHAPTERS), 1);

  for (guint i = 0; i < metadata->cues->len; ++i) {
    const CuePoint* const cue = &g_array_index(metadata->cues, CuePoint, i);
    GString* const body = g_string_new(NULL);
    g_string_printf(body, "ch%u", i);
    if (i < MAX_LISTED_CHAPTERS) {
      put_string(contents, body->str);
    }

    put_big(body, 0, 1);
    put_big(body, metadata_to_ms(metadata, cue->frame), 4);
    put_big(body, metadata_to_ms(metadata, metadata_cue_end(metadata, i)), 4);
    put_big(body, UINT64_MAX, 8); // No offsets in bytes
    if (cue->label) {
      put_frame(body, "TIT2", g_string_append(g_string_new(UTF8), cue->label));
    }
    put_frame(out, "CHAP", body);
  }
  put_frame(out, "CTOC", contents);
}

GString*
id3_make(Metadata* metadata, bool has_chapters)
{
  g_autoptr(GString) frames = g_string_new(NULL);
  for (guint i = 0; i < metadata->tags->len; ++i) {
    put_tag(frames, &g_array_index(metadata->tags, Tag, i));
  }
  for (guint i = 0; i < metadata->pictures->len; ++i) {
    put_picture(frames, &g_array_index(metadata->pictures, Picture, i));
  }
  if (has_chapters && metadata->cues->len) {
    put_chapters(frames, metadata);
  }

  GString* const tag = g_string_new("ID3\4");
  put_big(tag, 0, 2);
  put_syncsafe(tag, frames->len);
  put_bytes(tag, frames);
  return tag;
}
