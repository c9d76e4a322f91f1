// SPDX-License-Identifier: ISC

// Sends an insert the MIDI events and the changes of transport that fall in each block.

#ifndef DEZIP_RENDER_APPLY_TIMELINE_H
#define DEZIP_RENDER_APPLY_TIMELINE_H

#include "formats/midi/song.h"
#include "render/apply/insert.h"
#include "render/cursor.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const Insert* insert;
  double rate;
  const Song* song;
  const SongEvent* events; ///< Those still to come, as with the tempos
  size_t n_events;
  const SongTempo* tempos;
  size_t n_tempos;
  const SongTempo* tempo;    ///< The one in force, or NULL before the transport rolls
  SongTempo steady;          ///< The one tempo, if there is no song
  const Port* tempo_port;    ///< A control that is to follow the tempo, or NULL
  double beats_per_minute;   ///< As last sent
  uint64_t release_frame;    ///< The song's end, or NEVER once that has passed
  uint8_t n_held[16][128];   ///< By channel and key: note-ons that have had no note-off
  bool is_pedal_down[16][3]; ///< By channel: sustain, sostenuto and hold 2
} Timeline;

/// Returns the control input that is designated time:beatsPerMinute, or NULL.
const Port*
find_tempo_port(const Plugin* plugin);

bool
follows_tempo(const Plugin* plugin);

/** Follows `song`, or else a steady `bpm` in 4/4, or with an empty song and 0 does nothing.

    The next run finds the transport standing at the start. `self` must not move afterwards, and
    `song` must outlive it. */
void
timeline_init(Timeline* self,
              const Insert* insert,
              const Song* song,
              double bpm,
              const Port* tempo_port);

/// Prepares a block before frame 0, in which the transport stands.
void
timeline_stand(Timeline* self);

/** Prepares the block of `n_frames` from the frame `start`. The transport rolls from frame 0.

    Notes and pedals that are still down at the song's end are released on that frame. */
void
timeline_send(Timeline* self, uint64_t start, uint32_t n_frames);

#endif
