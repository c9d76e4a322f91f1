// SPDX-License-Identifier: ISC

#include "render/apply/sequencer.h"

#include "engine/engine.h"
#include "render/align.h"
#include "render/no_lag.h"

#include <math.h>

// A smoother joins a ramp's goals by itself, so they need be no closer than this many frames.
enum {
  TRACE_RAMP_STEP = 32,
  CURVE_RAMP_STEP = SLICE_DEFAULT_SIZE,
};

/// Gives a lane points of its own, on a clock that starts early enough for every move.
static void
bring_forward(PlayedLane* played, Smoothing* smoothing, const Schedule* schedule)
{
  const double rate = schedule->rate;
  if (no_lag_is_wanted(smoothing)) {
    // The audio goes on beyond the rows, with their values held. By law 3 a move is over by then.
    const double step_ms = fmax(smoothing->time_ms, smoothing_traits(smoothing)->own_step_ms);
    const Automation span = {.start = 0.0,
                             .end = schedule->automation->end + 4.0 * step_ms / 1000.0};
    played->lane =
      no_lag_smooth(&played->lane, smoothing, &span, schedule->request->options.reading.frame_rate);
  } else if (smoothing->alignment != ALIGN_START && smoothing->enabled) {
    played->lane.points = align_points(&played->lane, smoothing, rate);
  } else {
    return;
  }

  Point* const points = played->lane.points;
  played->owns_points = true;
  played->n_early = round_up(frame_at(fmax(-points[0].time, 0.0), rate), APPLY_DEFAULT_BLOCK);
  for (size_t i = 0; i < played->lane.n_points; ++i) {
    points[i].time += (double)played->n_early / rate;
  }
}

/// Returns whether the control glides with these settings.
static bool
configure(const Insert* insert, const Port* port, const Smoothing* smoothing)
{
  bool glides = false;
  for (size_t i = 0; i < insert->n_instances; ++i) {
    Engine* const engine = insert->instances[i]->engine;
    Knob* const knob = engine_knob(engine, port->index);
    if (knob) {
      knobs_configure(&engine->knobs, knob, smoothing_settings(smoothing));
      glides = knobs_glide(&engine->knobs, knob);
    }
  }
  return glides;
}

static uint32_t
find_ramp_step(const Schedule* schedule, const PlayedLane* played, const Smoothing* smoothing)
{
  const uint32_t asked = schedule->request->slice;
  const uint32_t slice = asked ? asked : schedule->plan.controls[played->port->index].slice;
  if (!played->glides || slice == SLICE_NONE) {
    // Controls are measured with one value in so many frames, and longer steps may zipper.
    const bool is_long = schedule->block > APPLY_DEFAULT_BLOCK && !schedule->request->is_raw;
    return is_long ? APPLY_DEFAULT_BLOCK : played->glides ? schedule->block : 0;
  }
  if (!(smoothing->time_ms > 0.0)) {
    return slice;
  }
  return smoothing_traits(smoothing)->joins_goals ? MAX(slice, TRACE_RAMP_STEP)
         : asked                                  ? asked
                                                  : MAX(slice, CURVE_RAMP_STEP);
}

static void
add_lane(Sequencer* self, const Port* port)
{
  const Schedule* const schedule = self->schedule;
  PlayedLane* const played = &self->lanes[self->n_lanes++];
  *played = (PlayedLane){port, .lane = *schedule->lanes[port->index]};

  Smoothing smoothing = schedule_smoothing(schedule, port);
  DezipScale ramp_scale = schedule_ramp_scale(schedule, port);
  played->glides = configure(self->insert, port, &smoothing);
  if (played->glides && no_lag_is_wanted(&smoothing)) {
    // The whole curve is worked out on one scale, and octaves cannot reach 0.
    const bool fits = ramp_scale != DEZIP_SCALE_LOGARITHMIC || lane_lowest(&played->lane) > 0.0F;
    ramp_scale = smoothing.scale = smoothing.interpolate && fits ? ramp_scale : smoothing.scale;
  }
  if (played->glides) {
    bring_forward(played, &smoothing, schedule);
    configure(self->insert, port, &smoothing);
  }
  played->ramp_step =
    (uint32_t)round_up(find_ramp_step(schedule, played, &smoothing), schedule->grain);
  smoothing.scale = ramp_scale;

  // A second row at time 0 is a step, unless the control cannot glide.
  played->cursor = cursor_begin(&played->lane, &smoothing, schedule->rate);
  Cursor at_start = played->cursor;
  cursor_seek(&at_start, 0);
  played->goal = played->glides ? played->lane.points->value : cursor_value(&at_start, 0);
  if (!(port->flags & PORT_TRIGGER)) {
    insert_set(self->insert, port->index, played->goal);
  }
}

void
sequencer_init(Sequencer* sequencer, const Schedule* schedule, const Insert* insert)
{
  const Plugin* const plugin = schedule->plugin;
  *sequencer = (Sequencer){.insert = insert,
                           .schedule = schedule,
                           .lanes = g_new0(PlayedLane, plugin->n_total + 1),
                           .cues = g_array_new(false, false, sizeof(Cue))};
  for (size_t i = 0; i < insert->n_instances; ++i) {
    instance_use_plan(insert->instances[i], &schedule->plan);
  }
  for (uint32_t i = 0; i < plugin->n_total; ++i) {
    if (schedule->lanes[i]) {
      add_lane(sequencer, &plugin->ports[i]);
    }
  }
}

void
sequencer_clear(Sequencer* sequencer)
{
  for (size_t i = 0; i < sequencer->n_lanes; ++i) {
    g_free(sequencer->lanes[i].owns_points ? sequencer->lanes[i].lane.points : NULL);
  }
  g_free(sequencer->lanes);
  g_clear_pointer(&sequencer->cues, g_array_unref);
}

/* A ramp that glides is sent as its value at the end of each step. One that does not has one value
   for each block, as in a DAW. A trigger fires at each of its points. */
static void
add_cues(Sequencer* self, PlayedLane* played, uint32_t n_frames)
{
  Cursor* const cursor = &played->cursor;
  const uint32_t step = played->ramp_step;
  const int64_t start = self->frame + (int64_t)played->n_early;

  // A parameter's first value is a message in the first run, which would undo a goal before it.
  const int64_t earliest = played->port->property && played->glides && !self->has_run;
  for (int64_t at = MAX(start, 0); at < start + n_frames;) {
    const uint64_t frame = (uint64_t)at;
    const bool is_at_point = cursor->next_frame <= frame;
    cursor_seek(cursor, frame);

    const bool is_stepped = step && cursor_is_ramping(cursor);
    const uint64_t next =
      earlier(cursor->next_frame, is_stepped ? frame - frame % step + step : NEVER);
    const float goal = cursor_value(cursor, is_stepped && played->glides ? next : frame);
    if (played->port->flags & PORT_TRIGGER ? is_at_point : goal != played->goal) {
      const uint32_t offset = (uint32_t)MAX(at - start, earliest);
      g_array_append_vals(self->cues, &(Cue){offset, played->port->index, goal}, 1);
    }
    played->goal = goal;
    at = (int64_t)earlier(next, INT64_MAX);
  }
}

static int
compare_cues(const void* a, const void* b)
{
  const uint32_t first = ((const Cue*)a)->frame;
  const uint32_t second = ((const Cue*)b)->frame;
  return (first > second) - (first < second);
}

static Block
next_block(Sequencer* self, uint32_t n_frames)
{
  g_array_set_size(self->cues, 0);
  for (size_t i = 0; i < self->n_lanes; ++i) {
    add_cues(self, &self->lanes[i], n_frames);
  }
  if (self->n_lanes > 1) {
    g_array_sort(self->cues, compare_cues);
  }
  self->frame += n_frames;
  self->has_run = true;
  return (Block){n_frames, (const Cue*)(void*)self->cues->data, self->cues->len,
                 .slice = self->schedule->request->slice};
}

void
sequencer_settle(Sequencer* sequencer, uint64_t n_frames)
{
  for (size_t i = 0; i < sequencer->n_lanes; ++i) {
    n_frames = MAX(n_frames, sequencer->lanes[i].n_early);
  }

  // The length is the same with any block, so that a plugin's own oscillators are too.
  const Schedule* const schedule = sequencer->schedule;
  sequencer->frame = -(int64_t)round_up(round_up(n_frames, APPLY_DEFAULT_BLOCK), schedule->grain);
  while (sequencer->frame) {
    timeline_stand(&sequencer->timeline);
    const Block block =
      next_block(sequencer, (uint32_t)((-sequencer->frame - 1) % schedule->block) + 1);
    insert_idle(sequencer->insert, &block);
  }
}

void
sequencer_run(Sequencer* sequencer, float* frames, const float* side_frames)
{
  timeline_send(&sequencer->timeline, (uint64_t)sequencer->frame, sequencer->schedule->block);
  const Block block = next_block(sequencer, sequencer->schedule->block);
  insert_run(sequencer->insert, frames, side_frames, &block);
}
