// SPDX-License-Identifier: ISC

#include "render/apply/timeline.h"

#include "host/events.h"

#include <lv2/midi/midi.h>
#include <lv2/time/time.h>

#include <math.h>
#include <string.h>

enum {
  DEFAULT_VELOCITY = 64, ///< Of a release that has none of its own
};

static const uint8_t pedals[] = {LV2_MIDI_CTL_SUSTAIN, LV2_MIDI_CTL_SOSTENUTO, LV2_MIDI_CTL_HOLD2};

/// A song's tempo is in quarter notes, and LV2's is in the beats of the metre.
static void
send_position(Timeline* self, const SongTempo* tempo, uint64_t frame, uint32_t offset, double speed)
{
  const double beats_per_minute = tempo->quarters_per_minute * tempo->beat_unit / 4.0;
  const double elapsed = (double)(frame - frame_at(tempo->seconds, self->rate)) / self->rate;
  const double beats = elapsed * beats_per_minute / 60.0;
  const double bars = tempo->bars + beats / tempo->beats_per_bar;
  const double bar = floor(bars + 1e-9);
  const TimePosition position = {.frame = frame,
                                 .speed = speed,
                                 .beats_per_minute = beats_per_minute,
                                 .beat = tempo->beats + beats,
                                 .bar_beat = fmax(bars - bar, 0.0) * tempo->beats_per_bar,
                                 .bar = (uint64_t)bar,
                                 .beats_per_bar = (uint32_t)tempo->beats_per_bar,
                                 .beat_unit = (uint32_t)tempo->beat_unit};

  self->beats_per_minute = position.beats_per_minute;
  for (size_t i = 0; i < self->insert->n_instances; ++i) {
    events_send_position(self->insert->instances[i], offset, &position);
  }
}

static void
send_midi(const Timeline* self, uint32_t offset, const uint8_t* message, uint32_t size)
{
  for (size_t i = 0; i < self->insert->n_instances; ++i) {
    events_send_midi(self->insert->instances[i], offset, message, size);
  }
}

/// Sends a message of the song, and keeps count of the notes and pedals that are down.
static void
send_message(Timeline* self, uint32_t offset, const uint8_t* message, uint32_t size)
{
  const LV2_Midi_Message_Type type = lv2_midi_message_type(message);
  const uint8_t channel = message[0] % 16;

  if (type == LV2_MIDI_MSG_NOTE_ON && message[2]) {
    uint8_t* const n_held = &self->n_held[channel][message[1]];
    *n_held = (uint8_t)MIN(*n_held + 1, UINT8_MAX);
  } else if (type == LV2_MIDI_MSG_NOTE_ON || type == LV2_MIDI_MSG_NOTE_OFF) {
    // LV2 forbids a note-on with a velocity of 0 as a release.
    const uint8_t velocity = type == LV2_MIDI_MSG_NOTE_ON ? DEFAULT_VELOCITY : message[2];
    uint8_t* const n_held = &self->n_held[channel][message[1]];
    *n_held = (uint8_t)MAX(*n_held - 1, 0);
    send_midi(self, offset, (uint8_t[]){LV2_MIDI_MSG_NOTE_OFF + channel, message[1], velocity}, 3);
    return;
  }

  for (size_t i = 0; type == LV2_MIDI_MSG_CONTROLLER && i < sizeof(pedals); ++i) {
    if (message[1] == pedals[i]) {
      self->is_pedal_down[channel][i] = message[2]; // A piano may take less than 64 as half down
    }
  }
  send_midi(self, offset, message, size);
}

static void
release_all(Timeline* self, uint32_t offset)
{
  for (uint8_t channel = 0; channel < 16; ++channel) {
    for (uint8_t key = 0; key < 128; ++key) {
      while (self->n_held[channel][key]) {
        send_message(self, offset, (uint8_t[]){LV2_MIDI_MSG_NOTE_ON + channel, key, 0}, 3);
      }
    }
    for (size_t i = 0; i < sizeof(pedals); ++i) {
      if (self->is_pedal_down[channel][i]) {
        send_message(self, offset, (uint8_t[]){LV2_MIDI_MSG_CONTROLLER + channel, pedals[i], 0}, 3);
      }
    }
  }
}

static void
set_tempo_port(const Timeline* self)
{
  if (self->tempo_port) {
    const PortRange range = port_range(self->tempo_port, self->rate);
    insert_set(self->insert, self->tempo_port->index,
               fminf(fmaxf((float)self->beats_per_minute, range.minimum), range.maximum));
  }
}

/// Sends what comes before the frame `end`, in order, to the run that starts at `start`.
static void
send_until(Timeline* self, uint64_t start, uint64_t end)
{
  for (;;) {
    const uint64_t change = self->n_tempos ? frame_at(self->tempos->seconds, self->rate) : NEVER;
    const uint64_t event = self->n_events
                             ? frame_at(song_seconds_at(self->song, self->events->tick), self->rate)
                             : self->release_frame;
    if (earlier(change, event) >= end) {
      return;
    }

    if (change <= event) {
      send_position(self, self->tempos, change, (uint32_t)(change - start), 1.0);
      self->tempo = self->tempos;
      ++self->tempos;
      --self->n_tempos;
    } else if (self->n_events) {
      if (event_is_message(self->events)) {
        send_message(self, (uint32_t)(event - start), song_bytes(self->song, self->events),
                     self->events->size);
      }
      ++self->events;
      --self->n_events;
    } else {
      release_all(self, (uint32_t)(event - start));
      self->release_frame = NEVER;
    }
  }
}

const Port*
find_tempo_port(const Plugin* plugin)
{
  for (const Port* port = plugin->ports; port < plugin->ports + plugin->n_ports; ++port) {
    if (port_is_control_input(port) && !strcmp(port->designation, LV2_TIME__beatsPerMinute)) {
      return port;
    }
  }
  return NULL;
}

bool
follows_tempo(const Plugin* plugin)
{
  return events_find_port(plugin, PORT_POSITION) || find_tempo_port(plugin);
}

void
timeline_init(Timeline* self,
              const Insert* insert,
              const Song* song,
              double bpm,
              const Port* tempo_port)
{
  *self = (Timeline){.insert = insert,
                     .rate = (double)insert->instances[0]->features.rate,
                     .song = song,
                     .events = song->events,
                     .n_events = song->n_events,
                     .tempos = song->n_tempos ? song->tempos : &self->steady,
                     .n_tempos = song->n_tempos ? song->n_tempos : bpm > 0.0,
                     .steady = {.quarters_per_minute = bpm, .beats_per_bar = 4, .beat_unit = 4}};
  self->release_frame = frame_at(song->seconds, self->rate);
  if (self->n_tempos) {
    self->tempo_port = tempo_port;
    send_position(self, self->tempos, frame_at(self->tempos->seconds, self->rate), 0, 0.0);
    set_tempo_port(self);
  }
}

/// JUCE's plugins, whose controls are all parameters, forget the transport at each run.
static bool
forgets_transport(const Timeline* self)
{
  const Plugin* const plugin = self->insert->instances[0]->plugin;
  return plugin->n_total > plugin->n_ports;
}

void
timeline_stand(Timeline* self)
{
  if (self->n_tempos && forgets_transport(self)) {
    send_position(self, self->tempos, frame_at(self->tempos->seconds, self->rate), 0, 0.0);
  }
}

void
timeline_send(Timeline* self, uint64_t start, uint32_t n_frames)
{
  if (self->tempo && forgets_transport(self)) {
    send_position(self, self->tempo, start, 0, 1.0);
  }

  // A control has one value for the whole block: the tempo of its first frame.
  send_until(self, start, start + 1);
  set_tempo_port(self);
  send_until(self, start, start + n_frames);
}
