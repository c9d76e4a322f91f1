// SPDX-License-Identifier: ISC

#include "formats/midi/song.h"

#include "formats/midi/chunks.h"
#include "support/report.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum {
  MAX_FILE_MIB = 16,
};

bool
song_is_midi(const char* path)
{
  if (g_regex_match_simple("\\.(midi?|smf|kar|rmi)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
    return true;
  }

  uint8_t start[SIGNATURE_SIZE] = {0};
  FILE* const file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : NULL;
  const bool is_midi = file && fread(start, 1, sizeof(start), file) && chunks_start_as_midi(start);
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
  while (bytes->len <= limit && !feof(file) && !ferror(file)) {
    uint8_t piece[BUFSIZ];
    g_byte_array_append(bytes, piece, (unsigned)fread(piece, 1, sizeof(piece), file));
  }
  const bool ok = !ferror(file) || report_error_at(name, 0, "%s", strerror(errno));
  if (file != stdin) {
    fclose(file);
  }
  return ok && (bytes->len <= limit ||
                report_error_at(name, 0, "it is larger than the limit of %d MiB", MAX_FILE_MIB));
}

/// Returns the tempo and metre as they go on to a later tick.
static SongTempo
tempo_later(const Song* song, SongTempo tempo, uint32_t tick)
{
  const double quarters = (double)(tick - tempo.tick) / song->ticks_per_quarter;
  const double beats = quarters * tempo.beat_unit / 4.0;
  tempo.tick = tick;
  tempo.seconds += quarters * 60.0 / tempo.quarters_per_minute;
  tempo.beats += beats;
  tempo.bars += beats / tempo.beats_per_bar;
  return tempo;
}

/// Follows a meta event of tempo or metre that comes at the start of `now`.
static void
read_meta(SongTempo* now, const uint8_t* event, uint32_t size)
{
  const uint8_t* data = event + 2;
  while (*data++ >= 0x80) { // Skips the length
  }

  if (event[1] == META_TEMPO) {
    now->quarters_per_minute = 60e6 / (data[0] << 16U | data[1] << 8U | data[2]);
  } else if (event + size - data >= 2 && data[0] && data[1] <= 8 &&
             (now->beats_per_bar != data[0] || now->beat_unit != 1 << data[1])) {
    now->bars = floor(now->bars + 1.0 - 1e-6); // Rounds up, but not for the error of a sum
    now->beats_per_bar = data[0];
    now->beat_unit = 1 << data[1];
  }
}

static void
map_tempos(Song* song)
{
  GArray* const tempos = g_array_new(false, false, sizeof(SongTempo));
  SongTempo now = {.quarters_per_minute = 120.0, .beats_per_bar = 4, .beat_unit = 4};

  for (const SongEvent* event = song->events; event < song->events + song->n_events; ++event) {
    const uint8_t* const bytes = song_bytes(song, event);
    if (event->kind == EVENT_STORED && bytes[0] == STATUS_META &&
        (bytes[1] == META_TEMPO || bytes[1] == META_METRE)) {
      g_array_append_vals(tempos, &now, event->tick > now.tick);
      now = tempo_later(song, now, event->tick);
      read_meta(&now, bytes, event->size);
    }
  }

  song->n_tempos = g_array_append_val(tempos, now)->len;
  song->tempos = (void*)g_array_free(tempos, false);
  song->seconds = song_seconds_at(song, song->end_tick);
}

static int
compare_ticks(const void* first, const void* second)
{
  const SongEvent* const a = first;
  const SongEvent* const b = second;
  return (a->tick > b->tick) - (a->tick < b->tick);
}

static bool
parse(Song* song, const uint8_t* file, uint32_t size, const char* name)
{
  *song = (Song){.pool = g_byte_array_new(), .frame = g_byte_array_new()};
  Parser parser = {.name = name,
                   .file = file,
                   .size = size,
                   .events = g_array_sized_new(false, false, sizeof(SongEvent), 1),
                   .pool = song->pool,
                   .devices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};

  const bool ok = chunks_read(&parser, song);
  if (ok && song->n_tracks > 1) {
    g_array_sort(parser.events, compare_ticks); // Stable
  }
  song->n_events = parser.events->len;
  song->events = (void*)g_array_free(parser.events, false);
  g_hash_table_unref(parser.devices);

  if (ok) {
    parser_end_warnings(&parser);
    map_tempos(song);
  } else {
    song_clear(song);
  }
  return ok;
}

bool
song_load(Song* song, const char* path)
{
  const char* const name = strcmp(path, "-") ? path : "<stdin>";
  g_autoptr(GByteArray) file = g_byte_array_new();
  *song = (Song){0};
  return read_file(file, path, name) && parse(song, file->data, file->len, name);
}

void
song_clear(Song* song)
{
  g_free(song->events);
  g_free(song->tempos);
  g_free(song->tracks);
  g_clear_pointer(&song->pool, g_byte_array_unref);
  g_clear_pointer(&song->frame, g_byte_array_unref);
  *song = (Song){0};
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
