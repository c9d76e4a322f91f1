// SPDX-License-Identifier: ISC

#include "render/smooth/playback.h"

#include "render/no_lag.h"
#include "support/report.h"

#include <glib.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// Where dezip's gain plugins fall silent
static const float silence_db = -90.0F;

/// Seconds past the limit, in which a move that starts at the limit can end
static const double grace = 600.0;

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
    point->value = smoothing_has_limits(smoothing) ? (float)smoothing->minimum : lowest;
  }
  return true;
}

/// Refuses at once a lane whose speed clamp would keep it moving past the limit.
static bool
check_speed(const Lane* lane, const Smoothing* smoothing, const char* file)
{
  const ModeTraits* const traits = smoothing_traits(smoothing);
  const Point* const last = &lane->points[lane->n_points - 1];
  double from = (double)lane->points[0].value;
  double to = (double)last->value;
  if (smoothing_has_limits(smoothing) && smoothing->scale != DEZIP_SCALE_CIRCULAR) {
    from = fmin(fmax(from, smoothing->minimum), smoothing->maximum);
    to = fmin(fmax(to, smoothing->minimum), smoothing->maximum);
  }

  const double own_range = smoothing_has_limits(smoothing) ? 0.0 : traits->own_range;
  const double range = smoothing->range > 0.0 ? smoothing->range : own_range;
  const double distance = smoothing_distance(smoothing, from, to);
  const double own_ms =
    smoothing->split && distance < 0.0 ? smoothing->fall_time_ms : smoothing->time_ms;
  const double time_ms = own_ms > 0.0 && traits->own_step_ms > 0.0 ? traits->own_step_ms : own_ms;

  return !smoothing->enabled || range <= 0.0 ||
         fabs(distance) * time_ms / 1000.0 <= range * MAX_SECONDS ||
         report_error_at(file, last->line,
                         "at %g per %g ms, '%.80s' would take over the limit of %d hours to "
                         "reach %g; give a larger --range",
                         range, time_ms, lane->name, MAX_HOURS, to);
}

/// Puts rows on the frames that they were rounded from, as 0.042 and 0.08 are at 24 a second.
static void
snap_to_frames(Automation* input, double frame_rate)
{
  const double tolerance = fmin(0.0051 * frame_rate, 0.3); // In frames
  for (int is_snapping = 0; is_snapping < 2; ++is_snapping) {
    for (Lane* lane = input->lanes; lane < input->lanes + input->n_lanes; ++lane) {
      for (Point* point = lane->points; point < lane->points + lane->n_points; ++point) {
        const double frame = round(point->time * frame_rate);
        if (fabs(point->time * frame_rate - frame) > tolerance) {
          return; // The file has a rate of its own
        }
        point->time = is_snapping ? frame / frame_rate : point->time;
      }
    }
  }
  input->start = round(input->start * frame_rate) / frame_rate;
  input->end = round(input->end * frame_rate) / frame_rate;
}

static int
compare_times(const void* a, const void* b)
{
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

static void
find_resets(Playback* self, const Lane* lane, TrackSetup* setup)
{
  const SmoothingOptions* const options = &self->request->options;
  double* const times = g_new(double, self->request->n_resets + 1);
  for (size_t i = 0; i < options->n_settings; ++i) {
    const Setting* const setting = &options->settings[i];
    if (!strcmp(setting->symbol, RESET_SYMBOL) && setting_applies(setting, lane->name, NULL)) {
      times[setup->n_resets++] = setting->value / 1000.0;
    }
  }
  qsort(times, setup->n_resets, sizeof(double), compare_times);
  g_ptr_array_add(self->resets, times);
  setup->reset_times = times;
}

static bool
add_tracks(Playback* self, Lane* lane)
{
  const SmoothRequest* const request = self->request;
  const SmoothingOptions* const options = &request->options;
  const char* const file = self->automation->file;
  Smoothing smoothing = smoothing_for_lane(options, options->smoothing, lane->name, NULL);
  TrackSetup setup = {.plugin = self->plugin,
                      .rate = request->rate,
                      .ramp_step = request->block,
                      .file = self->automation,
                      .frame_rate = options->reading.frame_rate};
  find_resets(self, lane, &setup);
  smoothing_warn_of_wrapping(&smoothing, lane, file);

  bool ok = fill_silence(lane, &smoothing, file) &&
            (!setup.n_resets || !no_lag_is_wanted(&smoothing) ||
             report_error("for '%.80s', --no-lag does not go with --reset", lane->name));
  for (size_t i = 0; ok && i < self->n_modes; ++i) {
    smoothing.mode = self->n_modes > 1 ? options->modes[i] : smoothing.mode;

    // Among other modes, slew is shown by its shape.
    Smoothing checked = smoothing;
    checked.mode = self->n_modes > 1 ? DEZIP_LINEAR : smoothing.mode;
    ok = smoothing_check(&checked, lane->name) &&
         (smoothing.no_lag || check_speed(lane, &smoothing, file)) &&
         track_init(&self->tracks[self->n_tracks++], lane, &smoothing, setup);
  }
  return ok;
}

bool
playback_init(Playback* self, const SmoothRequest* request, Automation* input, const Plugin* plugin)
{
  const double frame_rate = request->options.reading.frame_rate;
  if (frame_rate > 0.0) {
    snap_to_frames(input, frame_rate);
  }

  const size_t n_modes = MAX(request->options.n_modes, 1);
  *self = (Playback){.request = request,
                     .automation = input,
                     .plugin = plugin,
                     .tracks = g_new0(Track, input->n_lanes * n_modes),
                     .n_modes = n_modes,
                     .resets = g_ptr_array_new_with_free_func(g_free),
                     .samples_frames = frame_rate > 0.0 && request->format != FORMAT_WAV,
                     .end = frame_at(input->end, request->rate)};
  self->progress = progress_begin(self->end);

  // A shot may start at frame 1001, or at an hour of timecode.
  const bool starts_late =
    input->time_format != TIME_IN_SECONDS || request->options.smoothing.no_lag;
  self->row = !self->samples_frames ? 1
              : starts_late         ? (uint64_t)(input->start * frame_rate + 1e-6)
                                    : 0;

  bool ok = true;
  for (Lane* lane = input->lanes; ok && lane < input->lanes + input->n_lanes; ++lane) {
    ok = add_tracks(self, lane);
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
  g_ptr_array_unref(self->resets);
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
  if (self->has_rows && self->frame >= self->end && rests_until(self) == NEVER) {
    return false;
  }
  if (playback_time(self) > MAX_SECONDS + grace) {
    self->is_too_long = true;
    return report_error_at(self->automation->file, 0,
                           "the output is still moving after the limit of %d hours", MAX_HOURS);
  }

  progress_update(&self->progress, self->frame);
  self->row += self->has_rows;
  self->has_rows = true;
  self->frame = frame_at(playback_time(self), self->request->rate);
  return true;
}

float
playback_value(Playback* self, size_t track)
{
  return (self->samples_frames ? track_sample : track_advance)(&self->tracks[track], self->frame);
}

void
playback_skip_rest(Playback* self)
{
  const uint64_t until = earlier(rests_until(self), self->end);
  const uint64_t last = (uint64_t)((double)until / frames_per_row(self));
  if (last > self->row + 2) {
    self->row = last - 2;
    self->has_rows = true;
  }
}

double
playback_time(const Playback* self)
{
  const double frame_rate = self->request->options.reading.frame_rate;
  return frame_rate > 0.0 ? (double)self->row / frame_rate
                          : (double)self->row * self->request->block / self->request->rate;
}

char*
playback_name(const Playback* self, size_t track)
{
  const Cursor* const cursor = &self->tracks[track].cursor;
  const char* const mode = smoothing_traits(&cursor->smoothing)->name;
  return self->n_modes == 1               ? g_strdup(cursor->lane->name)
         : self->automation->n_lanes == 1 ? g_strdup(mode)
                                          : g_strdup_printf("%s: %s", mode, cursor->lane->name);
}
