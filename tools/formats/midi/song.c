// SPDX-License-Identifier: ISC

#include "formats/midi/song.h"

#include "formats/midi/guard.h"
#include "support/report.h"

#include <smf.h>

#include <errno.h>
#include <math.h>
#include <string.h>

enum {
  MAX_FILE_MIB = 16,
  META_PORT = 0x21,
  META_TEMPO = 0x51,
  META_METRE = 0x58,
};

bool
song_is_midi(const char* path)
{
  if (g_regex_match_simple("\\.(midi?|smf|kar)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
    return true;
  }

  char start[4] = "";
  FILE* const file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : NULL;
  const bool is_midi = file && fread(start, sizeof(start), 1, file) && !memcmp(start, "MThd", 4);
  if (file) {
    fclose(file);
  }
  return is_midi;
}

static bool
read_file(GByteArray* bytes, const char* path, const char* name)
{
  FILE* const file = strcmp(path, "-") ? fopen(path, "rb") : stdin;
  if (!file) {
    return report_error_at(name, 0, "%s", strerror(errno));
  }

  const unsigned limit = MAX_FILE_MIB << 20U;
  g_byte_array_set_size(bytes, limit + 1);
  g_byte_array_set_size(bytes, (unsigned)fread(bytes->data, 1, limit + 1, file));
  const bool ok = !ferror(file) || report_error_at(name, 0, "%s", strerror(errno));
  if (file != stdin) {
    fclose(file);
  }
  return ok && (bytes->len <= limit ||
                report_error_at(name, 0, "it is larger than the limit of %d MiB", MAX_FILE_MIB));
}

static const uint8_t*
keep(Song* song, const void* bytes, size_t size)
{
  return (const uint8_t*)g_string_chunk_insert_len(song->messages, bytes, (gssize)size);
}

/// Returns the tempo and metre as they go on to a later tick.
static SongTempo
tempo_later(const Song* song, SongTempo tempo, uint32_t tick)
{
  const double quarters = (double)(tick - tempo.tick) / song->ticks_per_quarter;
  tempo.tick = tick;
  tempo.seconds += quarters * 60.0 / tempo.quarters_per_minute;
  tempo.quarters += quarters;
  tempo.bars += quarters * tempo.beat_unit / (4.0 * tempo.beats_per_bar);
  return tempo;
}

/// Follows a meta event that comes at the start of `now`. Returns false for a tempo with no time.
static bool
read_meta(SongTempo* now, SongTrack* track, uint8_t type, const uint8_t* data, uint32_t size)
{
  if (type == META_TEMPO) {
    const int microseconds = size >= 3 ? data[0] << 16U | data[1] << 8U | data[2] : 0;
    now->quarters_per_minute = 60e6 / MAX(microseconds, 1);
    return microseconds;
  }

  if (type == META_METRE && size >= 2 && data[0] && data[1] <= 8 &&
      (now->beats_per_bar != data[0] || now->beat_unit != 1 << data[1])) {
    now->bars = floor(now->bars + 1.0 - 1e-6); // Rounds up, but not for the error of a sum
    now->beats_per_bar = data[0];
    now->beat_unit = 1 << data[1];
  } else if (type == META_PORT && size) {
    track->port = data[0];
  }
  return true;
}

/// A SysEx that is stored in parts reaches the receiver with its last part.
static void
read_sysex(Song* song, SongEvent* event, const uint8_t* data, uint32_t size)
{
  GString* const sysex = song->tracks[event->track].sysex;
  if (event->stored[0] == STATUS_SYSEX) {
    g_string_assign(sysex, "\xF0");
  }

  if (!sysex->len) {
    event->bytes = data;
    event->size = size && data[0] >= 0x80 ? size : 0;
    return;
  }

  g_string_append_len(sysex, (const char*)data, size);
  if (size && data[size - 1] == STATUS_ESCAPE) {
    event->bytes = keep(song, sysex->str, sysex->len);
    event->size = (uint32_t)sysex->len;
    g_string_truncate(sysex, 0);
  }
}

/// Adds an event that libsmf has read, or the one that it stands in for.
static bool
add_event(Song* song, const smf_event_t* parsed, const char* name)
{
  SongTempo* const last = &song->tempos[song->n_tempos - 1];
  SongTempo now = tempo_later(song, *last, (uint32_t)parsed->time_pulses);
  const uint16_t index = (uint16_t)(parsed->track_number - 1);
  SongTrack* const track = &song->tracks[index];
  SongEvent* const event = &song->events[song->n_events];
  *event = (SongEvent){now.seconds, now.tick, .track = index, .port = track->port};
  song->seconds = now.seconds;
  track->end_tick = now.tick;

  if (!smf_event_is_metadata(parsed)) {
    event->size = event->stored_size = (uint32_t)parsed->midi_buffer_length;
    event->bytes = event->stored = keep(song, parsed->midi_buffer, event->size);
    ++song->n_events;
    return true;
  }
  if (smf_event_is_eot(parsed)) {
    return true;
  }

  StandIn stand_in;
  memcpy(&stand_in, parsed->midi_buffer, sizeof(stand_in));
  const uint8_t* const file = song->file->data;
  const uint32_t size = stand_in.end - stand_in.data;
  event->stored = file + stand_in.begin;
  event->stored_size = stand_in.end - stand_in.begin;
  if (file[stand_in.begin] != STATUS_META) {
    read_sysex(song, &song->events[song->n_events++], file + stand_in.data, size);
    return true;
  }

  const uint8_t type = file[stand_in.begin + 1];
  const bool ok = read_meta(&now, track, type, file + stand_in.data, size);
  song->n_events += type != META_END_OF_TRACK;
  if (type == META_TEMPO || type == META_METRE) {
    song->n_tempos += now.tick > last->tick;
    song->tempos[song->n_tempos - 1] = now;
  }
  return ok || report_error_at(name, 0, "track %d, byte %u: a tempo is 0 or cut short", index + 1,
                               stand_in.begin);
}

static bool
add_events(Song* song, smf_t* smf, const char* name)
{
  size_t n_events = 0;
  for (int t = 0; t < smf->number_of_tracks; ++t) {
    n_events += (size_t)smf_get_track_by_number(smf, t + 1)->number_of_events;
    song->tracks[t].sysex = g_string_new("");
  }

  song->ticks_per_quarter = smf->ppqn;
  song->events = g_new(SongEvent, n_events);
  song->tempos = g_new(SongTempo, n_events + 1);
  song->tempos[song->n_tempos++] =
    (SongTempo){.quarters_per_minute = 120.0, .beats_per_bar = 4, .beat_unit = 4};

  bool ok = true;
  smf_rewind(smf); // Without this, it takes every track's first event to be at tick 0
  for (const smf_event_t* next = NULL; ok && (next = smf_get_next_event(smf));) {
    ok = add_event(song, next, name);
  }
  for (int t = 0; t < smf->number_of_tracks; ++t) {
    g_string_free(song->tracks[t].sysex, true);
  }
  return ok;
}

/// smf_delete() alone searches a track for each of its events, which takes 10 s for 200,000.
static void
free_parsed(smf_t* smf)
{
  for (int t = 1; t <= smf->number_of_tracks; ++t) {
    smf_track_t* const track = smf_get_track_by_number(smf, t);
    for (; track->number_of_events; --track->number_of_events) {
      smf_event_t* const event =
        g_ptr_array_remove_index(track->events_array, track->events_array->len - 1);
      event->track = NULL;
      smf_event_delete(event);
    }
  }
  smf_delete(smf);
}

bool
song_load(Song* song, const char* path)
{
  const char* const name = strcmp(path, "-") ? path : "<stdin>";
  *song = (Song){.file = g_byte_array_new(), .messages = g_string_chunk_new(4096)};

  g_autoptr(GByteArray) copy = read_file(song->file, path, name) ? guard_song(song, name) : NULL;
  smf_t* const smf = copy ? smf_load_from_memory(copy->data, (int)copy->len) : NULL;
  bool ok = smf || (copy && report_error_at(name, 0, "libsmf cannot read it"));
  if (smf) {
    ok = add_events(song, smf, name);
    free_parsed(smf);
  }

  if (!ok) {
    song_clear(song);
  }
  return ok;
}

void
song_clear(Song* song)
{
  g_free(song->events);
  g_free(song->tempos);
  g_free(song->tracks);
  g_byte_array_unref(song->file);
  g_string_chunk_free(song->messages);
}

/// Returns the last stretch that starts by both a time and a tick.
static const SongTempo*
find_tempo(const Song* song, double seconds, uint32_t tick)
{
  const SongTempo* tempo = song->tempos;
  for (size_t n = song->n_tempos; n > 1; n -= n / 2) {
    tempo += tempo[n / 2].seconds <= seconds && tempo[n / 2].tick <= tick ? n / 2 : 0;
  }
  return tempo;
}

const SongTempo*
song_tempo_at(const Song* song, double seconds)
{
  return find_tempo(song, seconds, UINT32_MAX);
}

double
song_seconds_at(const Song* song, uint32_t tick)
{
  return tempo_later(song, *find_tempo(song, INFINITY, tick), tick).seconds;
}

double
song_ticks_at(const Song* song, double seconds)
{
  const SongTempo* const tempo = song_tempo_at(song, seconds);
  const double quarters = (seconds - tempo->seconds) * tempo->quarters_per_minute / 60.0;
  return tempo->tick + quarters * song->ticks_per_quarter;
}
