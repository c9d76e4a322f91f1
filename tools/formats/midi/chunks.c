// SPDX-License-Identifier: ISC

#include "formats/midi/chunks.h"

#include "formats/midi/track.h"

#include <string.h>

enum {
  CHUNK_HEADER_SIZE = 8,
  FILE_HEADER_SIZE = CHUNK_HEADER_SIZE + 6,
  FORMAT_OFFSET = 8, ///< In the header, as are the next two
  N_TRACKS_OFFSET = 10,
  DIVISION_OFFSET = 12,
  MAX_PREFIX = 256, ///< Bytes before the header, such as the 128 of MacBinary
  MAX_TRACKS = 1024,
};

static uint32_t
big_endian(const uint8_t* bytes, int size)
{
  uint32_t value = 0;
  for (int i = 0; i < size; ++i) {
    value = value << 8U | bytes[i];
  }
  return value;
}

static bool
has_tag(const Parser* parser, uint32_t at, const char* tag)
{
  return parser->size - at >= 4 && !memcmp(parser->file + at, tag, 4);
}

/// Returns the offset of the next `tag` from `at` on, or the size of the file.
static uint32_t
find_tag(const Parser* parser, uint32_t at, const char* tag)
{
  while (at < parser->size && !has_tag(parser, at, tag)) {
    ++at;
  }
  return at;
}

/// Whether all bytes from `at` to `end` are 0, or the 1A with which CP/M and XMODEM filled blocks.
static bool
is_padding(const Parser* parser, uint32_t at, uint32_t end)
{
  while (at < end && (parser->file[at] == 0 || parser->file[at] == 0x1A)) {
    ++at;
  }
  return at == end;
}

/// Returns the size of the chunk at `at` with its header, if it has a name and fits; otherwise 0.
static uint32_t
chunk_size(const Parser* parser, uint32_t at)
{
  if (parser->size - at < CHUNK_HEADER_SIZE) {
    return 0;
  }
  for (uint32_t i = 0; i < 4; ++i) {
    if (!g_ascii_isprint(parser->file[at + i])) {
      return 0;
    }
  }
  const uint32_t length = big_endian(parser->file + at + 4, 4);
  return length <= parser->size - at - CHUNK_HEADER_SIZE ? CHUNK_HEADER_SIZE + length : 0;
}

bool
chunks_start_as_midi(const uint8_t start[SIGNATURE_SIZE])
{
  return !memcmp(start, "MThd", 4) || (!memcmp(start, "RIFF", 4) && !memcmp(start + 8, "RMID", 4));
}

/// Narrows the parser to the data chunk of a RIFF file. Its length counts only if a chunk follows.
static void
enter_riff(Parser* parser, Song* song)
{
  for (uint32_t at = SIGNATURE_SIZE; parser->size - at >= CHUNK_HEADER_SIZE;) {
    const uint32_t length = GUINT32_SWAP_LE_BE(big_endian(parser->file + at + 4, 4));
    const uint32_t begin = at + CHUNK_HEADER_SIZE;
    const uint32_t end = (uint32_t)MIN((uint64_t)begin + length + length % 2, parser->size);
    if (has_tag(parser, at, "data")) {
      const bool has_more = has_tag(parser, end, "LIST") || has_tag(parser, end, "RIFF") ||
                            has_tag(parser, end, "DISP");
      song->has_riff_extras = has_more || at > SIGNATURE_SIZE;
      parser->at = begin;
      if (has_more || (end == parser->size && length < end - begin)) {
        parser->size = begin + length;
      }
      return;
    }
    at = end;
  }
}

static const char*
header_fault(const Parser* parser, uint32_t at)
{
  if (at == parser->size || at - parser->at > MAX_PREFIX) {
    return parser->size ? "it is not a standard MIDI file, which starts with MThd"
                        : "the file is empty";
  }
  if (parser->size - at < FILE_HEADER_SIZE) {
    return "the file is cut off in its header";
  }

  const uint32_t format = big_endian(parser->file + at + FORMAT_OFFSET, 2);
  const uint32_t division = big_endian(parser->file + at + DIVISION_OFFSET, 2);
  return format > 2 || !division ? "its header is damaged"
         : format == 2           ? "it has format 2, separate patterns; save it as format 0 or 1"
         : division >= 0x8000    ? "it counts SMPTE frames; save it with ticks per quarter note"
                                 : NULL;
}

static bool
read_header(Parser* parser, Song* song)
{
  const uint32_t at = find_tag(parser, parser->at, "MThd");
  const char* const fault = header_fault(parser, at);
  if (fault) {
    return report_error_at(parser->name, 0, "%s", fault);
  }
  if (at > parser->at) {
    parser_warn(parser, parser->at, "%u bytes before the header are left out", at - parser->at);
  }

  uint32_t size = chunk_size(parser, at);
  if (size < FILE_HEADER_SIZE ||
      (size > FILE_HEADER_SIZE && has_tag(parser, at + FILE_HEADER_SIZE, "MTrk"))) {
    parser_warn(parser, at + 4, "the length of the header is wrong");
    size = FILE_HEADER_SIZE;
  }

  g_byte_array_append(song->frame, parser->file + at, size);
  memcpy(song->frame->data + 4, &(uint32_t){GUINT32_TO_BE(size - CHUNK_HEADER_SIZE)}, 4);
  song->ticks_per_quarter = (int)big_endian(parser->file + at + DIVISION_OFFSET, 2);
  parser->at = at + size;
  return true;
}

static bool
read_track(Parser* parser, SongTrack* track)
{
  const uint32_t length_offset = parser->at + 4;
  const uint32_t size = chunk_size(parser, parser->at);
  const uint32_t end = parser->at + size;

  // A length is trusted if it leads to an End of Track, or to something that can follow one.
  const bool is_trusted =
    size &&
    (!memcmp(parser->file + end - 3, "\xFF\x2F", 3) || has_tag(parser, end, "MTrk") ||
     chunk_size(parser, end) || is_padding(parser, end, parser->size)) &&
    !has_tag(parser, end - 3, "\0\xFF\x2F");
  parser->at = MIN(parser->at + CHUNK_HEADER_SIZE, parser->size);
  const uint32_t limit = is_trusted ? end : find_tag(parser, parser->at, "MTrk");

  const TrackEnd how = track_read(parser, limit, &track->end_tick);
  if (how == TRACK_REFUSED) {
    return false;
  }
  if (how != TRACK_ENDED && !size && limit == parser->size) {
    return report_error_at(parser->name, 0, "the file is cut off in track %zu", parser->track);
  }

  if (how == TRACK_CUT) {
    parser_warn(parser, parser->at, "an event runs past the track's end; %u bytes are left out",
                limit - parser->at);
    parser->at = limit;
  } else if (parser->at != end && (!is_trusted || has_tag(parser, parser->at, "MTrk"))) {
    parser_warn(parser, length_offset, "the length of the track is wrong");
  } else {
    if (!is_padding(parser, parser->at, end)) {
      parser_warn(parser, parser->at, "%u bytes after End of Track are left out", end - parser->at);
    }
    parser->at = end;
  }
  return true;
}

/// Reads a chunk of another kind, or the bytes up to the next track or to the end of the file.
static void
read_other(Parser* parser, Song* song)
{
  const uint32_t size = chunk_size(parser, parser->at);
  const uint32_t end = size ? parser->at + size : find_tag(parser, parser->at, "MTrk");
  if (size || end == parser->size) {
    g_byte_array_append(song->frame, parser->file + parser->at, end - parser->at);
  } else {
    parser_warn(parser, parser->at, "%u bytes before track %zu are left out", end - parser->at,
                song->n_tracks + 1);
  }
  parser->at = end;
}

bool
chunks_read(Parser* parser, Song* song)
{
  if (parser->size >= SIGNATURE_SIZE && has_tag(parser, 0, "RIFF") && has_tag(parser, 8, "RMID")) {
    enter_riff(parser, song);
  }
  if (!read_header(parser, song)) {
    return false;
  }

  const uint32_t count_offset = parser->at - song->frame->len + N_TRACKS_OFFSET;
  song->tracks = g_new0(SongTrack, MAX_TRACKS);
  while (parser->at < parser->size) {
    if (!has_tag(parser, parser->at, "MTrk")) {
      read_other(parser, song);
      continue;
    }
    if (song->n_tracks == MAX_TRACKS) {
      return report_error_at(parser->name, 0, "it has more tracks than the limit of %d",
                             MAX_TRACKS);
    }

    SongTrack* const track = &song->tracks[song->n_tracks];
    track->n_before = song->frame->len;
    parser->track = ++song->n_tracks;
    if (!read_track(parser, track)) {
      return false;
    }
    parser->track = 0;
    song->end_tick = MAX(song->end_tick, track->end_tick);
  }
  if (!song->n_tracks) {
    return report_error_at(parser->name, 0, "the file is cut off or damaged: it has no track");
  }

  uint8_t* const header = song->frame->data;
  const uint32_t n_declared = big_endian(header + N_TRACKS_OFFSET, 2);
  if (n_declared != song->n_tracks) {
    parser_warn(parser, count_offset, "the header counts %u tracks, but the file has %zu",
                n_declared, song->n_tracks);
    memcpy(header + N_TRACKS_OFFSET, &(uint16_t){GUINT16_TO_BE(song->n_tracks)}, 2);
    header[FORMAT_OFFSET + 1] |= song->n_tracks > 1; // Format 0 has only one
  }
  return true;
}
