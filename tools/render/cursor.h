// SPDX-License-Identifier: ISC

// Plays a lane's points on a clock of frames.

#ifndef DEZIP_RENDER_CURSOR_H
#define DEZIP_RENDER_CURSOR_H

#include "formats/automation/automation.h"
#include "render/smoothing.h"

#include <stdbool.h>
#include <stdint.h>

/// The frame of what does not happen.
#define NEVER UINT64_MAX

typedef struct {
  const Lane* lane;
  Smoothing smoothing;
  double rate;
  size_t n_passed;     ///< Points at or before the last frame sought
  uint64_t last_frame; ///< Of the last point passed
  uint64_t next_frame; ///< Of the next point, or NEVER
} Cursor;

static inline uint64_t
earlier(uint64_t a, uint64_t b)
{
  return a < b ? a : b;
}

/// Returns the frame nearest to a time.
uint64_t
frame_at(double seconds, double rate);

Cursor
cursor_begin(const Lane* lane, const Smoothing* smoothing, double rate);

/// Passes the points up to and at `frame`, which never goes back.
void
cursor_seek(Cursor* cursor, uint64_t frame);

/// Like cursor_seek(), but stops before a point that is not `value`. The others change nothing.
void
cursor_pass_repeats(Cursor* cursor, uint64_t frame, float value);

/// Whether the value changes on the way to the next point.
bool
cursor_is_ramping(const Cursor* cursor);

/// Returns the value at a frame from `last_frame` to `next_frame`. The first holds from the start.
float
cursor_value(const Cursor* cursor, uint64_t frame);

#endif
