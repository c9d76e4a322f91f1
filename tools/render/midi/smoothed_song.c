// SPDX-License-Identifier: ISC

#include "render/midi/smoothed_song.h"

#include "render/midi/runner.h"
#include "support/report.h"

#include <lv2/atom/util.h>
#include <lv2/midi/midi.h>

#include <math.h>

enum {
  MAX_EVENTS = 10000000,
  MAX_DELTA = 0x0FFFFFFF, ///< The most ticks that a file can have between two events
  N_IDS = 1 << 16,        ///< Within one device
};

/// The playing of one device.
typedef struct {
  SmoothedSong* result;
  MidiRunner runner;
  double rate;
  const SongEvent* last;           ///< The last event of the song that was given
  unsigned n_final;                ///< Events of the result that no later one can replace
  const SongEvent* sources[N_IDS]; ///< By value_id(): the last event of the song for that value
  unsigned latest[N_IDS];          ///< By first two bytes: 1 + the place of the last event made
  const bool* has_notes;           ///< By track
  bool mixes_tracks;               ///< A glide has led from one instrument's value to another's
} Device;

uint32_t
value_id(const SmoothedSong* result, const SongEvent* event)
{
  const int device = result->devices[event->track];
  const int type = event->size >= 2 && device >= 0 ? event->bytes[0] & 0xF0 : 0;
  const uint32_t id = type ? (uint32_t)device << 16U | (uint32_t)event->bytes[0] << 8U : 0;

  switch (type) {
  case LV2_MIDI_MSG_CONTROLLER:
    return id |
           (result->options->fine && event->bytes[1] < 64 ? event->bytes[1] % 32 : event->bytes[1]);
  case LV2_MIDI_MSG_NOTE_PRESSURE:
    return id | event->bytes[1];
  case LV2_MIDI_MSG_CHANNEL_PRESSURE:
  case LV2_MIDI_MSG_BENDER:
    return id;
  default:
    return 0;
  }
}

/** Adds a message of the plugin's to the track that its value came from.

    It goes on the first tick from its time on, but stays between the song's events around it. */
static void
add_made(Device* device, const LV2_Atom* message, double seconds, const SongEvent* next)
{
  SmoothedSong* const result = device->result;
  const uint8_t* const bytes = (const uint8_t*)g_string_chunk_insert_len(
    result->messages, (const char*)(message + 1), message->size);
  SongEvent event = {.track = device->last->track,
                     .bytes = bytes,
                     .size = message->size,
                     .stored = bytes,
                     .stored_size = message->size};
  event.track = device->sources[value_id(result, &event) % N_IDS]->track;

  // On one tick the tracks play in order, so a later track can only come first a tick sooner.
  const uint32_t first = device->last->tick;
  const uint32_t last = !next ? first + MAX_DELTA : next->tick - (next != device->last);
  const double tick = fmin(ceil(song_ticks_at(result->song, seconds) - 1e-6), last);
  event.tick = tick > first && next != device->last ? (uint32_t)tick : first;
  event.tick -= next == device->last && event.track > next->track;
  event.seconds = song_seconds_at(result->song, event.tick);

  // Of the steps that fall on one tick, the last is enough. One without bytes is removed later.
  unsigned* const latest = &device->latest[bytes[0] << 8U | (bytes[0] < 0xD0 ? bytes[1] : 0)];
  if (*latest > device->n_final) {
    SongEvent* const before = &g_array_index(result->events, SongEvent, *latest - 1);
    before->stored_size = before->tick == event.tick ? 0 : before->stored_size;
  }
  *latest = g_array_append_val(result->events, event)->len;
}

/// Lets time pass up to the `next` event, or with NULL until all rests.
static bool
play_up_to(Device* device, const SongEvent* next)
{
  MidiRunner* const runner = &device->runner;
  const uint64_t end = next ? (uint64_t)llround(next->seconds * device->rate) : runner->rest_frame;

  while (runner->frame < end && device->result->events->len <= MAX_EVENTS) {
    const uint64_t start = runner->frame;
    midi_runner_run(runner, end);
    LV2_ATOM_SEQUENCE_FOREACH(runner->out, step)
    {
      add_made(device, &step->body, (double)(start + (uint64_t)step->time.frames) / device->rate,
               next);
    }
  }
  return device->result->events->len <= MAX_EVENTS ||
         report_error("the result has more events than the limit of %d; use a longer --interval",
                      MAX_EVENTS);
}

static void
play_event(Device* device, const SongEvent* event)
{
  // Nothing may come between the parts of a SysEx, so for its first part a reset ends all glides.
  static const uint8_t reset[] = {0xF0, 0x7E, 0x7F, 0x09, 0x01, 0xF7};
  const uint8_t* const bytes = event->size ? event->bytes : reset;
  const uint32_t size = event->size ? MIN(event->size, MAX_GIVEN_SIZE) : sizeof(reset);

  SmoothedSong* const result = device->result;
  const uint32_t id = value_id(result, event);
  const SongEvent* const before = device->sources[id % N_IDS];
  device->last = device->sources[id % N_IDS] = event;
  midi_runner_give(&device->runner, bytes, size);

  bool has_passed = false;
  LV2_ATOM_SEQUENCE_FOREACH(device->runner.out, message)
  {
    if (!has_passed && message->body.size == size && !memcmp(message + 1, bytes, size)) {
      has_passed = true;
      device->n_final = g_array_append_vals(result->events, event, 1)->len;
    } else {
      add_made(device, &message->body, event->seconds, event);
    }
  }

  if (!has_passed) {
    g_hash_table_add(result->smoothed, GUINT_TO_POINTER(id));
    device->mixes_tracks |= before && before->track != event->track &&
                            device->has_notes[before->track] && device->has_notes[event->track];
  }
}

static bool
play_device(Device* device, int number)
{
  SmoothedSong* const result = device->result;
  const Song* const song = result->song;

  for (const SongEvent* event = song->events; event < song->events + song->n_events; ++event) {
    if (result->devices[event->track] != number) {
      continue;
    }
    if (!event->size && event->stored[0] != LV2_MIDI_MSG_SYSTEM_EXCLUSIVE) {
      g_array_append_vals(result->events, event, 1);
    } else if (play_up_to(device, event)) {
      play_event(device, event);
    } else {
      return false;
    }
  }
  return play_up_to(device, NULL);
}

/// Sets each track's device, which is the number of that device's first track, and `has_notes`.
static void
find_devices(SmoothedSong* result, bool* has_notes)
{
  enum {
    NO_PORT = -1,
    MANY_PORTS = -2
  };
  const Song* const song = result->song;
  int* const ports = memset(g_new(int, song->n_tracks), NO_PORT, song->n_tracks * sizeof(int));

  for (const SongEvent* event = song->events; event < song->events + song->n_events; ++event) {
    int* const port = &ports[event->track];
    if (event->size) {
      *port = *port == NO_PORT || *port == event->port ? event->port : MANY_PORTS;
      has_notes[event->track] |= (event->bytes[0] & 0xF0) == LV2_MIDI_MSG_NOTE_ON;
    }
  }

  for (size_t t = 0; t < song->n_tracks; ++t) {
    size_t first = result->options->separate_tracks ? t : 0;
    while (ports[first] != ports[t]) {
      ++first;
    }
    result->devices[t] = ports[t] >= 0 ? (int)first : -1;
    if (ports[t] == MANY_PORTS) {
      report_warning("track %zu is not smoothed, since it moves from one MIDI port to another",
                     t + 1);
    }
  }
  g_free(ports);
}

/// Removes the steps that others have replaced, and adds the tracks that were not played.
static void
gather_events(SmoothedSong* result)
{
  SongEvent* const events = (SongEvent*)(void*)result->events->data;
  unsigned n_kept = 0;
  for (unsigned i = 0; i < result->events->len; ++i) {
    events[n_kept] = events[i];
    n_kept += events[i].stored_size != 0;
  }
  g_array_set_size(result->events, n_kept);

  for (size_t i = 0; i < result->song->n_events; ++i) {
    const SongEvent* const event = &result->song->events[i];
    g_array_append_vals(result->events, event, result->devices[event->track] < 0);
  }
}

bool
smoothed_song_init(SmoothedSong* result,
                   const Song* song,
                   const Plugin* plugin,
                   const Smoothing* smoothing,
                   const MidiOptions* options,
                   double rate)
{
  *result = (SmoothedSong){
    .song = song,
    .options = options,
    .events = g_array_new(false, false, sizeof(SongEvent)),
    .messages = g_string_chunk_new(4096),
    .smoothed = g_hash_table_new(NULL, NULL),
    .devices = g_new(int, song->n_tracks),
  };
  if (song->seconds > MAX_SECONDS) {
    return report_error("the song is longer than the limit of %d hours", MAX_HOURS);
  }

  bool* const has_notes = g_new0(bool, song->n_tracks);
  find_devices(result, has_notes);

  bool ok = true;
  bool mixes_tracks = false;
  for (int t = 0; ok && t < (int)song->n_tracks; ++t) {
    if (result->devices[t] == t) {
      Device* const device = g_new0(Device, 1);
      device->result = result;
      device->rate = rate;
      device->has_notes = has_notes;
      ok = midi_runner_init(&device->runner, plugin, smoothing, options, rate) &&
           play_device(device, t);
      mixes_tracks |= device->mixes_tracks;
      midi_runner_clear(&device->runner);
      g_free(device);
    }
  }
  g_free(has_notes);
  gather_events(result);

  if (mixes_tracks) {
    report_warning("tracks that share a channel move the same controller, and are smoothed as one");
    report_note("If each has an instrument of its own, use --separate-tracks.");
  }
  return ok;
}

void
smoothed_song_clear(SmoothedSong* result)
{
  g_array_unref(result->events);
  g_string_chunk_free(result->messages);
  g_hash_table_unref(result->smoothed);
  g_free(result->devices);
}
