// SPDX-License-Identifier: ISC

// Every lane in every mode asked for, played row by row.

#ifndef DEZIP_RENDER_SMOOTH_PLAYBACK_H
#define DEZIP_RENDER_SMOOTH_PLAYBACK_H

#include "render/smooth/request.h"
#include "render/smooth/track.h"
#include "support/progress.h"

#include <glib.h>

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const SmoothRequest* request;
  const Automation* automation;
  const Plugin* plugin;
  Track* tracks; ///< Lane by lane, and within a lane mode by mode
  size_t n_tracks;
  size_t n_modes;
  GPtrArray* resets;   ///< The times that each lane's tracks point to
  bool samples_frames; ///< Row N is the picture's frame N, and not the end of block N
  bool has_rows;
  uint64_t row;     ///< The number of the last row, or before the first, of that
  uint64_t frame;   ///< Where the last row ends
  uint64_t end;     ///< The frame of the file's last row
  bool is_too_long; ///< It stopped at the limit, and reported that
  Progress progress;
} Playback;

/// Reports why the lanes cannot be played, if so. Clear the playback in either case.
bool
playback_init(Playback* self,
              const SmoothRequest* request,
              Automation* input,
              const Plugin* plugin);

void
playback_clear(Playback* self);

/// Moves `frame` on by a row, or returns false if all has come to rest. The caller runs the tracks.
bool
playback_next_row(Playback* self);

/// Runs a track to the last row, and returns its value there.
float
playback_value(Playback* self, size_t track);

/// Makes the next row the last one in which nothing changes, if there is such a row.
void
playback_skip_rest(Playback* self);

/// Returns the time of the last row, in seconds.
double
playback_time(const Playback* self);

/// Returns the lane's name, with the mode's if there are several. Free it.
char*
playback_name(const Playback* self, size_t track);

#endif
