// SPDX-License-Identifier: ISC

#include "formats/audio/metadata/metadata.h"

#include <string.h>

enum {
  MAX_TAGS = 1000, ///< Also the most values of one tag, and the most names in a warning
};

/// A tag is written under the first row that has its key. The later ones are other programs' names.
static const char* const names[][N_NAMINGS] = {
  {"TITLE", "INAM", "TIT2", "TT2", "title", "NAME"},
  {"ARTIST", "IART", "TPE1", "TP1", "artist", "AUTH"},
  {"ALBUM", "IPRD", "TALB", "TAL", "album"},
  {"ALBUMARTIST", NULL, "TPE2", "TP2", "album_artist"},
  {"DATE", "ICRD", "TDRC", "TYE", "recorded date"},
  {"GENRE", "IGNR", "TCON", "TCO", "genre"},
  {"TRACKNUMBER", "ITRK", "TRCK", "TRK", "track number"},
  {"DISCNUMBER", NULL, "TPOS", "TPA", "disc"},
  {"COMMENT", "ICMT", "COMM", "COM", "comments", "ANNO"},
  {"COPYRIGHT", "ICOP", "TCOP", "TCR", "copyright", "(c) "},
  {"COMPOSER", NULL, "TCOM", "TCM", "composer"},
  {"LYRICIST", NULL, "TEXT", "TXT", "lyricist"},
  {"LYRICS", NULL, "USLT", "ULT"},
  {"CONDUCTOR", NULL, "TPE3", "TP3"},
  {"PUBLISHER", NULL, "TPUB", "TPB"},
  {"GROUPING", NULL, "TIT1", "TT1"},
  {"SUBTITLE", NULL, "TIT3", "TT3"},
  {"COMPILATION", NULL, "TCMP", "TCP"},
  {"ISRC", NULL, "TSRC", "TRC"},
  {"BPM", NULL, "TBPM", "TBP", "tempo"},
  {"INITIALKEY", NULL, "TKEY", "TKE", "key signature"},
  {"LANGUAGE", "ILNG", "TLAN", "TLA"},
  {"ENCODED_BY", "ITCH", "TENC", "TEN"},
  {"ENGINEER", "IENG"},
  {"SUBJECT", "ISBJ"},
  {"KEYWORDS", "IKEY"},
  {"ENCODER", "ISFT", "TSSE", "TSS", "encoding application"},
  {"LENGTH", NULL, "TLEN", "TLE", "approximate duration in seconds"},
  {"DATE", NULL, "TYER", NULL, "year"},
  {"TRACKNUMBER", "IPRT", NULL, NULL, "track"},
  {"TRACKNUMBER", NULL, NULL, NULL, "tracknumber"},
  {"COMMENT", NULL, NULL, NULL, "description"},
  {"ENCODER", NULL, NULL, NULL, "software"},
};

static void
clear_tag(void* data)
{
  const Tag* const tag = data;
  g_free(tag->key);
  g_ptr_array_unref(tag->values);
}

static void
clear_cue(void* data)
{
  const CuePoint* const cue = data;
  g_free(cue->label);
  g_free(cue->note);
}

static void
clear_picture(void* data)
{
  const Picture* const picture = data;
  g_free(picture->mime_type);
  g_free(picture->description);
  g_string_free(picture->data, TRUE);
}

static GArray*
array_new(size_t item_size, GDestroyNotify clear)
{
  GArray* const array = g_array_new(FALSE, FALSE, (guint)item_size);
  g_array_set_clear_func(array, clear);
  return array;
}

Metadata
metadata_new(uint64_t rate, uint64_t n_frames)
{
  return (Metadata){.rate = rate,
                    .n_frames = n_frames,
                    .tags = array_new(sizeof(Tag), clear_tag),
                    .cues = array_new(sizeof(CuePoint), clear_cue),
                    .pictures = array_new(sizeof(Picture), clear_picture),
                    .left_out = g_ptr_array_new_null_terminated(0, g_free, TRUE)};
}

void
metadata_clear(Metadata* metadata)
{
  g_array_unref(metadata->tags);
  g_array_unref(metadata->cues);
  g_array_unref(metadata->pictures);
  g_ptr_array_unref(metadata->left_out);
}

/// Free-form names, as in Vorbis comments and ID3's TXXX, are also looked up among CAF's plain
/// words.
static char*
find_key(Naming naming, const char* name)
{
  for (size_t i = 0; i < G_N_ELEMENTS(names); ++i) {
    const char* const known = names[i][naming == NAMING_XIPH ? NAMING_CAF : naming];
    if (known && !g_ascii_strcasecmp(name, known)) {
      return g_strdup(names[i][NAMING_XIPH]);
    }
  }
  return g_ascii_strup(name, -1);
}

static bool
measures_audio(const char* key)
{
  return g_regex_match_simple("^(REPLAYGAIN_|R128_|MP3GAIN_|ITUNNORM$|ITUNSMPB$)", key, 0, 0);
}

Tag*
metadata_find_tag(const Metadata* metadata, const char* key)
{
  for (guint i = 0; i < metadata->tags->len; ++i) {
    if (!strcmp(g_array_index(metadata->tags, Tag, i).key, key)) {
      return &g_array_index(metadata->tags, Tag, i);
    }
  }
  return NULL;
}

static void
add_value(Metadata* metadata, const char* key, const char* value)
{
  if (!metadata_find_tag(metadata, key) && metadata->tags->len < MAX_TAGS) {
    const Tag tag = {g_strdup(key), g_ptr_array_new_null_terminated(1, g_free, TRUE), false};
    g_array_append_val(metadata->tags, tag);
  }

  // A file often has the same tag twice, in two namings.
  const Tag* const tag = metadata_find_tag(metadata, key);
  if (!tag || tag->values->len == MAX_TAGS) {
    metadata_leave_out(metadata, "tags past the first %d", MAX_TAGS);
  } else if (!g_ptr_array_find_with_equal_func(tag->values, value, g_str_equal, NULL)) {
    g_ptr_array_add(tag->values, g_strdup(value));
  }
}

void
metadata_add_tag(Metadata* metadata, Naming naming, const char* name, char* value)
{
  g_autofree char* key = find_key(naming, name);
  if (measures_audio(key)) {
    metadata->has_stale = true;
    metadata_leave_out(metadata, "%s (it measures the input)", key);
  } else if (*value && strcmp(key, "ENCODER") != 0 && strcmp(key, "LENGTH") != 0) {
    add_value(metadata, key, value);
  }
  g_free(value);
}

const char*
tag_name(const Tag* tag, Naming naming)
{
  for (size_t i = 0; i < G_N_ELEMENTS(names); ++i) {
    if (!strcmp(names[i][NAMING_XIPH], tag->key)) {
      return names[i][naming];
    }
  }
  return NULL;
}

char*
tag_text(const Tag* tag)
{
  return g_strjoinv("; ", (char**)tag->values->pdata);
}

CuePoint*
metadata_add_cue(Metadata* metadata, uint64_t frame, char* label)
{
  // No audio is this long, and the limit keeps sums of frames from overflowing.
  CuePoint cue = {.frame = MIN(frame, (uint64_t)1 << 48U)};
  cue.label = label;
  g_array_append_val(metadata->cues, cue);
  return &g_array_index(metadata->cues, CuePoint, metadata->cues->len - 1);
}

uint64_t
metadata_cue_end(const Metadata* metadata, guint index)
{
  const CuePoint* const cue = &g_array_index(metadata->cues, CuePoint, index);
  return cue->length                       ? cue->frame + cue->length
         : index + 1 < metadata->cues->len ? cue[1].frame
                                           : MAX(cue->frame, metadata->n_frames);
}

uint64_t
metadata_from_ms(const Metadata* metadata, uint64_t ms)
{
  return (ms * metadata->rate + 500) / 1000;
}

uint64_t
metadata_to_ms(Metadata* metadata, uint64_t frame)
{
  const uint64_t ms = (frame * 1000 + metadata->rate / 2) / metadata->rate;
  if (metadata_from_ms(metadata, ms) != frame && frame != metadata->n_frames) {
    metadata_leave_out(metadata, "the cue points' fractions of a millisecond");
  }
  return ms;
}

void
metadata_leave_out(Metadata* metadata, const char* format, ...)
{
  va_list args;
  va_start(args, format);
  char* const name = g_strdup_vprintf(format, args);
  va_end(args);

  GPtrArray* const list = metadata->left_out;
  if (list->len < MAX_TAGS && !g_ptr_array_find_with_equal_func(list, name, g_str_equal, NULL)) {
    g_ptr_array_add(list, name);
  } else {
    g_free(name);
  }
}
