// SPDX-License-Identifier: ISC

#include "commands/commands.h"

#include "commands/apply/lookup.h"
#include "commands/apply/options.h"
#include "commands/apply/planning.h"
#include "host/host.h"
#include "measure/take/subject.h"
#include "model/record.h"
#include "render/apply/binding.h"
#include "render/apply/render.h"
#include "support/crash.h"
#include "support/output.h"
#include "support/report.h"

#include <glib.h>

#include <math.h>
#include <stdlib.h>

/// How long an instrument may ring on, unless --tail says
static const double longest_release = 10.0;

/// Starts as all zeros, and can be cleared at any stage.
typedef struct {
  ApplyRequest request;
  LilvWorld* own;
  LilvWorld* loaded; ///< The plugin's world, if it is not dezip's own
  Plugin* plugin;
  Sources sources;
  Settings settings;
  Schedule schedule;
  Insert insert;
  Sequencer sequencer;
} Apply;

static void
apply_clear(Apply* self)
{
  sequencer_clear(&self->sequencer);
  insert_clear(&self->insert);
  plan_clear(&self->schedule.plan);
  g_free(self->schedule.lanes);
  settings_clear(&self->settings);
  sources_close(&self->sources);
  plugin_free(self->plugin);
  lilv_world_free(self->loaded);
  lilv_world_free(self->own);
  g_free(self->request.settings);
}

/// Whether the user has left a control to the host.
static bool
is_free(const Apply* self, const Port* port)
{
  return port && !self->schedule.lanes[port->index] && isnan(self->settings.values[port->index]);
}

/** The default effect is a plain gain: dezip's, with no smoothing of its own unless that is set.

    Look-ahead would then have nothing to do, so the lanes are aligned in its place. */
static void
set_up_default_effect(Apply* self)
{
  ApplyRequest* const request = &self->request;
  const Port* const time = plugin_port(self->plugin, "time");
  if (request->plugin || request->bundle || request->preset || !is_free(self, time)) {
    return;
  }

  float* const lookahead = &self->settings.values[plugin_port(self->plugin, "lookahead")->index];
  self->settings.values[time->index] = 0.0F;
  if (*lookahead > 0.0F) {
    *lookahead = 0.0F;
    request->options.smoothing.alignment = ALIGN_CENTRE;
  }
}

/// Reports a smoothing option that names no lane, or that does not fit its lane.
static bool
check_smoothing(Apply* self)
{
  const Schedule* const schedule = &self->schedule;
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (uint32_t i = 0; i < self->plugin->n_total; ++i) {
    if (schedule->lanes[i]) {
      g_ptr_array_add(names, schedule->lanes[i]->name);
      g_ptr_array_add(names, (char*)self->plugin->ports[i].symbol);
    }
  }
  g_ptr_array_add(names, NULL);

  bool ok = smoothing_check_names(&self->request.options, (const char* const*)names->pdata);
  for (uint32_t i = 0; ok && i < self->plugin->n_total; ++i) {
    if (schedule->lanes[i]) {
      const Smoothing smoothing =
        schedule_smoothing(schedule, &self->request, &self->plugin->ports[i]);
      ok = smoothing_check(&smoothing, schedule->lanes[i]->name);
    }
  }
  return ok;
}

/// Reads all but the audio, and works out what each control is to do.
static bool
prepare(Apply* self)
{
  const ApplyRequest* const request = &self->request;
  const char* const inputs[] = {request->input, request->automation, request->midi,
                                request->side_chain};
  for (size_t i = 0; i < G_N_ELEMENTS(inputs); ++i) {
    if (inputs[i] && !output_differs(request->output, inputs[i])) {
      return false;
    }
  }

  const Plugin* const plugin = self->plugin = lookup_plugin(request, self->own, &self->loaded);
  if (!plugin || !sources_open(&self->sources, request, plugin)) {
    return false;
  }

  self->schedule.rate = self->sources.audio.info.samplerate;
  if (settings_init(&self->settings, plugin, self->schedule.rate, request->preset,
                    request->settings, request->n_settings) &&
      settings_spare_output(&self->settings, request->output)) {
    self->schedule.lanes = bind_lanes(&self->sources.automation, request->columns, plugin,
                                      &self->settings, self->schedule.rate);
  }
  if (!self->schedule.lanes) {
    return false;
  }

  self->schedule.automation = &self->sources.automation;
  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    if (plugin->ports[i].flags & PORT_FREE_WHEELING && is_free(self, &plugin->ports[i])) {
      self->settings.values[i] = 1.0F;
    }
  }
  set_up_default_effect(self);
  return check_smoothing(self);
}

/// Starts the plugin, and lets it settle on its first values.
static bool
start(Apply* self)
{
  const ApplyRequest* const request = &self->request;
  const Sources* const sources = &self->sources;
  const ChannelCounts channels = {(uint32_t)sources->audio.info.channels,
                                  (uint32_t)sources->side_chain.info.channels,
                                  sources->is_instrument};
  const Conditions conditions = {self->schedule.rate, self->schedule.block};
  crash_blame(self->plugin->uri);
  if (!insert_init(&self->insert, self->plugin, channels,
                   plugin_run_limits(self->plugin, conditions))) {
    return false;
  }

  for (size_t i = 0; i < self->insert.n_instances; ++i) {
    settings_apply(&self->settings, self->insert.instances[i]);
  }
  sequencer_init(&self->sequencer, request, &self->schedule, &self->insert);

  const Port* const tempo_port = find_tempo_port(self->plugin);
  timeline_init(&self->sequencer.timeline, &self->insert, &sources->song, request->bpm,
                is_free(self, tempo_port) ? tempo_port : NULL);
  sequencer_settle(&self->sequencer, frame_at(request->settle_ms / 1000.0, self->schedule.rate));
  return report_check_strict();
}

static bool
check_result(const Apply* self, RenderResult result)
{
  // Times in milliseconds under a plain "time" heading show up like this.
  const Sources* const sources = &self->sources;
  const double seconds = (double)sources->audio.n_read / self->schedule.rate;
  if (result.ok && sources->automation.end > 2.0 * (seconds + self->request.tail_ms / 1000.0)) {
    report_warning("%s goes on to %g s, but the audio ends at %g s", sources->automation.file,
                   sources->automation.end, seconds);
  }

  // Plugins seldom say that they have nothing to play, or could not load what they were given.
  const bool has_parameters = g_hash_table_size(self->settings.parameters);
  if (result.ok && !result.has_output &&
      (sources->is_instrument || (has_parameters && result.has_input))) {
    report_warning("the output is silent; %s may lack a file that it can load, or a preset",
                   self->plugin->uri);
  }
  return result.ok;
}

static bool
process(Apply* self)
{
  const ApplyRequest* const request = &self->request;
  plan_schedule(&self->schedule, request, self->plugin, &self->settings);
  const bool rings_out = self->sources.is_instrument && !request->has_tail;
  const Tail tail = {
    frame_at(rings_out ? longest_release : request->tail_ms / 1000.0, self->schedule.rate),
    rings_out};

  // Standard output is diverted before the plugin starts, so nothing that it prints gets into
  // audio.
  AudioOut out;
  AudioIn* const in = &self->sources.audio;
  if (!audio_out_open(&out, request->output, in, in->n_expected + tail.n_frames, &request->audio)) {
    return false;
  }
  output_divert_stdout();

  const bool is_whole =
    start(self) && check_result(self, render(&self->sources, &out, &self->sequencer, tail));

  // A crash as the plugin closes need not cost the work, unless every warning is to.
  if (report_is_strict()) {
    insert_clear(&self->insert);
  }
  const bool ok = audio_out_close(&out, is_whole);
  if (ok) {
    crash_forgive();
  }
  return ok;
}

static int
run(Apply* self)
{
  self->own = host_load_own();
  if (!self->own) {
    return EXIT_FAILURE;
  }
  if (!smoothing_load_presets(&self->request.options, CONTROL_URI)) {
    return EXIT_USAGE;
  }
  return prepare(self) && process(self) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int
apply_command(int argc, char** argv)
{
  Apply self = {.own = NULL};
  const int outcome = apply_parse(&self.request, argc, argv);
  const int status = outcome == ARGS_END    ? run(&self)
                     : outcome == ARGS_HELP ? EXIT_SUCCESS
                                            : EXIT_USAGE;
  apply_clear(&self);
  crash_end();
  return status;
}
