// SPDX-License-Identifier: ISC

#include "commands/smooth/writers.h"

#include "formats/svg/plot.h"
#include "support/report.h"

#include <glib.h>

#include <math.h>
#include <stdlib.h>

enum {
  N_CURVE_STEPS = 32, ///< Vertices for a ramp that is not straight on the plot's linear axis
};

static void
trace_input(Trace* trace, Cursor cursor)
{
  const Point* const points = cursor.lane->points;
  const uint64_t n_steps = cursor.smoothing.scale == DEZIP_SCALE_LOGARITHMIC ? N_CURVE_STEPS : 1;

  trace_add(trace, 0.0, (double)points[0].value);
  while (cursor.next_frame != NEVER) {
    const uint64_t length = cursor.next_frame - cursor.last_frame;
    for (uint64_t step = 1; step <= n_steps; ++step) {
      const uint64_t frame = cursor.last_frame + length * step / n_steps;
      trace_add(trace, (double)frame / cursor.rate, (double)cursor_value(&cursor, frame));
    }
    cursor_seek(&cursor, cursor.next_frame);
    trace_add(trace, (double)cursor.last_frame / cursor.rate,
              (double)points[cursor.n_passed - 1].value);
  }
}

/// Plays to the end, and returns the seconds that the plot covers.
static double
trace_panels(Playback* playback, PlotPanel* panels)
{
  for (size_t i = 0; i < playback->n_tracks; ++i) {
    trace_input(&panels[i].input, playback->tracks[i].cursor);
    trace_add(&panels[i].output, 0.0, (double)*playback->tracks[i].out);
  }

  for (playback_skip_rest(playback); playback_next_row(playback); playback_skip_rest(playback)) {
    for (size_t i = 0; i < playback->n_tracks; ++i) {
      const float value = playback_value(playback, i);
      trace_add(&panels[i].output, playback_time(playback), (double)value);
    }
  }

  // An exponential's long tail is left out.
  double seconds = fmax((double)playback->end, 1.0) / playback->request->rate;
  for (size_t i = 0; i < playback->n_tracks; ++i) {
    seconds = fmax(seconds, trace_settled(&panels[i].output));
  }
  return seconds;
}

char*
describe_output(const SmoothRequest* request)
{
  const SmoothingOptions* const options = &request->options;
  const Smoothing* const smoothing = &options->smoothing;
  for (size_t i = 0; i < options->n_settings; ++i) {
    if (options->settings[i].lane) {
      return g_strdup("output");
    }
  }
  if (!smoothing->enabled) {
    return g_strdup("output: bypassed");
  }

  char fall[48] = "";
  if (smoothing->split) {
    snprintf(fall, sizeof(fall), " up, %g ms down", smoothing->fall_time_ms);
  }

  const bool has_one_mode = options->n_modes <= 1;
  return g_strdup_printf(
    "output: %s%s%g ms%s%s", has_one_mode ? smoothing_traits(smoothing)->name : "",
    has_one_mode ? ", " : "", smoothing->time_ms, fall, smoothing->no_lag ? ", no lag" : "");
}

bool
write_svg(Playback* playback, const Output* output)
{
  const size_t n_panels = playback->n_tracks;
  if (n_panels > MAX_PANELS) {
    return report_error("%zu panels are over the limit of %d in one plot", n_panels, MAX_PANELS);
  }

  PlotPanel panels[MAX_PANELS] = {0};
  for (size_t i = 0; i < n_panels; ++i) {
    panels[i].title = playback_name(playback, i);
  }

  char* const caption = describe_output(playback->request);
  const double seconds = trace_panels(playback, panels);
  plot_write(&(Plot){caption, panels, n_panels, playback->n_modes, seconds}, output->stream);
  free(caption);
  return true;
}
