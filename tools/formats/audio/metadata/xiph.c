// SPDX-License-Identifier: ISC

#include "formats/audio/metadata/xiph.h"

#include <inttypes.h>
#include <string.h>

#define MASK_KEY "WAVEFORMATEXTENSIBLE_CHANNEL_MASK"
#define PICTURE_KEY "METADATA_BLOCK_PICTURE"

enum {
  MAX_FLAC_BLOCK = 0xFFFFFF,
};

/// Returns the number of comments, having taken it and the encoder's name before it.
static uint64_t
take_count(Bytes* comments)
{
  comments->is_big_endian = false;
  bytes_take(comments, bytes_number(comments, 4));
  const uint64_t count = bytes_number(comments, 4);
  return MIN(count, comments->size / 4);
}

/// Returns the next comment's key in capitals, to be freed. Its value is in the same memory.
static char*
take_comment(Bytes* comments, const char** value)
{
  char* const key = bytes_text(bytes_take(comments, bytes_number(comments, 4)));
  char* c = key;
  for (; *c && *c != '='; ++c) {
    *c = g_ascii_toupper(*c);
  }
  *value = *c ? c + 1 : c;
  *c = '\0';
  return key;
}

void
xiph_find_mask(Bytes comments, uint32_t* mask)
{
  for (uint64_t n = take_count(&comments); n; --n) {
    const char* value = NULL;
    g_autofree char* key = take_comment(&comments, &value);
    *mask = strcmp(key, MASK_KEY) ? *mask : (uint32_t)g_ascii_strtoull(value, NULL, 16);
  }
}

void
xiph_read_picture(Metadata* metadata, Bytes block)
{
  block.is_big_endian = true;
  Picture picture = {.type = (unsigned)bytes_number(&block, 4)};
  picture.mime_type = bytes_text(bytes_take(&block, bytes_number(&block, 4)));
  picture.description = bytes_text(bytes_take(&block, bytes_number(&block, 4)));
  bytes_take(&block, 16); // Its size and colours, which the image has too
  picture.data = bytes_copy(bytes_take(&block, bytes_number(&block, 4)));
  g_array_append_val(metadata->pictures, picture);
}

/// Reads "CHAPTER001=00:01:30.500", or the "CHAPTER001NAME" after it. Returns whether it is either.
static bool
read_chapter(Metadata* metadata, const char* key, const char* value)
{
  if (!g_str_has_prefix(key, "CHAPTER") || !g_ascii_isdigit(key[strlen("CHAPTER")])) {
    return false;
  }

  char* rest = NULL;
  g_ascii_strtoull(key + strlen("CHAPTER"), &rest, 10);
  if (!strcmp(rest, "NAME") && metadata->cues->len) {
    CuePoint* const cue = &g_array_index(metadata->cues, CuePoint, metadata->cues->len - 1);
    const bool is_free = !cue->label;
    cue->label = is_free ? g_strdup(value) : cue->label;
    return is_free;
  }
  if (*rest || !g_regex_match_simple("^[0-9]{1,3}:[0-9]{2}:[0-9]{2}(\\.[0-9]+)?$", value, 0, 0)) {
    return false;
  }

  const double hours = g_ascii_strtod(value, &rest);
  const double minutes = g_ascii_strtod(rest + 1, &rest);
  const double seconds = (hours * 60.0 + minutes) * 60.0 + g_ascii_strtod(rest + 1, NULL);
  metadata_add_cue(metadata, (uint64_t)(seconds * (double)metadata->rate + 0.5), NULL);
  return true;
}

void
xiph_read_comments(Metadata* metadata, Bytes comments)
{
  for (uint64_t n = take_count(&comments); n; --n) {
    const char* value = NULL;
    g_autofree char* key = take_comment(&comments, &value);
    if (!strcmp(key, PICTURE_KEY)) {
      gsize size = 0;
      guchar* const block = g_base64_decode(value, &size);
      xiph_read_picture(metadata, (Bytes){block, size, true});
      g_free(block);
    } else if (strcmp(key, MASK_KEY) != 0 && !read_chapter(metadata, key, value)) {
      metadata_add_tag(metadata, NAMING_XIPH, key, g_strdup(value));
    }
  }
}

void
xiph_read_cue_sheet(Metadata* metadata, Bytes block)
{
  block.is_big_endian = true;
  bytes_take(&block, 395);

  // The last track is the lead-out, which only marks the end.
  for (uint64_t n = bytes_number(&block, 1); n > 1; --n) {
    const uint64_t start = bytes_number(&block, 8);
    const unsigned number = (unsigned)bytes_number(&block, 1);
    bytes_take(&block, 26);

    // Index 1 is where a track starts, and index 0 the pause before it.
    uint64_t offset = 0;
    for (uint64_t n_indices = bytes_number(&block, 1); n_indices; --n_indices) {
      const uint64_t index_offset = bytes_number(&block, 8);
      offset = bytes_number(&block, 4) >> 24U == 1 ? index_offset : offset;
    }
    metadata_add_cue(metadata, start + offset, g_strdup_printf("Track %u", number));
  }
  metadata_leave_out(metadata, "the cue sheet (its tracks become cue points)");
}

static GString*
make_picture(const Picture* picture)
{
  GString* const block = g_string_new(NULL);
  put_big(block, picture->type, 4);
  put_big(block, strlen(picture->mime_type), 4);
  g_string_append(block, picture->mime_type);
  put_big(block, strlen(picture->description), 4);
  g_string_append(block, picture->description);
  put_big(block, 0, 8);
  put_big(block, 0, 8);
  put_big(block, picture->data->len, 4);
  put_bytes(block, picture->data);
  return block;
}

static void
add_chapters(Metadata* metadata, GPtrArray* comments)
{
  for (guint i = 0; i < metadata->cues->len; ++i) {
    const CuePoint* const cue = &g_array_index(metadata->cues, CuePoint, i);
    const uint64_t ms = metadata_to_ms(metadata, cue->frame);
    g_ptr_array_add(
      comments, g_strdup_printf("CHAPTER%03u=%02" PRIu64 ":%02" PRIu64 ":%02" PRIu64 ".%03" PRIu64,
                                i, ms / 3600000, ms / 60000 % 60, ms / 1000 % 60, ms % 1000));
    if (cue->label) {
      g_ptr_array_add(comments, g_strdup_printf("CHAPTER%03uNAME=%s", i, cue->label));
    }
  }
}

static void
add_pictures(Metadata* metadata, GPtrArray* comments, GArray* flac_blocks)
{
  for (guint i = 0; i < metadata->pictures->len; ++i) {
    g_autoptr(GString) block = make_picture(&g_array_index(metadata->pictures, Picture, i));
    if (!flac_blocks) {
      g_autofree char* text = g_base64_encode((const guchar*)block->str, block->len);
      g_ptr_array_add(comments, g_strconcat(PICTURE_KEY "=", text, NULL));
    } else if (block->len <= MAX_FLAC_BLOCK) {
      chunks_add(flac_blocks, "PICTURE", g_steal_pointer(&block));
    } else {
      metadata_leave_out(metadata, "a picture over 16 MiB");
    }
  }
}

void
xiph_write(Metadata* metadata, GArray* chunks, bool is_flac, const uint32_t* mask)
{
  GString* const body = chunks_add(chunks, ID_COMMENTS, g_string_new(NULL));
  g_autoptr(GPtrArray) comments = g_ptr_array_new_with_free_func(g_free);
  if (mask) {
    g_ptr_array_add(comments, g_strdup_printf(MASK_KEY "=0x%04" PRIX32, *mask));
  }
  for (guint i = 0; i < metadata->tags->len; ++i) {
    Tag* const tag = &g_array_index(metadata->tags, Tag, i);
    tag->is_written = g_regex_match_simple("^[ -<>-}]+$", tag->key, G_REGEX_DOLLAR_ENDONLY, 0);
    for (guint v = 0; tag->is_written && v < tag->values->len; ++v) {
      g_ptr_array_add(comments, g_strconcat(tag->key, "=", tag->values->pdata[v], NULL));
    }
  }
  add_chapters(metadata, comments);
  add_pictures(metadata, comments, is_flac ? chunks : NULL);

  put_little(body, strlen("dezip"), 4);
  const size_t count_at = g_string_append(body, "dezip")->len;
  put_little(body, 0, 4);
  for (guint i = 0, count = 0; i < comments->len; ++i) {
    const char* const comment = comments->pdata[i];
    if (is_flac && body->len + 4 + strlen(comment) > MAX_FLAC_BLOCK) {
      metadata_leave_out(metadata, "tags past 16 MiB");
      continue;
    }
    put_little(body, strlen(comment), 4);
    g_string_append(body, comment);
    set_number(body, count_at, ++count, 4, false);
  }
}
