// SPDX-License-Identifier: ISC

#include "formats/midi/write.h"

#include "formats/midi/parser.h"

enum {
  MAX_DELTA = 0x0FFFFFFF, ///< The most ticks that a file can have between two events
};

/// Appends a delta time. An empty text event bridges a gap that is too long for one.
static void
append_delta(GByteArray* bytes, uint32_t delta)
{
  for (; delta > MAX_DELTA; delta -= MAX_DELTA) {
    g_byte_array_append(bytes, (const uint8_t[]){0xFF, 0xFF, 0xFF, 0x7F, STATUS_META, 1, 0}, 7);
  }
  for (int shift = 21; shift >= 0; shift -= 7) {
    if (delta >> shift || !shift) {
      g_byte_array_append(bytes, &(uint8_t){(delta >> shift & 0x7FU) | (shift ? 0x80U : 0U)}, 1);
    }
  }
}

EncodedTrack*
encoded_tracks_new(const Song* song)
{
  EncodedTrack* const tracks = g_new0(EncodedTrack, song->n_tracks);
  for (size_t t = 0; t < song->n_tracks; ++t) {
    tracks[t].bytes = g_byte_array_sized_new(1);
  }
  return tracks;
}

void
encoded_tracks_free(EncodedTrack* tracks, const Song* song)
{
  for (size_t t = 0; t < song->n_tracks; ++t) {
    g_byte_array_unref(tracks[t].bytes);
  }
  g_free(tracks);
}

void
encoded_tracks_add(EncodedTrack* tracks, const Song* song, const SongEvent* event)
{
  if (event->kind != EVENT_CARRIED) {
    EncodedTrack* const track = &tracks[event->track];
    g_assert(event->tick >= track->tick);
    append_delta(track->bytes, event->tick - track->tick);
    g_byte_array_append(track->bytes, song_bytes(song, event), event->size);
    track->tick = event->tick;
  }
}

void
song_write(const Song* song, const EncodedTrack* tracks, FILE* stream)
{
  uint32_t n_written = 0; // Of the frame
  for (size_t t = 0; t < song->n_tracks; ++t) {
    const SongTrack* const original = &song->tracks[t];
    fwrite(song->frame->data + n_written, 1, original->n_before - n_written, stream);
    n_written = original->n_before;

    g_autoptr(GByteArray) end = g_byte_array_new();
    append_delta(end, MAX(original->end_tick, tracks[t].tick) - tracks[t].tick);
    g_byte_array_append(end, (const uint8_t[]){STATUS_META, META_END_OF_TRACK, 0}, 3);

    fputs("MTrk", stream);
    fwrite(&(uint32_t){GUINT32_TO_BE(tracks[t].bytes->len + end->len)}, 4, 1, stream);
    fwrite(tracks[t].bytes->data, 1, tracks[t].bytes->len, stream);
    fwrite(end->data, 1, end->len, stream);
  }
  fwrite(song->frame->data + n_written, 1, song->frame->len - n_written, stream);
}
