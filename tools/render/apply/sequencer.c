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
               RunLimits limits)
{
  const Plugin* const effect = insert->instances[0]->plugin;
  *sequencer = (Sequencer){.insert = insert,
                           .smoothed = g_new0(SmoothedLane, effect->n_ports),
                           .stepped = g_new0(SteppedLane, effect->n_ports),
                           .slice = limits.is_fixed ? limits.max_frames : request->slice,
                           .is_fixed = limits.is_fixed};

  const TrackSetup setup = {.plugin = control, .rate = limits.rate, .ramp_step = sequencer->slice};
  bool ok = true;
  for (uint32_t i = 0; ok && i < effect->n_ports; ++i) {
    const Port* const port = &effect->ports[i];
    const Lane* const lane = lanes[i];
    const Smoothing smoothing = smoothing_for(&request->options, port, limits.rate);
    const bool is_smoothed = !request->is_raw && port_is_smoothable(port);

    if (lane && is_smoothed) {
      SmoothedLane* const smoothed = &sequencer->smoothed[sequencer->n_smoothed++];
      smoothed->port = i;
      ok = track_init(&smoothed->track, lane, &smoothing, setup);
      insert_set(insert, i, ok ? *smoothed->track.out : 0.0F);
    } else if (lane) {
      sequencer->stepped[sequencer->n_stepped++] =
        (SteppedLane){cursor_begin(lane, &smoothing, limits.rate), port};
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
  const uint64_t next_step = send_steps(sequencer);
  const uint64_t next_move = rests_until(sequencer);
  const bool is_moving = sequencer->is_fixed || grid->n_open || next_move <= now;

  const uint32_t n_ahead = is_moving ? slice_open(grid, sequencer->slice) : 0;
  for (size_t i = 0; n_ahead && i < sequencer->n_smoothed; ++i) {
    SmoothedLane* const lane = &sequencer->smoothed[i];
    if (track_rests_until(&lane->track) < now + n_ahead) {
      insert_set(sequencer->insert, lane->port, track_advance(&lane->track, now + n_ahead));
    }
  }

  const uint64_t cut =
    sequencer->is_fixed ? NEVER : earlier(next_step, is_moving ? NEVER : next_move);
  return slice_take(grid, (uint32_t)earlier(n_left, cut - now), is_moving);
}

void
sequencer_run(Sequencer* sequencer, float* frames, uint32_t n_frames)
{
  for (uint32_t done = 0; done < n_frames;) {
    const uint32_t n = prepare_run(sequencer, n_frames - done);
    insert_run(sequencer->insert, frames + (size_t)done * sequencer->insert->n_channels, n);
    done += n;
  }
}
