// SPDX-License-Identifier: ISC

#include "render/apply/sequencer.h"

#include <glib.h>

#include <math.h>
#include <stdlib.h>

/// The control's limits keep the modes that overshoot inside them.
static Smoothing
smoothing_for(const SmoothingOptions* options, const Port* port, double rate)
{
  Smoothing smoothing = options->smoothing;
  const PortRange range = port_range(port, rate);
  if (isfinite(range.minimum) && isfinite(range.maximum)) {
    smoothing.minimum = (double)range.minimum;
    smoothing.maximum = (double)range.maximum;
  }
  if (!options->scale && port->flags & PORT_LOGARITHMIC) {
    smoothing.scale = DEZIP_SCALE_LOGARITHMIC;
  }
  smoothing.interpolate = smoothing.interpolate && port_is_continuous(port);
  return smoothing;
}

bool
sequencer_init(Sequencer* sequencer,
               const ApplyRequest* request,
               const Lane* const* lanes,
               const Insert* insert,
               const Plugin* control,
               RunLengths lengths)
{
  const Plugin* const plugin = insert->instances[0]->plugin;
  const double rate = (double)insert->instances[0]->features.rate;
  *sequencer = (Sequencer){.insert = insert,
                           .lengths = lengths,
                           .smoothed = g_new0(SmoothedLane, plugin->n_ports),
                           .stepped = g_new0(SteppedLane, plugin->n_ports)};

  const TrackSetup setup = {.plugin = control, .rate = rate, .ramp_step = lengths.slice};
  bool ok = true;
  for (uint32_t i = 0; ok && i < plugin->n_ports; ++i) {
    const Port* const port = &plugin->ports[i];
    const Lane* const lane = lanes[i];
    const Smoothing smoothing = smoothing_for(&request->options, port, rate);
    const bool is_smoothed = !request->is_raw && port_is_smoothable(port);

    if (lane && is_smoothed) {
      SmoothedLane* const smoothed = &sequencer->smoothed[sequencer->n_smoothed++];
      smoothed->port = i;
      ok = track_init(&smoothed->track, lane, &smoothing, setup);
      insert_set(insert, i, ok ? *smoothed->track.out : 0.0F);
    } else if (lane) {
      Cursor cursor = cursor_begin(lane, &smoothing, rate);
      sequencer->stepped[sequencer->n_stepped++] = (SteppedLane){cursor, port};
      cursor_seek(&cursor, 0);
      if (!(port->flags & PORT_TRIGGER)) {
        insert_set(insert, i, cursor_value(&cursor, 0));
      }
    }
  }
  return ok;
}

void
sequencer_clear(Sequencer* sequencer)
{
  for (size_t i = 0; i < sequencer->n_smoothed; ++i) {
    track_clear(&sequencer->smoothed[i].track);
  }
  free(sequencer->smoothed);
  free(sequencer->stepped);
}

/// Sets the controls that are not smoothed, and returns the frame of the next step.
static uint64_t
send_steps(Sequencer* sequencer)
{
  const uint64_t now = sequencer->grid.frame;
  uint64_t next = NEVER;
  for (SteppedLane* lane = sequencer->stepped; lane < sequencer->stepped + sequencer->n_stepped;
       ++lane) {
    Cursor* const cursor = &lane->cursor;
    const bool is_at_point = cursor->next_frame <= now;
    cursor_seek(cursor, now);

    // A trigger fires for one run at each point.
    const bool is_released = lane->port->flags & PORT_TRIGGER && !is_at_point;
    insert_set(sequencer->insert, lane->port->index,
               is_released ? port_range(lane->port, cursor->rate).initial
                           : cursor_value(cursor, now));
    next = earlier(next, cursor->next_frame);
  }
  return next;
}

static uint64_t
rests_until(const Sequencer* sequencer)
{
  uint64_t until = NEVER;
  for (size_t i = 0; i < sequencer->n_smoothed; ++i) {
    until = earlier(until, track_rests_until(&sequencer->smoothed[i].track));
  }
  return until;
}

/// Sets the controls for the next run, and returns its length.
static uint32_t
prepare_run(Sequencer* sequencer, uint32_t n_left)
{
  SliceGrid* const grid = &sequencer->grid;
  const uint64_t now = grid->frame;
  const uint32_t grain = sequencer->lengths.grain;
  const uint64_t end = now + n_left;

  // Runs end on the grain: after the next step, and before the next move.
  const uint64_t next_step = round_up(earlier(send_steps(sequencer), end), grain);
  const uint64_t next_move = earlier(rests_until(sequencer), end) / grain * grain;
  const bool is_moving = grid->n_open || next_move <= now;

  const uint32_t n_ahead = is_moving ? slice_next(grid, sequencer->lengths.slice, n_left) : 0;
  for (size_t i = 0; n_ahead && i < sequencer->n_smoothed; ++i) {
    SmoothedLane* const lane = &sequencer->smoothed[i];
    if (track_rests_until(&lane->track) < now + n_ahead) {
      insert_set(sequencer->insert, lane->port, track_advance(&lane->track, now + n_ahead));
    }
  }

  const uint64_t cut = earlier(next_step, is_moving ? end : next_move);
  return slice_take(grid, (uint32_t)(cut - now), is_moving);
}

void
sequencer_settle(const Sequencer* sequencer, uint64_t n_frames)
{
  // The length is the same with any block, so that a plugin's own oscillators are too.
  const RunLengths lengths = sequencer->lengths;
  uint64_t n_left = round_up(round_up(n_frames, APPLY_DEFAULT_BLOCK), lengths.grain);
  while (n_left) {
    const uint32_t n = (uint32_t)((n_left - 1) % lengths.block) + 1;
    insert_idle(sequencer->insert, n);
    n_left -= n;
  }
}

void
sequencer_run(Sequencer* sequencer, float* frames, const float* side_frames)
{
  const ChannelCounts channels = sequencer->insert->channels;
  for (uint32_t done = 0; done < sequencer->lengths.block;) {
    const uint64_t start = sequencer->grid.frame;
    const uint32_t n = prepare_run(sequencer, sequencer->lengths.block - done);
    timeline_send(&sequencer->timeline, start, n);
    insert_run(sequencer->insert, frames + (size_t)done * channels.n_main,
               side_frames + (size_t)done * channels.n_side, n);
    done += n;
  }
}
