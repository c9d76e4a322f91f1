// SPDX-License-Identifier: ISC

#include "render/midi/routing.h"

#include "support/report.h"

#include <lv2/midi/midi.h>

enum {
  NO_DEVICE = -1,
  MANY_DEVICES = -2,
};

/// Returns the device of each track, and sets `has_notes`.
static int*
find_devices(const Song* song, Route* routes)
{
  int* const devices = g_new(int, song->n_tracks);
  for (size_t t = 0; t < song->n_tracks; ++t) {
    devices[t] = NO_DEVICE;
  }

  for (const SongEvent* event = song->events; event < song->events + song->n_events; ++event) {
    int* const device = &devices[event->track];
    if (event_is_message(event)) {
      *device = *device == NO_DEVICE || *device == event->device ? event->device : MANY_DEVICES;
      routes[event->track].has_notes |=
        lv2_midi_message_type(song_bytes(song, event)) == LV2_MIDI_MSG_NOTE_ON;
    }
  }
  return devices;
}

/// Returns by device the channels of the tracks with MANY_DEVICES. A SysEx may reset them all.
static uint16_t*
find_kept_channels(const Song* song, const int* devices)
{
  uint16_t* const channels = g_new0(uint16_t, UINT16_MAX + 1);
  for (const SongEvent* event = song->events; event < song->events + song->n_events; ++event) {
    if (event_is_message(event) && devices[event->track] == MANY_DEVICES) {
      channels[event->device] |=
        (uint16_t)(event->kind == EVENT_CHANNEL ? 1U << event->bytes[0] % 16 : UINT16_MAX);
    }
  }
  return channels;
}

Route*
routes_new(const Song* song, bool separate_tracks)
{
  Route* const routes = g_new0(Route, song->n_tracks);
  int* const devices = find_devices(song, routes);
  uint16_t* const kept_channels = find_kept_channels(song, devices);

  for (size_t t = 0; t < song->n_tracks; ++t) {
    size_t first = separate_tracks ? t : 0;
    while (devices[first] != devices[t]) {
      ++first;
    }
    routes[t].group = devices[t] >= 0 ? (int)first : NO_GROUP;
    routes[t].kept_channels = devices[t] >= 0 && !separate_tracks ? kept_channels[devices[t]] : 0;
    routes[t].events = g_array_new(false, false, sizeof(uint32_t));
    if (devices[t] == MANY_DEVICES) {
      report_warning("track %zu is not smoothed, nor are its channels, since it moves from one "
                     "MIDI port or device to another",
                     t + 1);
    }
  }
  g_free(devices);
  g_free(kept_channels);

  for (uint32_t i = 0; i < song->n_events; ++i) {
    const int group = routes[song->events[i].track].group;
    if (group != NO_GROUP) {
      g_array_append_val(routes[group].events, i);
    }
  }
  return routes;
}

void
routes_free(Route* routes, const Song* song)
{
  for (size_t t = 0; t < song->n_tracks; ++t) {
    g_array_unref(routes[t].events);
  }
  g_free(routes);
}
