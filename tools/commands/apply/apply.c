// SPDX-License-Identifier: ISC

#include "commands/commands.h"

#include "commands/apply/lookup.h"
#include "commands/apply/options.h"
#include "commands/apply/planning.h"
#include "commands/apply/wishes.h"
#include "host/host.h"
#include "measure/take/subject.h"
#include "model/record.h"
#include "render/apply/binding.h"
#include "render/apply/render.h"
#include "support/crash.h"
#include "support/memory.h"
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

/** As the default effect, or by name, dezip's gain is a plain one: lanes are smoothed only once.

    It smooths by itself if a preset or a setting says how, or it must look ahead for raw steps. */
static void
set_up_own_gain(Apply* self)
{
  static const char* const symbols[] = {"mode", "time", "range", "split", "fall_time", "decibels"};
  ApplyRequest* const request = &self->request;
  bool is_plain = g_str_has_prefix(self->plugin->uri, GAIN_URI) && !request->preset;
  for (size_t i = 0; is_plain && i < G_N_ELEMENTS(symbols); ++i) {
    is_plain = is_free(self, plugin_port(self->plugin, symbols[i]));
  }
  const Port* const port = is_plain ? plugin_port(self->plugin, "lookahead") : NULL;
  if (!port || self->schedule.lanes[port->index]) {
    return;
  }

  // A plain gain has nothing to look ahead for, so the lanes are aligned in its place.
  float* const lookahead = &self->settings.values[port->index];
  if (*lookahead > 0.0F && !request->is_raw) {
    *lookahead = 0.0F;
    request->options.smoothing.alignment = ALIGN_CENTRE;
  }
  if (!(*lookahead > 0.0F)) {
    self->settings.values[plugin_port(self->plugin, "time")->index] = 0.0F;
  }
}

/// The default effect takes pairs of channels if it can, which is twice as fast in short slices.
static void
pair_channels(Apply* self)
{
  const ApplyRequest* const request = &self->request;
  const bool is_default = !request->plugin && !request->bundle && !request->preset;
  if (is_default && self->sources.audio.info.channels % 2 == 0) {
    plugin_free(self->plugin);
    self->plugin = plugin_new(self->own, host_find_plugin(self->own, GAIN_URI "-stereo"));
    if (!self->plugin) {
      memory_fail();
    }
  }
}

static ChannelCounts
count_channels(const Sources* sources)
{
  return (ChannelCounts){(uint32_t)sources->audio.info.channels,
                         (uint32_t)sources->side_chain.info.channels, sources->is_instrument};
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

  self->plugin = lookup_plugin(request, self->own, &self->loaded);
  if (!self->plugin || !sources_open(&self->sources, request, self->plugin) ||
      !insert_fits(self->plugin, count_channels(&self->sources))) {
    return false;
  }

  pair_channels(self);
  const Plugin* const plugin = self->plugin;
  self->schedule = (Schedule){request, plugin, self->sources.audio.info.samplerate,
                              .automation = &self->sources.automation};
  if (settings_init(&self->settings, plugin, self->schedule.rate, request->preset,
                    request->settings, request->n_settings) &&
      settings_spare_output(&self->settings, request->output)) {
    self->schedule.lanes = bind_lanes(&self->sources.automation, request->columns, plugin,
                                      &self->settings, self->schedule.rate);
  }
  if (!self->schedule.lanes) {
    return false;
  }

  for (uint32_t i = 0; i < plugin->n_ports; ++i) {
    if (plugin->ports[i].flags & PORT_FREE_WHEELING && is_free(self, &plugin->ports[i])) {
      self->settings.values[i] = 1.0F;
    }
  }
  set_up_own_gain(self);
  return wishes_check(&self->schedule, &self->request.options);
}

/// Starts the plugin, and lets it settle on its first values.
static bool
start(Apply* self)
{
  const ApplyRequest* const request = &self->request;
  const Sources* const sources = &self->sources;
  const Conditions conditions = {self->schedule.rate, self->schedule.block};
  crash_blame(self->plugin->uri);
  if (!insert_init(&self->insert, self->plugin, count_channels(sources),
                   plugin_run_limits(self->plugin, conditions))) {
    return false;
  }

  for (size_t i = 0; i < self->insert.n_instances; ++i) {
    settings_apply(&self->settings, self->insert.instances[i]);
  }
  sequencer_init(&self->sequencer, &self->schedule, &self->insert);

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
  const bool rings_out = self->sources.is_instrument && !request->has_tail;
  const Tail tail = {
    frame_at(rings_out ? longest_release : request->tail_ms / 1000.0, self->schedule.rate),
    rings_out};

  AudioOut out;
  AudioIn* const in = &self->sources.audio;
  if (!audio_out_open(&out, request->output, in, in->n_expected + tail.n_frames, &request->audio)) {
    return false;
  }
  output_divert_stdout(); // Nothing that the plugin prints may get into the audio

  plan_schedule(&self->schedule, &self->settings);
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
