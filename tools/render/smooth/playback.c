// SPDX-License-Identifier: ISC

#include "render/smooth/playback.h"

#include "support/report.h"

#include <glib.h>

#include <math.h>
#include <stdlib.h>

/// Where dezip's gain plugins fall silent
static const float silence_db = -90.0F;

/// Seconds past the limit, in which a move that starts at the limit can end
static const double grace = 600.0;

static bool
has_limits(const Smoothing* smoothing)
{
  return smoothing->minimum < smoothing->maximum;
}

/// Gives "-inf dB" a number: the lower limit, or else silence or the lane's lowest, if lower.
static bool
fill_silence(Lane* lane, const Smoothing* smoothing, const char* file)
{
  float lowest = silence_db;
  for (size_t i = 0; i < lane->n_points; ++i) {
    lowest = isinf(lane->points[i].value) ? lowest : fminf(lowest, lane->points[i].value);
  }

  for (Point* point = lane->points; point < lane->points + lane->n_points; ++point) {
    if (!isinf(point->value)) {
      continue;
    }
    if (!lane->unit || lane->unit->quantity != QUANTITY_DECIBELS) {
      return report_error_at(file, point->line,
                             "-inf in column '%.80s' is not a number; for silence write -inf dB",
                             lane->name);
    }
    point->value = has_limits(smoothing) ? (float)smoothing->minimum : lowest;
  }
  return true;
}

/// Refuses at once a lane whose speed clamp would keep it moving past the limit.
static bool
check_speed(const Lane* lane, const Smoothing* smoothing, const char* file)
{
  static const float slew = 3.0F;

  const Point* const last = &lane->points[lane->n_points - 1];
  double from = (double)lane->points[0].value;
  double to = (double)last->value;
  if (has_limits(smoothing) && smoothing->scale != DEZIP_SCALE_CIRCULAR) {
    from = fmin(fmax(from, smoothing->minimum), smoothing->maximum);
    to = fmin(fmax(to, smoothing->minimum), smoothing->maximum);
  }

  const bool has_own_range = smoothing->mode == slew && !has_limits(smoothing);
  const double range = smoothing->range > 0.0 ? smoothing->range : has_own_range ? 1.0 : 0.0;
  const double distance = smoothing_distance(smoothing, from, to);
  const double time_ms =
    smoothing->split && distance < 0.0 ? smoothing->fall_time_ms : smoothing->time_ms;

  return !smoothing->enabled || range <= 0.0 ||
         fabs(distance) * time_ms / 1000.0 <= range * MAX_SECONDS ||
         report_error_at(file, last->line,
                         "at %g per %g ms, '%.80s' would take over the limit of %d hours to "
                         "reach %g; give a larger --range",
                         range, time_ms, lane->name, MAX_HOURS, to);
}

bool
playback_init(Playback* self, const SmoothRequest* request, Automation* input, const Plugin* plugin)
{
  *self = (Playback){.request = request,
                     .automation = input,
                     .plugin = plugin,
                     .tracks = g_new0(Track, input->n_lanes * request->n_modes),
                     .end = frame_at(input->end, request->rate)};
  self->progress = progress_begin(self->end);

  const TrackSetup setup = {plugin, request->rate, request->block, request->reset_times,
                            request->n_resets};
  Smoothing smoothing = request->options.smoothing;
  bool ok = true;
  for (Lane* lane = input->lanes; ok && lane < input->lanes + input->n_lanes; ++lane) {
    ok = fill_silence(lane, &smoothing, input->file);
    for (size_t i = 0; ok && i < request->n_modes; ++i) {
      smoothing.mode = request->modes[i];
      ok = check_speed(lane, &smoothing, input->file) &&
           track_init(&self->tracks[self->n_tracks++], lane, &smoothing, setup);
    }
  }
  return ok;
}

void
playback_clear(Playback* self)
{
  progress_end(&self->progress);
  for (size_t i = 0; i < self->n_tracks; ++i) {
    track_clear(&self->tracks[i]);
  }
  free(self->tracks);
}

static uint64_t
rests_until(const Playback* self)
{
  uint64_t until = NEVER;
  for (size_t i = 0; i < self->n_tracks; ++i) {
    until = earlier(until, track_rests_until(&self->tracks[i]));
  }
  return until;
}

static double
frames_per_row(const Playback* self)
{
  const double frame_rate = self->request->options.reading.frame_rate;
  return frame_rate > 0.0 ? self->request->rate / frame_rate : self->request->block;
}

bool
playback_next_row(Playback* self)
{
  if (self->n_rows && self->frame >= self->end && rests_until(self) == NEVER) {
    return false;
  }
  if (playback_time(self) > MAX_SECONDS + grace) {
    self->is_too_long = true;
    return report_error_at(self->automation->file, 0,
                           "the output is still moving after the limit of %d hours", MAX_HOURS);
  }

  progress_update(&self->progress, self->frame);
  self->frame = (uint64_t)llround((double)++self->n_rows * frames_per_row(self));
  return true;
}

void
playback_skip_rest(Playback* self)
{
  const uint64_t until = earlier(rests_until(self), self->end);
  const uint64_t last = (uint64_t)((double)until / frames_per_row(self));
  self->n_rows = last > self->n_rows + 1 ? last - 1 : self->n_rows;
}

double
playback_time(const Playback* self)
{
  return (double)self->n_rows * frames_per_row(self) / self->request->rate;
}

char*
playback_name(const Playback* self, size_t track)
{
  const Cursor* const cursor = &self->tracks[track].cursor;
  if (self->request->n_modes == 1) {
    return g_strdup(cursor->lane->name);
  }

  char* const mode = smoothing_choice_name(self->plugin, "mode", cursor->smoothing.mode);
  if (self->automation->n_lanes == 1) {
    return mode;
  }
  char* const name = g_strdup_printf("%s: %s", mode, cursor->lane->name);
  free(mode);
  return name;
}
