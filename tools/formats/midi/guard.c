// SPDX-License-Identifier: ISC

/* libsmf 1.3 cannot be given a file as it is. Each of these is a case in test_song.c.

   It aborts on an F7 event, a track without an end, and a time of 2³¹ ticks. It reports success
   after it has invented notes in a file that is cut off, or has lost events to a meta event of 128
   bytes, to running status after a meta event, or to a chunk of another kind. It goes through the
   whole song again for each tempo that is not in the first track, which can take minutes.

   So the copy holds only whole tracks, of channel messages with their status and of stand-ins. */

#include "formats/midi/guard.h"

#include "support/report.h"

#include <string.h>

enum {
  CHUNK_HEADER_SIZE = 8,
  FILE_HEADER_SIZE = CHUNK_HEADER_SIZE + 6,
  MAX_TRACKS = 1024,
  MAX_TICK = 1 << 30,
};

static const char cut_event[] = "an event runs past the end of the track";

typedef struct {
  const uint8_t* file;
  uint32_t at, end; ///< Offsets in the file
  uint8_t status;   ///< Of the last channel message
  GByteArray* copy;
} TrackWalk;

void
append_quantity(GByteArray* bytes, uint32_t value)
{
  for (int shift = 21; shift >= 0; shift -= 7) {
    if (value >> shift || !shift) {
      g_byte_array_append(bytes, &(uint8_t){(value >> shift & 0x7FU) | (shift ? 0x80U : 0U)}, 1);
    }
  }
}

void
end_track(GByteArray* bytes, uint32_t begin, uint32_t delta)
{
  append_quantity(bytes, delta);
  g_byte_array_append(bytes, (const uint8_t[]){STATUS_META, META_END_OF_TRACK, 0}, 3);
  const uint32_t length = GUINT32_TO_BE(bytes->len - begin);
  memcpy(bytes->data + begin - sizeof(length), &length, sizeof(length));
}

static uint32_t
big_endian(const uint8_t* bytes, int size)
{
  uint32_t value = 0;
  for (int i = 0; i < size; ++i) {
    value = value << 8U | bytes[i];
  }
  return value;
}

// Each of the next four returns what is wrong, or NULL.

static const char*
read_quantity(TrackWalk* walk, uint32_t* value)
{
  *value = 0;
  for (int i = 0; i < 4; ++i) {
    if (walk->at >= walk->end) {
      return cut_event;
    }
    *value = *value << 7U | (walk->file[walk->at] & 0x7FU);
    if (walk->file[walk->at++] < 0x80) {
      return NULL;
    }
  }
  return "a time or length has more than four bytes";
}

static const char*
copy_channel_message(TrackWalk* walk)
{
  walk->status = walk->file[walk->at] >= 0x80 ? walk->file[walk->at++] : walk->status;
  if (!walk->status) {
    return "a message has no status byte";
  }

  g_byte_array_append(walk->copy, &walk->status, 1);
  const bool is_short = walk->status >= 0xC0 && walk->status < 0xE0;
  for (int i = is_short ? 1 : 2; i; --i, ++walk->at) {
    if (walk->at == walk->end || walk->file[walk->at] >= 0x80) {
      return walk->at == walk->end ? cut_event : "a message lacks a data byte";
    }
    g_byte_array_append(walk->copy, &walk->file[walk->at], 1);
  }
  return NULL;
}

static const char*
copy_stand_in(TrackWalk* walk)
{
  const uint8_t status = walk->file[walk->at];
  if (status != STATUS_META && status != STATUS_SYSEX && status != STATUS_ESCAPE) {
    return "a status byte is not allowed in a file";
  }

  StandIn stand_in = {{STATUS_META, 0x7F, sizeof(StandIn) - 3}, .begin = walk->at};
  uint32_t size = 0;
  walk->at += status == STATUS_META ? 2 : 1;
  const char* const fault = read_quantity(walk, &size);
  if (fault || size > walk->end - walk->at) {
    return fault ? fault : cut_event;
  }

  stand_in.data = walk->at;
  stand_in.end = walk->at += size;
  g_byte_array_append(walk->copy, (const uint8_t*)&stand_in, sizeof(stand_in));
  return NULL;
}

static const char*
copy_track(TrackWalk* walk)
{
  g_byte_array_append(walk->copy, (const uint8_t*)"MTrk....", CHUNK_HEADER_SIZE);
  const uint32_t begin = walk->copy->len;

  bool has_ended = false;
  for (uint32_t tick = 0, delta = 0; walk->at < walk->end && !has_ended;) {
    const char* fault = read_quantity(walk, &delta);
    tick += delta;
    if (fault || walk->at == walk->end || tick > MAX_TICK) {
      return fault             ? fault
             : tick > MAX_TICK ? "the time is past the limit of 2^30 ticks"
                               : cut_event;
    }

    const uint8_t* const event = &walk->file[walk->at];
    append_quantity(walk->copy, delta);
    fault = *event < STATUS_SYSEX ? copy_channel_message(walk) : copy_stand_in(walk);
    if (fault) {
      return fault;
    }
    has_ended = event[0] == STATUS_META && event[1] == META_END_OF_TRACK;
  }

  for (; walk->at < walk->end; ++walk->at) {
    if (walk->file[walk->at]) {
      return "events follow the end of the track";
    }
  }
  end_track(walk->copy, begin, 0);
  return NULL;
}

static const char*
header_fault(const uint8_t* file, uint32_t size)
{
  if (size < 4 || memcmp(file, "MThd", 4) != 0) {
    return size ? "it is not a standard MIDI file, which starts with MThd" : "the file is empty";
  }
  if (size < FILE_HEADER_SIZE) {
    return "the file is cut off in its header";
  }

  const uint32_t format = big_endian(file + 8, 2);
  const uint32_t n_tracks = big_endian(file + 10, 2);
  const uint32_t division = big_endian(file + 12, 2);
  if (big_endian(file + 4, 4) < 6 || format > 2 || !n_tracks || !division) {
    return "its header is damaged";
  }
  return format == 2             ? "it has format 2, separate patterns; save it as format 0 or 1"
         : division >= 0x8000    ? "it counts SMPTE frames; save it with ticks per quarter note"
         : n_tracks > MAX_TRACKS ? "it has more tracks than the limit of 1024"
                                 : NULL;
}

GByteArray*
guard_song(Song* song, const char* name)
{
  const uint8_t* const file = song->file->data;
  const uint32_t size = song->file->len;
  const char* fault = header_fault(file, size);
  if (fault) {
    report_error_at(name, 0, "%s", fault);
    return NULL;
  }

  const size_t n_declared = big_endian(file + 10, 2);
  song->tracks = g_new0(SongTrack, n_declared);
  g_autoptr(GByteArray) copy = g_byte_array_new();
  g_byte_array_append(copy, (const uint8_t*)"MThd\0\0\0\6\0\1", 10);
  g_byte_array_append(copy, file + 10, 4);

  // What follows the last whole chunk is padding, unless a track is missing.
  for (uint32_t at = 0; size - at >= CHUNK_HEADER_SIZE;) {
    const bool is_track = !memcmp(file + at, "MTrk", 4);
    const uint32_t length = big_endian(file + at + 4, 4);
    const uint32_t begin = at + CHUNK_HEADER_SIZE;
    if (is_track && song->n_tracks == n_declared) {
      report_error_at(name, 0, "it has more tracks than the %zu in its header", n_declared);
      return NULL;
    }
    if (length > size - begin) {
      break;
    }

    at = begin + length;
    if (is_track) {
      song->tracks[song->n_tracks++] = (SongTrack){.begin = begin, .end = at};
      TrackWalk walk = {.file = file, .at = begin, .end = at, .copy = copy};
      fault = copy_track(&walk);
      if (fault) {
        report_error_at(name, 0, "track %zu, byte %u: %s", song->n_tracks, walk.at, fault);
        return NULL;
      }
    }
  }

  if (song->n_tracks < n_declared) {
    report_error_at(name, 0, "the file is cut off or damaged: track %zu of %zu is not whole",
                    song->n_tracks + 1, n_declared);
    return NULL;
  }
  return g_steal_pointer(&copy);
}
