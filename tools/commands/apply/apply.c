// SPDX-License-Identifier: ISC

#include "commands/commands.h"

#include "commands/apply/lookup.h"
#include "commands/apply/options.h"
#include "host/host.h"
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
  Plugin* control;
  Plugin* plugin;
  Sources sources;
  double rate;
  Settings settings;
  const Lane** lanes; ///< By port index
  Insert insert;
  Sequencer sequencer;
} Apply;

static void
apply_clear(Apply* self)
{
  sequencer_clear(&self->sequencer);
  insert_clear(&self->insert);
  g_free(self->lanes);
  settings_clear(&self->settings);
  sources_close(&self->sources);
  plugin_free(self->plugin);
  plugin_free(self->control);
  lilv_world_free(self->loaded);
  lilv_world_free(self->own);
  g_free(self->request.settings);
}

/// Whether the user has left a control to the host.
static bool
is_free(const Apply* self, const Port* port)
{
  return port && !self->lanes[port->index] && isnan(self->settings.values[port->index]);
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

  self->rate = self->sources.audio.info.samplerate;
  if (settings_init(&self->settings, plugin, self->rate, request->preset, request->settings,
                    request->n_settings) &&
      settings_spare_output(&self->settings, request->output)) {
    self->lanes =
      bind_lanes(&self->sources.automation, request->columns, plugin, &self->settings, self->rate);
  }
  for (uint32_t i = 0; self->lanes && i < plugin->n_ports; ++i) {
    if (plugin->ports[i].flags & PORT_FREE_WHEELING && is_free(self, &plugin->ports[i])) {
      self->settings.values[i] = 1.0F;
    }
  }
  return self->lanes;
}

/** Keeps dezip's gain from smoothing a lane for a second time, or at all with --raw.

    Instead it joins the slices with straight lines, or takes 5 ms if it has to switch `mute`. */
static void
calm_own_gain(const Apply* self, uint32_t slice)
{
  const Plugin* const gain = self->plugin;
  if (g_str_has_prefix(gain->uri, GAIN_URI)) {
    const bool mutes = self->lanes[plugin_port(gain, "mute")->index];
    const double time_ms = self->request.is_raw ? 0.0 : mutes ? 5.0 : 1000.0 * slice / self->rate;
    insert_set(&self->insert, plugin_port(gain, "mode")->index,
               mutes ? DEZIP_SMOOTHSTEP : DEZIP_LINEAR);
    insert_set(&self->insert, plugin_port(gain, "time")->index, (float)time_ms);
  }
}

/// Starts the plugin, and lets it settle on its first values.
static bool
start(Apply* self, RunLengths lengths)
{
  const ApplyRequest* const request = &self->request;
  const Sources* const sources = &self->sources;
  const ChannelCounts channels = {(uint32_t)sources->audio.info.channels,
                                  (uint32_t)sources->side_chain.info.channels,
                                  sources->is_instrument};
  crash_blame(self->plugin->uri);
  if (!insert_init(&self->insert, self->plugin, channels,
                   (RunLimits){self->rate, lengths.block, lengths.is_fixed})) {
    return false;
  }

  calm_own_gain(self, lengths.slice);
  for (size_t i = 0; i < self->insert.n_instances; ++i) {
    settings_apply(&self->settings, self->insert.instances[i]);
  }
  if (!sequencer_init(&self->sequencer, request, self->lanes, &self->insert, self->control,
                      lengths)) {
    return false;
  }

  const Port* const tempo_port = find_tempo_port(self->plugin);
  timeline_init(&self->sequencer.timeline, &self->insert, &sources->song, request->bpm,
                is_free(self, tempo_port) ? tempo_port : NULL);
  sequencer_settle(&self->sequencer, frame_at(request->settle_ms / 1000.0, self->rate));
  return report_check_strict();
}

static bool
check_result(const Apply* self, RenderResult result)
{
  // Times in milliseconds under a plain "time" heading show up like this.
  const Sources* const sources = &self->sources;
  const double seconds = (double)sources->audio.n_read / self->rate;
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
  const RunLengths lengths =
    choose_run_lengths(request, self->plugin, &self->settings, self->lanes);
  const bool rings_out = self->sources.is_instrument && !request->has_tail;
  const Tail tail = {frame_at(rings_out ? longest_release : request->tail_ms / 1000.0, self->rate),
                     rings_out};

  // The output is opened before the plugin starts, so that nothing that it prints can get into it.
  AudioOut out;
  AudioIn* const in = &self->sources.audio;
  if (!audio_out_open(&out, request->output, in, in->n_expected + tail.n_frames, &request->audio)) {
    return false;
  }

  const bool is_whole = start(self, lengths) &&
                        check_result(self, render(&self->sources, &out, &self->sequencer, tail));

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
  const LilvPlugin* const control = self->own ? host_find_plugin(self->own, CONTROL_URI) : NULL;
  self->control = control ? plugin_new(self->own, control) : NULL;
  if (!self->control) {
    return EXIT_FAILURE;
  }

  SmoothingOptions* const options = &self->request.options;
  if (!smoothing_find_scale(options, self->control) ||
      (options->mode &&
       !smoothing_find_choice(self->control, "mode", options->mode, &options->smoothing.mode))) {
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
