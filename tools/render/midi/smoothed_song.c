// SPDX-License-Identifier: ISC

#include "render/midi/smoothed_song.h"

#include "render/midi/runner.h"
#include "support/report.h"

#include <lv2/atom/util.h>
#include <lv2/midi/midi.h>

#include <math.h>

enum {
  MAX_MADE = 20000000, ///< Events, of 4 bytes each
  N_IDS = 1 << 16,     ///< Within one group
  LSB_OFFSET = 32,
  FIRST_EMIDI = 110, ///< These controllers hold loops and track choices in games' songs
  LAST_EMIDI = 119,
};

/// The plugin's own: an LSB this soon after its MSB makes the two a pair.
static const double pair_gap_seconds = 0.012;

/// One playing of the whole song.
typedef struct {
  EventSink sink;
  void* state;
  size_t n_made;     ///< Events that the plugin made
  bool mixes_tracks; ///< A glide has led from one instrument's value to another's
} Pass;

/// Plays one group of tracks.
typedef struct {
  const SmoothedSong* result;
  Pass* pass;
  MidiRunner runner;
  const SongEvent* last;           ///< The last event of the song that was played
  const SongEvent* sources[N_IDS]; ///< By value_id(): the last event of the song for that value
  GArray* steps;                   ///< Made events on one tick, which a later one may replace
  unsigned latest[N_IDS];          ///< By step_key(): 1 + the place in `steps`, or 0
} Player;

bool
value_is_pair(const SmoothedSong* result, uint32_t id)
{
  return (id >> 8U & 0xF0U) == LV2_MIDI_MSG_CONTROLLER && (id & 0xFFU) < LSB_OFFSET &&
         (result->options->fine || g_hash_table_contains(result->pairs, GUINT_TO_POINTER(id)));
}

uint32_t
value_id(const SmoothedSong* result, const SongEvent* event)
{
  // The event that ends a song's glides is in no track.
  const int group = event->kind == EVENT_CHANNEL ? result->routes[event->track].group : NO_GROUP;
  if (group == NO_GROUP) {
    return 0;
  }

  const uint32_t id = (uint32_t)group << 16U | (uint32_t)event->bytes[0] << 8U;
  const uint32_t number = event->bytes[1];
  switch (lv2_midi_message_type(event->bytes)) {
  case LV2_MIDI_MSG_CONTROLLER:
    return number / LSB_OFFSET == 1 && value_is_pair(result, id + number - LSB_OFFSET)
             ? id + number - LSB_OFFSET
             : id + number;
  case LV2_MIDI_MSG_NOTE_PRESSURE:
    return id + number;
  case LV2_MIDI_MSG_CHANNEL_PRESSURE:
  case LV2_MIDI_MSG_BENDER:
    return id;
  default:
    return 0;
  }
}

/// Returns the same number for messages that overwrite each other.
static unsigned
step_key(const SongEvent* step)
{
  return (unsigned)step->bytes[0] << 8U |
         (step->bytes[0] < LV2_MIDI_MSG_CHANNEL_PRESSURE ? step->bytes[1] : 0U);
}

/// Writes the steps that wait. Of those for one value, the last is enough.
static void
flush_steps(Player* player)
{
  for (unsigned i = 0; i < player->steps->len; ++i) {
    const SongEvent* const step = &g_array_index(player->steps, SongEvent, i);
    if (player->latest[step_key(step)] == i + 1) {
      player->pass->sink(player->pass->state, step);
      ++player->pass->n_made;
    }
  }
  g_array_set_size(player->steps, 0);
}

/// Returns a message of the plugin's as an event in the track that its value came from.
static SongEvent
step_of(const Player* player, const LV2_Atom* message, uint32_t tick)
{
  SongEvent step = {.tick = tick, .track = player->last->track, .size = message->size & 3U};
  memcpy(step.bytes, message + 1, step.size);
  const SongEvent* const source = player->sources[value_id(player->result, &step) % N_IDS];
  step.track = source ? source->track : step.track;
  return step;
}

static void
add_step(Player* player, SongEvent step)
{
  if (player->steps->len && g_array_index(player->steps, SongEvent, 0).tick != step.tick) {
    flush_steps(player);
  }
  player->latest[step_key(&step)] = g_array_append_val(player->steps, step)->len;
}

/** Lets time pass up to a tick.

    Each step goes on the first tick from its time on, but not after `last_tick`. */
static bool
play_up_to(Player* player, uint32_t tick, uint32_t last_tick)
{
  MidiRunner* const runner = &player->runner;
  const Song* const song = player->result->song;
  const uint64_t end = (uint64_t)llround(song_seconds_at(song, tick) * player->result->rate);

  while (runner->frame < end && player->pass->n_made <= MAX_MADE) {
    const uint64_t start = runner->frame;
    midi_runner_run(runner, end);
    LV2_ATOM_SEQUENCE_FOREACH(runner->out, event)
    {
      const double seconds = (double)(start + (uint64_t)event->time.frames) / player->result->rate;
      const double step_tick = fmin(ceil(song_ticks_at(song, seconds) - 1e-6), last_tick);
      add_step(player,
               step_of(player, &event->body, (uint32_t)fmax(step_tick, player->last->tick)));
    }
  }
  return player->pass->n_made <= MAX_MADE ||
         report_error("smoothing adds more events than the limit of %d; use a longer --interval",
                      MAX_MADE);
}

/** Gives the plugin a message at `place`, and returns whether it passed.

    If so, it writes `place` among the goals that the plugin sends with it. */
static bool
give(Player* player, const uint8_t* bytes, uint32_t size, const SongEvent* place)
{
  midi_runner_give(&player->runner, bytes, size);

  bool has_passed = false;
  LV2_ATOM_SEQUENCE_FOREACH(player->runner.out, event)
  {
    if (!has_passed && event->body.size == size && !memcmp(event + 1, bytes, size)) {
      has_passed = true;
      flush_steps(player);
      player->pass->sink(player->pass->state, place);
    } else {
      // On one tick the tracks play in order, so a later track can only come first a tick sooner.
      SongEvent step = step_of(player, &event->body, place->tick);
      step.tick -= step.track > place->track;
      add_step(player, step);
    }
  }
  return has_passed;
}

/// Takes every glide to its goal, and lets the next values pass: a GM reset that is not written.
static void
finish_glides(Player* player, uint32_t tick, uint16_t track)
{
  static const uint8_t reset[] = {0xF0, 0x7E, 0x7F, 0x09, 0x01, 0xF7};
  give(player, reset, sizeof(reset), &(SongEvent){tick, track, .kind = EVENT_CARRIED});
}

/// Whether a channel message goes into the result without the plugin's knowledge.
static bool
is_kept(const SmoothedSong* result, const SongEvent* event)
{
  const uint32_t number = event->bytes[1];
  const bool is_emidi = lv2_midi_message_type(event->bytes) == LV2_MIDI_MSG_CONTROLLER &&
                        number >= FIRST_EMIDI && number <= LAST_EMIDI;
  return (is_emidi && number != result->options->controller) ||
         (unsigned)result->routes[event->track].kept_channels >> event->bytes[0] % 16 & 1U;
}

/// Notes a pair if an event is an LSB that closely follows its MSB.
static void
look_for_pair(Player* player, const SongEvent* event)
{
  const SmoothedSong* const result = player->result;
  const uint32_t id = value_id(result, event);
  const bool is_lone_lsb =
    (id >> 8U & 0xF0U) == LV2_MIDI_MSG_CONTROLLER && (id & 0xFFU) / LSB_OFFSET == 1;
  const SongEvent* const msb = is_lone_lsb ? player->sources[(id - LSB_OFFSET) % N_IDS] : NULL;
  if (msb && song_seconds_at(result->song, event->tick) - song_seconds_at(result->song, msb->tick) <
               pair_gap_seconds) {
    g_hash_table_add(result->pairs, GUINT_TO_POINTER(id - LSB_OFFSET));
  }
}

static void
play_channel_message(Player* player, const SongEvent* event)
{
  const SmoothedSong* const result = player->result;
  look_for_pair(player, event);
  const uint32_t id = value_id(result, event);
  const SongEvent* const before = player->sources[id % N_IDS];
  player->sources[id % N_IDS] = event;

  if (!give(player, event->bytes, event->size, event)) {
    g_hash_table_add(result->smoothed, GUINT_TO_POINTER(id));
    player->pass->mixes_tracks |= before && before->track != event->track &&
                                  result->routes[before->track].has_notes &&
                                  result->routes[event->track].has_notes;
  }
}

static void
play_event(Player* player, const SongEvent* event)
{
  const SmoothedSong* const result = player->result;
  const uint8_t* const bytes = song_bytes(result->song, event);
  player->last = event;

  if (event->kind == EVENT_CHANNEL && !is_kept(result, event)) {
    play_channel_message(player, event);
    return;
  }

  // Nothing may come between the parts of a message, and a value in an escape cannot be replaced.
  if (event->kind == EVENT_PART ||
      (event->kind == EVENT_CARRIED && lv2_midi_is_voice_message(bytes))) {
    finish_glides(player, event->tick, event->track);
  }
  if (event->kind == EVENT_CARRIED) {
    give(player, bytes, MIN((uint32_t)event->size, MAX_GIVEN_SIZE), event);
  } else {
    flush_steps(player);
    player->pass->sink(player->pass->state, event);
  }
}

static bool
play_group(Player* player, const GArray* indices)
{
  const Song* const song = player->result->song;
  for (unsigned i = 0; i < indices->len; ++i) {
    const SongEvent* const event = &song->events[g_array_index(indices, uint32_t, i)];
    if (!play_up_to(player, event->tick, event->tick - 1)) {
      return false;
    }
    play_event(player, event);
  }

  // The song keeps its length, so what still glides at its end arrives there.
  const bool ok = play_up_to(player, song->end_tick, song->end_tick);
  finish_glides(player, song->end_tick, UINT16_MAX);
  return ok;
}

static bool
play_song(const SmoothedSong* result, Pass* pass)
{
  const Song* const song = result->song;
  bool ok = true;
  for (size_t t = 0; ok && t < song->n_tracks; ++t) {
    if (result->routes[t].events->len) {
      Player* const player = g_new0(Player, 1);
      player->result = result;
      player->pass = pass;
      player->steps = g_array_new(false, false, sizeof(SongEvent));
      ok = midi_runner_init(&player->runner, result->plugin, &result->smoothing, result->options,
                            result->rate) &&
           play_group(player, result->routes[t].events);
      midi_runner_clear(&player->runner);
      g_array_unref(player->steps);
      g_free(player);
    }
  }

  for (const SongEvent* event = song->events; event < song->events + song->n_events; ++event) {
    if (result->routes[event->track].group == NO_GROUP) {
      pass->sink(pass->state, event);
    }
  }
  return ok;
}

static void
encode(void* state, const SongEvent* event)
{
  const SmoothedSong* const result = state;
  encoded_tracks_add(result->events, result->song, event);
}

bool
smoothed_song_replay(const SmoothedSong* result, EventSink sink, void* state)
{
  return play_song(result, &(Pass){sink, state, 0, false});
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
    .plugin = plugin,
    .smoothing = *smoothing,
    .options = options,
    .rate = rate,
    .routes = routes_new(song, options->separate_tracks),
    .events = encoded_tracks_new(song),
    .smoothed = g_hash_table_new(NULL, NULL),
    .pairs = g_hash_table_new(NULL, NULL),
  };
  if (song->seconds > MAX_SECONDS) {
    return report_error("the song is longer than the limit of %d hours", MAX_HOURS);
  }

  Pass pass = {encode, result, 0, false};
  const bool ok = play_song(result, &pass);
  if (song->has_riff_extras) {
    report_warning("the RIFF file's other chunks, such as its tags or sounds, are left out");
  }
  if (pass.mixes_tracks) {
    report_warning("tracks that share a channel move the same controller, and are smoothed as one");
    report_note("If each has an instrument of its own, use --separate-tracks.");
  }
  return ok;
}

void
smoothed_song_clear(SmoothedSong* result)
{
  routes_free(result->routes, result->song);
  encoded_tracks_free(result->events, result->song);
  g_hash_table_unref(result->smoothed);
  g_hash_table_unref(result->pairs);
}
