// SPDX-License-Identifier: ISC

#include "render/smooth/track.h"

#include "render/align.h"
#include "render/no_lag.h"

#include <glib.h>

#include <math.h>

static uint64_t
next_reset(const Track* track)
{
  const TrackSetup* const setup = &track->setup;
  return setup->n_resets ? track->n_early + frame_at(*setup->reset_times, setup->rate) : NEVER;
}

/// Pulls the trigger if a reset is due, and returns the frame by which the next run must end.
static uint64_t
prepare_reset(Track* track)
{
  bool is_due = false;
  for (; next_reset(track) <= track->frame; ++track->setup.reset_times, --track->setup.n_resets) {
    is_due = true;
  }
  *track->reset = is_due ? 1.0F : 0.0F;
  return is_due ? track->frame + 1 : next_reset(track);
}

static void
run_to(Track* track, uint64_t end, float last_input)
{
  instance_run(track->instance, (uint32_t)(end - track->frame));
  track->frame = end;
  cursor_pass_repeats(&track->goals, end, last_input);
}

static float*
port_data(Instance* instance, const char* symbol)
{
  float* const control = instance_control(instance, symbol);
  return control ? control : instance->buffers[plugin_port(instance->plugin, symbol)->index];
}

/// Gives the track a lane of its own, on a clock that starts early enough for every move.
static void
align_track(Track* track, const Lane* lane, const Smoothing* smoothing)
{
  const double rate = track->setup.rate;
  const uint32_t step = track->setup.ramp_step;
  Point* const points = align_points(lane, smoothing, rate);
  track->n_early = (frame_at(fmax(-points[0].time, 0.0), rate) + step - 1) / step * step;
  for (size_t i = 0; i < lane->n_points; ++i) {
    points[i].time += (double)track->n_early / rate;
  }

  track->own_lane = g_new(Lane, 1);
  *track->own_lane = (Lane){.points = points, .n_points = lane->n_points};
  track->goals = cursor_begin(track->own_lane, smoothing, rate);
}

/// Plays what lies before time 0.
static void
play_early(Track* track, bool is_cv)
{
  if (!is_cv) {
    track_advance(track, 0);
  }
  for (float unused = 0.0F; track->frame < track->n_early;) {
    track_render(track, (uint32_t)earlier(track->n_early - track->frame, TRACK_MAX_RENDER), &unused,
                 0);
  }
}

bool
track_init(Track* track, const Lane* lane, const Smoothing* smoothing, TrackSetup setup)
{
  const bool is_cv = plugin_port(setup.plugin, "in")->type == PORT_CV;
  const RunLimits limits = {setup.rate, is_cv ? TRACK_MAX_RENDER : INT32_MAX, false};
  *track = (Track){.cursor = cursor_begin(lane, smoothing, setup.rate),
                   .setup = setup,
                   .instance = instance_new(setup.plugin, limits)};
  if (!track->instance) {
    return false;
  }

  track->goals = track->cursor;
  Smoothing played = *smoothing;
  if (no_lag_is_wanted(smoothing)) {
    track->own_lane = g_new(Lane, 1);
    *track->own_lane = no_lag_smooth(lane, &played, setup.file, setup.frame_rate);
    track->goals = cursor_begin(track->own_lane, &played, setup.rate);
  } else if (smoothing->alignment != ALIGN_START && smoothing->enabled) {
    align_track(track, lane, smoothing);
  }

  smoothing_configure(&played, track->instance);
  track->in = port_data(track->instance, "in");
  track->out = port_data(track->instance, "out");
  track->reset = port_data(track->instance, "reset");
  track->moving = port_data(track->instance, "moving");

  // One frame before the start sets where it starts, so a second row at time 0 is a step.
  *track->in = track->goals.lane->points[0].value;
  instance_run(track->instance, 1);
  cursor_pass_repeats(&track->goals, 0, *track->in);
  play_early(track, is_cv);
  return true;
}

void
track_clear(Track* track)
{
  instance_free(track->instance);
  if (track->own_lane) {
    g_free(track->own_lane->points);
    g_free(track->own_lane);
  }
}

bool
track_is_moving(const Track* track)
{
  return *track->moving > 0.0F || cursor_is_ramping(&track->goals);
}

uint64_t
track_rests_until(const Track* track)
{
  const uint64_t until = track_is_moving(track) ? track->frame : track->goals.next_frame;
  return until == NEVER ? NEVER : until - track->n_early;
}

float
track_advance(Track* track, uint64_t end)
{
  Cursor* const cursor = &track->goals;
  const uint32_t step = track->setup.ramp_step;
  end += track->n_early;
  while (track->frame < end) {
    cursor_seek(cursor, track->frame);

    // A ramp's goal is its value at the end of the step.
    uint64_t goal_frame = cursor->next_frame;
    if (cursor_is_ramping(cursor)) {
      goal_frame = earlier(earlier(goal_frame, end), track->frame - track->frame % step + step);
    }
    *track->in = cursor_value(cursor, goal_frame);

    const uint64_t stop = earlier(goal_frame, prepare_reset(track));
    run_to(track, earlier(earlier(stop, end), track->frame + INT32_MAX), *track->in);
  }
  return *track->out;
}

float
track_sample(Track* track, uint64_t frame)
{
  track_advance(track, frame);
  frame += track->n_early;
  cursor_seek(&track->goals, frame);
  *track->in = cursor_value(&track->goals, frame);
  prepare_reset(track);
  run_to(track, frame, *track->in);
  return *track->out;
}

void
track_render(Track* track, uint32_t n_frames, float* samples, size_t stride)
{
  const uint64_t end = track->frame + n_frames;
  while (track->frame < end) {
    const size_t n = earlier(end, prepare_reset(track)) - track->frame;
    for (size_t i = 0; i < n; ++i) {
      cursor_seek(&track->goals, track->frame + i);
      track->in[i] = cursor_value(&track->goals, track->frame + i + 1);
    }

    run_to(track, track->frame + n, track->in[n - 1]);
    for (size_t i = 0; i < n; ++i, samples += stride) {
      *samples = track->out[i];
    }
  }
}
