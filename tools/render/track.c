// SPDX-License-Identifier: ISC

#include "render/track.h"

static uint64_t
next_reset(const Track* track)
{
  return track->setup.n_resets ? frame_at(*track->setup.reset_times, track->setup.rate) : NEVER;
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
  cursor_pass_repeats(&track->cursor, end, last_input);
}

static float*
port_data(Instance* instance, const char* symbol)
{
  float* const control = instance_control(instance, symbol);
  return control ? control : instance->buffers[plugin_port(instance->plugin, symbol)->index];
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

  smoothing_configure(smoothing, track->instance);
  track->in = port_data(track->instance, "in");
  track->out = port_data(track->instance, "out");
  track->reset = port_data(track->instance, "reset");
  track->moving = port_data(track->instance, "moving");

  // One frame before the start sets where it starts, so a second row at time 0 is a step.
  *track->in = lane->points[0].value;
  instance_run(track->instance, 1);
  cursor_pass_repeats(&track->cursor, 0, *track->in);
  return true;
}

void
track_clear(Track* track)
{
  instance_free(track->instance);
}

uint64_t
track_rests_until(const Track* track)
{
  return *track->moving > 0.0F || cursor_is_ramping(&track->cursor) ? track->frame
                                                                    : track->cursor.next_frame;
}

float
track_advance(Track* track, uint64_t end)
{
  Cursor* const cursor = &track->cursor;
  const uint32_t step = track->setup.ramp_step;
  while (track->frame < end) {
    cursor_seek(cursor, track->frame);

    // A ramp's goal is its value at the end of the step, wherever `end` cuts that short.
    uint64_t goal_frame = cursor->next_frame;
    if (cursor_is_ramping(cursor)) {
      goal_frame = earlier(goal_frame, track->frame - track->frame % step + step);
    }
    *track->in = cursor_value(cursor, goal_frame);

    const uint64_t stop = earlier(goal_frame, prepare_reset(track));
    run_to(track, earlier(earlier(stop, end), track->frame + INT32_MAX), *track->in);
  }
  return *track->out;
}

void
track_render(Track* track, uint32_t n_frames, float* samples, size_t stride)
{
  const uint64_t end = track->frame + n_frames;
  while (track->frame < end) {
    const size_t n = earlier(end, prepare_reset(track)) - track->frame;
    for (size_t i = 0; i < n; ++i) {
      cursor_seek(&track->cursor, track->frame + i);
      track->in[i] = cursor_value(&track->cursor, track->frame + i + 1);
    }

    run_to(track, track->frame + n, track->in[n - 1]);
    for (size_t i = 0; i < n; ++i, samples += stride) {
      *samples = track->out[i];
    }
  }
}
