// SPDX-License-Identifier: ISC

// libsmf's writer cannot serve: it reads its output back, and aborts on what guard.c lists.

#include "formats/midi/guard.h"
#include "formats/midi/song.h"

static int
compare_places(const void* first, const void* second)
{
  const SongEvent* const a = first;
  const SongEvent* const b = second;
  return a->track != b->track ? a->track - b->track : (a->tick > b->tick) - (a->tick < b->tick);
}

void
song_write(const Song* song, GArray* events, FILE* stream)
{
  g_array_sort(events, compare_places); // Stable
  g_autoptr(GByteArray) bytes = g_byte_array_new();

  // All that lies outside the tracks' events is copied: the header, other chunks and padding.
  uint32_t n_copied = 0;
  for (size_t t = 0, i = 0; t < song->n_tracks; ++t) {
    const SongTrack* const track = &song->tracks[t];
    g_byte_array_append(bytes, song->file->data + n_copied, track->begin - n_copied);
    n_copied = track->end;

    const uint32_t begin = bytes->len;
    uint32_t tick = 0;
    for (; i < events->len && g_array_index(events, SongEvent, i).track == t; ++i) {
      const SongEvent* const event = &g_array_index(events, SongEvent, i);
      append_quantity(bytes, event->tick - tick);
      g_byte_array_append(bytes, event->stored, event->stored_size);
      tick = event->tick;
    }
    end_track(bytes, begin, MAX(track->end_tick, tick) - tick);
  }

  g_byte_array_append(bytes, song->file->data + n_copied, song->file->len - n_copied);
  fwrite(bytes->data, 1, bytes->len, stream);
}
