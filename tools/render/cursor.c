// SPDX-License-Identifier: ISC

#include "render/cursor.h"

#include <float.h>
#include <math.h>

uint64_t
frame_at(double seconds, double rate)
{
  return (uint64_t)llround(seconds * rate);
}

Cursor
cursor_begin(const Lane* lane, const Smoothing* smoothing, double rate)
{
  return (Cursor){lane, *smoothing, rate, 0, 0, frame_at(lane->points[0].time, rate)};
}

static void
pass_point(Cursor* cursor)
{
  const Lane* const lane = cursor->lane;
  cursor->last_frame = cursor->next_frame;
  cursor->next_frame = ++cursor->n_passed < lane->n_points
                         ? frame_at(lane->points[cursor->n_passed].time, cursor->rate)
                         : NEVER;
}

void
cursor_seek(Cursor* cursor, uint64_t frame)
{
  while (cursor->next_frame <= frame) {
    pass_point(cursor);
  }
}

void
cursor_pass_repeats(Cursor* cursor, uint64_t frame, float value)
{
  while (cursor->next_frame <= frame && cursor->lane->points[cursor->n_passed].value == value) {
    pass_point(cursor);
  }
}

bool
cursor_is_ramping(const Cursor* cursor)
{
  const Point* const next = cursor->lane->points + cursor->n_passed;
  return cursor->smoothing.interpolate && cursor->n_passed && cursor->next_frame != NEVER &&
         next[-1].value != next->value;
}

float
cursor_value(const Cursor* cursor, uint64_t frame)
{
  const Point* const last = cursor->lane->points + (cursor->n_passed ? cursor->n_passed - 1 : 0);
  if (!cursor_is_ramping(cursor)) {
    return last->value;
  }
  if (frame == cursor->next_frame) {
    return last[1].value;
  }

  const double from = (double)last[0].value;
  const double to = (double)last[1].value;
  const double u =
    (double)(frame - cursor->last_frame) / (double)(cursor->next_frame - cursor->last_frame);

  // A ramp is straight on its scale. One that touches zero has no octaves to be straight in.
  const DezipScale scale = cursor->smoothing.scale;
  if (scale == DEZIP_SCALE_LOGARITHMIC && from * to > 0.0) {
    const double position =
      dezip_position_from_value(scale, from) + smoothing_distance(&cursor->smoothing, from, to) * u;
    return (float)dezip_value_from_position(scale, position);
  }
  if (scale == DEZIP_SCALE_CIRCULAR) {
    const double value = from + smoothing_distance(&cursor->smoothing, from, to) * u;
    return (float)fmin(fmax(value, -(double)FLT_MAX), (double)FLT_MAX);
  }
  return (float)(from + (to - from) * u);
}
