// SPDX-License-Identifier: ISC

/* Which tracks of a song share their 16 channels, and so one instance of the plugin.

   Those are a *group*: the tracks that name one port and device, or each track by itself. */

#ifndef DEZIP_RENDER_MIDI_ROUTING_H
#define DEZIP_RENDER_MIDI_ROUTING_H

#include "formats/midi/song.h"

enum {
  NO_GROUP = -1,
};

typedef struct {
  int group; ///< The number of the group's first track, or NO_GROUP if it is not smoothed
  bool has_notes;
  uint16_t kept_channels; ///< Those that a track with NO_GROUP uses too; bit 0 is channel 1
  GArray* events;         ///< In a group's first track: the indices of all the group's events
} Route;

/// Returns a route for each track. It warns of tracks that move from one device to another.
Route*
routes_new(const Song* song, bool separate_tracks);

void
routes_free(Route* routes, const Song* song);

#endif
