// SPDX-License-Identifier: ISC

#include "commands/commands.h"

#include "commands/apply/options.h"
#include "host/host.h"
#include "host/preset.h"
#include "render/apply/render.h"
#include "support/output.h"
#include "support/report.h"

#include <lv2/buf-size/buf-size.h>

#include <stdlib.h>
#include <string.h>

/// Starts as all zeros, and can be cleared at any stage.
typedef struct {
  ApplyRequest request;
  LilvWorld* own;
  LilvWorld* installed; ///< Loaded only if it is needed, since that takes a while
  Plugin* control;
  Plugin* effect;
  Automation automation;
  AudioIn in;
  Settings settings;
  const Lane** lanes;
  Insert insert;
  Sequencer sequencer;
} Apply;

static void
apply_clear(Apply* self)
{
  sequencer_clear(&self->sequencer);
  insert_clear(&self->insert);
  free(self->lanes);
  settings_clear(&self->settings);
  audio_in_close(&self->in);
  automation_clear(&self->automation);
  plugin_free(self->effect);
  plugin_free(self->control);
  lilv_world_free(self->installed);
  lilv_world_free(self->own);
  free(self->request.settings);
}

static LilvWorld*
installed_world(Apply* self)
{
  self->installed = self->installed ? self->installed : host_load_installed();
  return self->installed;
}

static bool
find_effect(Apply* self)
{
  const char* const uri = self->request.plugin ? self->request.plugin : GAIN_URI;
  LilvWorld* const world = host_lookup(self->own, uri) ? self->own : installed_world(self);
  const LilvPlugin* const found = host_lookup(world, uri);
  if (!found) {
    Nearest nearest = {.typed = uri};
    host_offer_plugins(self->own, &nearest);
    host_offer_plugins(world, &nearest);
    host_report_unknown(&nearest);
    return false;
  }

  self->effect = plugin_new(world, found);
  return true;
}

static RunLimits
find_limits(const Apply* self)
{
  const ApplyRequest* const request = &self->request;
  RunLimits limits = {self->in.info.samplerate, request->block, false};
  if (plugin_requires(self->effect, LV2_BUF_SIZE__fixedBlockLength) ||
      plugin_requires(self->effect, LV2_BUF_SIZE__powerOf2BlockLength)) {
    const bool is_sliced = request->automation && !request->is_raw;
    limits.is_fixed = true;
    limits.max_frames = 1;
    while (limits.max_frames < (is_sliced ? request->slice : request->block)) {
      limits.max_frames *= 2;
    }
  }
  return limits;
}

/** Keeps dezip's gain from smoothing a lane for a second time, or at all with --raw.

    Instead it joins the slices with straight lines, or takes 5 ms if it has to switch `mute`. */
static void
calm_own_gain(const Apply* self)
{
  static const float linear = 2.0F;

  const Plugin* const gain = self->effect;
  if (gain->world == self->own && plugin_port(gain, "mute")) {
    const bool mutes = self->lanes[plugin_port(gain, "mute")->index];
    const double slice_ms = 1000.0 * self->request.slice / self->in.info.samplerate;
    const double time_ms = self->request.is_raw ? 0.0 : mutes ? 5.0 : slice_ms;
    insert_set(&self->insert, plugin_port(gain, "mode")->index, mutes ? 0.0F : linear);
    insert_set(&self->insert, plugin_port(gain, "time")->index, (float)time_ms);
  }
}

static bool
set_controls(Apply* self)
{
  calm_own_gain(self);
  for (uint32_t i = 0; i < self->effect->n_ports; ++i) {
    if (self->effect->ports[i].flags & PORT_FREE_WHEELING) {
      insert_set(&self->insert, i, 1.0F);
    }
  }
  for (size_t i = 0; i < self->insert.n_instances; ++i) {
    settings_apply(&self->settings, self->insert.instances[i]);
  }
  return true;
}

static bool
open_inputs(Apply* self)
{
  const ApplyRequest* const request = &self->request;
  const char* const path = request->automation;
  return output_differs(request->output, request->input) &&
         (!path || output_differs(request->output, path)) && find_effect(self) &&
         audio_in_open(&self->in, request->input) &&
         (!path || automation_load(&self->automation, path, request->options.reading));
}

/// Times in milliseconds under a plain "time" heading show up like this.
static void
warn_if_unreached(const Apply* self)
{
  const double seconds = (double)self->in.n_read / self->in.info.samplerate;
  if (self->automation.end > 2.0 * (seconds + self->request.tail_ms / 1000.0)) {
    report_warning("%s goes on to %g s, but the audio ends at %g s", self->automation.file,
                   self->automation.end, seconds);
  }
}

static bool
process(Apply* self)
{
  if (!open_inputs(self)) {
    return false;
  }

  const RunLimits limits = find_limits(self);
  const ApplyRequest* const request = &self->request;
  if (settings_init(&self->settings, self->effect, limits.rate, request->preset, request->settings,
                    request->n_settings)) {
    self->lanes =
      bind_lanes(&self->automation, request->columns, self->effect, &self->settings, limits.rate);
  }

  // The output is opened before the effect starts, so that nothing that it prints can get into it.
  AudioOut out;
  const uint64_t n_tail = frame_at(self->request.tail_ms / 1000.0, limits.rate);
  if (!self->lanes ||
      !audio_out_open(&out, self->request.output, &self->in, self->in.n_expected + n_tail)) {
    return false;
  }

  const bool is_whole =
    insert_init(&self->insert, self->effect, (uint32_t)self->in.info.channels, limits) &&
    set_controls(self) &&
    sequencer_init(&self->sequencer, &self->request, self->lanes, &self->insert, self->control,
                   limits) &&
    render(&self->in, &out, &self->sequencer, limits.max_frames, n_tail);
  if (is_whole) {
    warn_if_unreached(self);
  }
  return audio_out_close(&out, is_whole);
}

static int
run(Apply* self)
{
  self->own = host_load_own();
  const LilvPlugin* const control = self->own ? host_find_plugin(self->own, CONTROL_URI) : NULL;
  if (!control) {
    return EXIT_FAILURE;
  }

  SmoothingOptions* const options = &self->request.options;
  self->control = plugin_new(self->own, control);
  if (!smoothing_find_scale(options, self->control) ||
      (options->mode &&
       !smoothing_find_choice(self->control, "mode", options->mode, &options->smoothing.mode))) {
    return EXIT_USAGE;
  }

  return process(self) ? EXIT_SUCCESS : EXIT_FAILURE;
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
  return status;
}
