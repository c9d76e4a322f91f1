// SPDX-License-Identifier: ISC

#include "render/apply/timeline.h"

#include "host/events.h"

#include <lv2/time/time.h>

#include <math.h>
#include <string.h>

/// A song's tempo is in quarter notes, and LV2's is in the beats of the metre.
static void
send_position(Timeline* self, uint32_t offset, double speed)
{
  const SongTempo* const tempo = self->tempos;
  const double beats_per_quarter = tempo->beat_unit / 4.0;
  const double bar = floor(tempo->bars + 1e-9);
  const TimePosition position = {.frame = frame_at(tempo->seconds, self->rate),
                                 .speed = speed,
                                 .beats_per_minute = tempo->quarters_per_minute * beats_per_quarter,
                                 .beat = tempo->quarters * beats_per_quarter,
                                 .bar_beat = fmax(tempo->bars - bar, 0.0) * tempo->beats_per_bar,
                                 .bar = (uint64_t)bar,
                                 .beats_per_bar = (uint32_t)tempo->beats_per_bar,
                                 .beat_unit = (uint32_t)tempo->beat_unit};

  self->beats_per_minute = position.beats_per_minute;
  for (size_t i = 0; i < self->insert->n_instances; ++i) {
    events_send_position(self->insert->instances[i], offset, &position);
  }
}

static void
send_midi(const Timeline* self, uint32_t offset)
{
  for (size_t i = 0; self->events->size && i < self->insert->n_instances; ++i) {
    events_send_midi(self->insert->instances[i], offset, self->events->bytes, self->events->size);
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
    const uint64_t event = self->n_events ? frame_at(self->events->seconds, self->rate) : NEVER;
    if (earlier(change, event) >= end) {
      return;
    }

    if (change <= event) {
      send_position(self, (uint32_t)(change - start), 1.0);
      ++self->tempos;
      --self->n_tempos;
    } else {
      send_midi(self, (uint32_t)(event - start));
      ++self->events;
      --self->n_events;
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
                     .events = song->events,
                     .n_events = song->n_events,
                     .tempos = song->n_tempos ? song->tempos : &self->steady,
                     .n_tempos = song->n_tempos ? song->n_tempos : bpm > 0.0,
                     .steady = {.quarters_per_minute = bpm, .beats_per_bar = 4, .beat_unit = 4}};
  if (self->n_tempos) {
    self->tempo_port = tempo_port;
    send_position(self, 0, 0.0);
    set_tempo_port(self);
  }
}

void
timeline_send(Timeline* self, uint64_t start, uint32_t n_frames)
{
  // A control has one value for the whole run: the tempo of its first frame.
  send_until(self, start, start + 1);
  set_tempo_port(self);
  send_until(self, start, start + n_frames);
}
