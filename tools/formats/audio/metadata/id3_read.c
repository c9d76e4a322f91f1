// SPDX-License-Identifier: ISC

#include "formats/audio/metadata/id3.h"

#include <string.h>

enum {
  ENCODING_UTF16 = 1, ///< With a byte order mark
  ENCODING_UTF16BE = 2,
};

typedef struct {
  char id[5];
  Bytes body;
  GString* storage; ///< What `body` points into
  bool is_opaque;   ///< Compressed or encrypted
} Id3Frame;

/// Seven bits to a byte, so that no size looks like the start of an MPEG frame.
static uint64_t
take_syncsafe(Bytes* bytes)
{
  uint64_t number = 0;
  for (int i = 0; i < 4; ++i) {
    number = number << 7U | (bytes_number(bytes, 1) & 0x7FU);
  }
  return number;
}

/// Undoes unsynchronisation: a zero after each 0xFF, so that no text looks like an MPEG frame.
static GString*
copy_synchronised(Bytes bytes, bool is_unsynchronised)
{
  GString* const copy = g_string_sized_new(bytes.size);
  for (size_t i = 0; i < bytes.size; ++i) {
    if (!is_unsynchronised || bytes.data[i] || !i || bytes.data[i - 1] != 0xFF) {
      g_string_append_c(copy, (char)bytes.data[i]);
    }
  }
  return copy;
}

static char*
take_text(Bytes* bytes, uint64_t encoding)
{
  if (encoding != ENCODING_UTF16 && encoding != ENCODING_UTF16BE) {
    return bytes_text(bytes_string(bytes, 1));
  }

  const Bytes string = bytes_string(bytes, 2);
  char* const text =
    g_convert((const char*)string.data, (gssize)string.size, "UTF-8",
              encoding == ENCODING_UTF16 ? "UTF-16" : "UTF-16BE", NULL, NULL, NULL);
  return text ? text : g_strdup("\uFFFD");
}

/// Takes the next frame, whose storage is to be freed. The versions differ in their flags.
static bool
take_frame(Bytes* frames, uint64_t version, Id3Frame* frame)
{
  const size_t width = version == 2 ? 3 : 4;
  if (frames->size < 2 * width || !*frames->data) {
    return false;
  }

  *frame = (Id3Frame){.id = ""};
  memcpy(frame->id, bytes_take(frames, width).data, width);
  g_strcanon(frame->id, G_CSET_A_2_Z G_CSET_DIGITS, '?');
  const uint64_t size = version == 4 ? take_syncsafe(frames) : bytes_number(frames, width);
  const uint64_t flags = bytes_number(frames, version == 2 ? 0 : 2);
  frame->is_opaque = flags & (version == 4 ? 0x0CU : 0xC0U);
  frame->storage = copy_synchronised(bytes_take(frames, size), version == 4 && flags & 2U);
  frame->body = bytes_of(frame->storage, true);

  const bool has_group = flags & (version == 4 ? 0x40U : 0x20U);
  const bool has_length = version == 4 && flags & 1U;
  bytes_take(&frame->body, (has_group ? 1U : 0U) + (has_length ? 4U : 0U));
  return true;
}

/// TXXX, a comment and lyrics have a name before their text, and the last two a language before it.
static void
read_text(Metadata* metadata, const char* id, Bytes body)
{
  const uint64_t encoding = bytes_number(&body, 1);
  const bool is_custom = !strcmp(id, "TXXX") || !strcmp(id, "TXX");
  bytes_take(&body, *id == 'T' ? 0 : 3);
  g_autofree char* name = is_custom || *id != 'T' ? take_text(&body, encoding) : g_strdup("");
  const bool is_named = *name && *id != 'U';
  while (body.size) {
    metadata_add_tag(metadata,
                     is_named ? NAMING_XIPH
                     : id[3]  ? NAMING_ID3
                              : NAMING_ID3_OLD,
                     is_named ? name : id, take_text(&body, encoding));
  }
}

static void
read_picture(Metadata* metadata, Bytes body, uint64_t version)
{
  const uint64_t encoding = bytes_number(&body, 1);
  Picture picture = {0};
  picture.mime_type =
    version > 2
      ? take_text(&body, 0)
      : g_strdup(bytes_start_with(bytes_take(&body, 3), "PNG") ? "image/png" : "image/jpeg");
  picture.type = (unsigned)bytes_number(&body, 1);
  picture.description = take_text(&body, encoding);
  picture.data = bytes_copy(body);
  g_array_append_val(metadata->pictures, picture);
}

static void
read_chapter(Metadata* metadata, Bytes body, uint64_t version)
{
  bytes_string(&body, 1);
  const uint64_t start = metadata_from_ms(metadata, bytes_number(&body, 4));
  const uint64_t end = metadata_from_ms(metadata, bytes_number(&body, 4));
  CuePoint* const cue = metadata_add_cue(metadata, start, NULL);
  cue->length = end - MIN(start, end);

  bytes_take(&body, 8);
  for (Id3Frame frame; take_frame(&body, version, &frame); g_string_free(frame.storage, TRUE)) {
    if (!strcmp(frame.id, "TIT2") && !cue->label && !frame.is_opaque) {
      cue->label = take_text(&frame.body, bytes_number(&frame.body, 1));
    } else {
      metadata_leave_out(metadata, "the chapters' %s frames", frame.id);
    }
  }
}

static void
read_frame(Metadata* metadata, const Id3Frame* frame, uint64_t version)
{
  const char* const id = frame->is_opaque ? "" : frame->id;
  if (*id == 'T' || id_is(id, "COMM|COM|USLT|ULT|")) {
    read_text(metadata, id, frame->body);
  } else if (id_is(id, "APIC|PIC|")) {
    read_picture(metadata, frame->body, version);
  } else if (id_is(id, "CHAP|")) {
    read_chapter(metadata, frame->body, version);
  } else if (!id_is(id, "CTOC|")) {
    metadata->has_stale = metadata->has_stale || id_is(id, "RVA2|RVAD|RGAD|");
    metadata_leave_out(metadata, "the ID3 frame %s", frame->id);
  }
}

void
id3_read(Metadata* metadata, Bytes tag)
{
  tag.is_big_endian = true;
  const bool is_id3 = bytes_start_with(bytes_take(&tag, 3), "ID3");
  const uint64_t version = bytes_number(&tag, 2) >> 8U;
  const uint64_t flags = bytes_number(&tag, 1);
  if (!is_id3 || version < 2 || version > 4) {
    metadata_leave_out(metadata, "an ID3 tag of an unknown version");
    return;
  }

  g_autoptr(GString) storage =
    copy_synchronised(bytes_take(&tag, take_syncsafe(&tag)), version < 4 && flags & 0x80U);
  Bytes frames = bytes_of(storage, true);
  if (flags & 0x40U) { // An extended header, which in version 4 counts its own size
    bytes_take(&frames, version == 4 ? take_syncsafe(&frames) - 4 : bytes_number(&frames, 4));
  }
  for (Id3Frame frame; take_frame(&frames, version, &frame); g_string_free(frame.storage, TRUE)) {
    read_frame(metadata, &frame, version);
  }
}

void
id3v1_read(Metadata* metadata, Bytes tag)
{
  static const char* const keys[] = {"TITLE", "ARTIST", "ALBUM", "DATE", "COMMENT"};

  const bool has_track = tag.size == 128 && !tag.data[125] && tag.data[126];
  if (has_track && !metadata_find_tag(metadata, "TRACKNUMBER")) {
    metadata_add_tag(metadata, NAMING_XIPH, "TRACKNUMBER", g_strdup_printf("%d", tag.data[126]));
  }

  bytes_take(&tag, 3);
  for (size_t i = 0; i < G_N_ELEMENTS(keys); ++i) {
    const Bytes field = bytes_take(&tag, strcmp(keys[i], "DATE") ? 30 : 4);
    if (!metadata_find_tag(metadata, keys[i])) {
      metadata_add_tag(metadata, NAMING_XIPH, keys[i], g_strchomp(bytes_text(field)));
    }
  }
  if (bytes_number(&tag, 1) != 0xFF && !metadata_find_tag(metadata, "GENRE")) {
    metadata_leave_out(metadata, "the ID3v1 genre");
  }
}
