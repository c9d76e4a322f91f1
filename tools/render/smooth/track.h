// SPDX-License-Identifier: ISC

// A lane on its way through an instance of dezip's control or cv plugin.

#ifndef DEZIP_RENDER_SMOOTH_TRACK_H
#define DEZIP_RENDER_SMOOTH_TRACK_H

#include "host/instance.h"
#include "render/cursor.h"

#include <stdbool.h>
#include <stdint.h>

enum {
  TRACK_MAX_RENDER = 1024, ///< Frames in one track_render()
};

/// What the tracks of one command have in common.
typedef struct {
  const Plugin* plugin; ///< control for track_advance(), or cv for track_render()
  double rate;
  uint32_t ramp_step;        ///< For control: frames between the goals that a ramp is sent as
  const double* reset_times; ///< Sorted
  size_t n_resets;
  const Automation* file; ///< For no_lag_smooth(), as is the next
  double frame_rate;
} TrackSetup;

typedef struct {
  Cursor cursor;    ///< On the lane as it was given, and never moved
  Cursor goals;     ///< On the lane as it is played
  Lane* own_lane;   ///< The lane as it is played, if that is another
  uint64_t n_early; ///< Frames that are played before time 0, and that `frame` includes
  TrackSetup setup; ///< Its resets are those still to come
  Instance* instance;
  float* in;
  const float* out;
  float* reset;
  const float* moving;
  uint64_t frame;
} Track;

/** Starts at rest at the lane's first value, or reports why not. Clear the track in either case.

    If alignment has a move set off before time 0, the track starts within that move. */
bool
track_init(Track* track, const Lane* lane, const Smoothing* smoothing, TrackSetup setup);

void
track_clear(Track* track);

/// Whether the value is still on its way.
bool
track_is_moving(const Track* track);

/// Returns the frame up to which nothing will change: its own frame while it moves, or NEVER.
uint64_t
track_rests_until(const Track* track);

/// Runs to the frame `end` and returns the value then. Each point takes effect on its own frame.
float
track_advance(Track* track, uint64_t end);

/// Like track_advance(), and the points at `frame` itself have taken effect too.
float
track_sample(Track* track, uint64_t frame);

/// Runs for `n_frames`, and writes each sample `stride` floats after the one before.
void
track_render(Track* track, uint32_t n_frames, float* samples, size_t stride);

#endif
