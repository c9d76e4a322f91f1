// SPDX-License-Identifier: ISC

#include "commands/compare/draw.h"

#include "formats/svg/plot.h"
#include "support/report.h"

#include <math.h>

enum {
  N_COLUMNS = 400,   ///< Of a whole file's levels; more would blur a long one into a block
  CLOSE_STEPS = 30,  ///< On each side of a fault, in its close view
  MOST_CHANNELS = 8, ///< With more, one panel shows them all together
};

static double
to_seconds(int64_t step)
{
  return (double)step / STEPS_PER_SECOND;
}

/// Traces the mean level of some channels from step `start` to `end`.
static void
trace_levels(Trace* trace,
             const Levels* channels,
             size_t n_channels,
             int64_t start,
             int64_t end,
             double floor_power)
{
  const int64_t stride = (end - start + N_COLUMNS - 1) / N_COLUMNS;
  for (int64_t first = start; first < end; first += stride) {
    const int64_t n_steps = MIN(stride, end - first);
    double sum = 0.0;
    for (size_t i = 0; i < n_channels; ++i) {
      for (int64_t step = first; step < first + n_steps; ++step) {
        sum += levels_power(&channels[i], step);
      }
    }
    trace_add(trace, to_seconds(first) + to_seconds(n_steps + 1) / 2.0,
              10.0 * log10(fmax(sum / (double)n_steps / (double)n_channels, floor_power)));
  }
}

static void
trace_both(PlotPanel* panel,
           const Comparison* comparison,
           size_t channel,
           size_t n_channels,
           int64_t start,
           int64_t end)
{
  trace_levels(&panel->input, &comparison->original.levels[channel], n_channels, start, end,
               comparison->floor_power);
  trace_levels(&panel->output, &comparison->copy.levels[channel], n_channels, start, end,
               comparison->floor_power);
}

static PlotPanel
whole_view(const Comparison* comparison, size_t channel, size_t n_channels)
{
  PlotPanel panel = {.title = n_channels == comparison->n_channels
                                ? g_strdup("level (dBFS)")
                                : g_strdup_printf("level of channel %zu (dBFS)", channel + 1),
                     .end = to_seconds(comparison->n_steps + 1)};
  trace_both(&panel, comparison, channel, n_channels, 0, comparison->n_steps);
  return panel;
}

static PlotPanel
close_view(const Comparison* comparison, FaultKind kind, const Fault* fault)
{
  static const char* const titles[N_FAULTS] = {
    [FAULT_QUIETER] = "the deepest dip: level",
    [FAULT_LOUDER] = "the highest rise: level",
    [FAULT_CLICK] = "the loudest new click: treble peaks",
  };

  const int64_t start = MAX(fault->step - CLOSE_STEPS, 0);
  const int64_t end = fault->step + CLOSE_STEPS;
  PlotPanel panel = {
    .title = g_strdup_printf("%s of channel %zu (dBFS)", titles[kind], fault->channel + 1),
    .start = to_seconds(start),
    .end = to_seconds(end + 1)};
  if (kind != FAULT_CLICK) {
    trace_both(&panel, comparison, fault->channel, 1, start, end);
    return panel;
  }

  const Clicks* const original = &comparison->original.clicks[fault->channel];
  const Clicks* const copy = &comparison->copy.clicks[fault->channel];
  for (int64_t step = start; step < end; ++step) {
    const double time = to_seconds(2 * step + 1) / 2.0;
    trace_add(&panel.input, time, fmax(clicks_peak(original, fault->band, step), fault->db - 50.0));
    trace_add(&panel.output, time, fmax(clicks_peak(copy, fault->band, step), fault->db - 50.0));
  }
  return panel;
}

static char*
legend_name(const char* role, const char* path)
{
  g_autofree char* name = g_path_get_basename(path);
  g_autofree char* plain = report_plain(name);
  return g_strdup_printf("%s: %s", role, plain);
}

void
draw_comparison(const Comparison* comparison, FILE* stream)
{
  PlotPanel panels[MOST_CHANNELS + N_FAULTS] = {0};
  size_t n_panels = 0;
  const size_t n_together = comparison->n_channels > MOST_CHANNELS ? comparison->n_channels : 1;
  for (size_t i = 0; i < comparison->n_channels; i += n_together) {
    panels[n_panels++] = whole_view(comparison, i, n_together);
  }

  const GArray* const differences = comparison->differences;
  PlotMark* const marks = g_new(PlotMark, differences->len);
  const Fault* worst[N_FAULTS] = {0};
  for (guint i = 0; i < differences->len; ++i) {
    const Difference* const difference = &g_array_index(differences, Difference, i);
    marks[i] = (PlotMark){to_seconds(difference->start), to_seconds(difference->end)};
    for (FaultKind kind = 0; kind < N_FAULTS; ++kind) {
      const Fault* const fault = &difference->faults[kind];
      if (fault->is_found && (!worst[kind] || fault->db > worst[kind]->db)) {
        worst[kind] = fault;
      }
    }
  }
  for (FaultKind kind = 0; kind < N_FAULTS; ++kind) {
    if (worst[kind]) {
      panels[n_panels++] = close_view(comparison, kind, worst[kind]);
    }
  }

  g_autofree char* old_name = legend_name("old", comparison->original.name);
  g_autofree char* new_name = legend_name("new", comparison->copy.name);
  const Plot plot = {.caption = new_name, .panels = panels, .n_panels = n_panels, .n_compared = 1};
  plot_write_marked(&plot, old_name, marks, differences->len, stream);
  g_free(marks);
}
