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
  Part* parts;
  Rack rack;
  Player player;
} Job;

static void
job_clear(Job* job)
{
  player_clear(&job->player);
  rack_clear(&job->rack);
  free(job->parts);
  audio_in_close(&job->in);
  automation_clear(&job->automation);
  plugin_free(job->effect);
  plugin_free(job->control);
  lilv_world_free(job->installed);
  lilv_world_free(job->own);
  free(job->request.settings);
}

static LilvWorld*
installed_world(Job* job)
{
  job->installed = job->installed ? job->installed : host_load_installed();
  return job->installed;
}

static bool
find_effect(Job* job)
{
  const char* const uri = job->request.plugin ? job->request.plugin : GAIN_URI;
  LilvWorld* const world = host_lookup(job->own, uri) ? job->own : installed_world(job);
  const LilvPlugin* const found = host_lookup(world, uri);
  if (!found) {
    Nearest nearest = {.typed = uri};
    host_offer_plugins(job->own, &nearest);
    host_offer_plugins(world, &nearest);
    host_report_unknown(&nearest);
    return false;
  }

  job->effect = plugin_new(world, found);
  return true;
}

static RunLimits
find_limits(const Job* job)
{
  const ApplyRequest* const request = &job->request;
  RunLimits limits = {job->in.info.samplerate, request->block, false};
  if (plugin_requires(job->effect, LV2_BUF_SIZE__fixedBlockLength) ||
      plugin_requires(job->effect, LV2_BUF_SIZE__powerOf2BlockLength)) {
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
calm_own_gain(const Job* job)
{
  static const float linear = 2.0F;

  const Plugin* const gain = job->effect;
  if (gain->world == job->own && plugin_port(gain, "mute")) {
    const bool mutes = job->parts[plugin_port(gain, "mute")->index].lane;
    const double slice_ms = 1000.0 * job->request.slice / job->in.info.samplerate;
    const double time_ms = job->request.is_raw ? 0.0 : mutes ? 5.0 : slice_ms;
    rack_set(&job->rack, plugin_port(gain, "mode")->index, mutes ? 0.0F : linear);
    rack_set(&job->rack, plugin_port(gain, "time")->index, (float)time_ms);
  }
}

/// A preset for one of dezip's plugins is in its bundle, or else among the user's own.
static bool
load_preset(Job* job)
{
  const char* const uri = job->effect->uri;
  const char* const name = job->request.preset;
  LilvWorld* world = job->effect->world;
  LilvNode* preset = preset_find(world, uri, name);
  if (!preset && world == job->own) {
    world = installed_world(job);
    preset = preset_find(world, uri, name);
  }
  if (!preset) {
    preset_report_unknown(job->effect->world, uri, name);
    return false;
  }

  bool ok = true;
  for (size_t i = 0; ok && i < job->rack.n_instances; ++i) {
    ok = preset_apply(world, preset, job->rack.instances[i]);
  }
  lilv_node_free(preset);
  return ok;
}

static bool
set_controls(Job* job)
{
  calm_own_gain(job);
  if (job->request.preset && !load_preset(job)) {
    return false;
  }

  for (uint32_t i = 0; i < job->effect->n_ports; ++i) {
    if (job->parts[i].is_fixed) {
      rack_set(&job->rack, i, job->parts[i].value);
    } else if (job->effect->ports[i].flags & PORT_FREE_WHEELING) {
      rack_set(&job->rack, i, 1.0F);
    }
  }
  return true;
}

static bool
open_inputs(Job* job)
{
  const ApplyRequest* const request = &job->request;
  const char* const path = request->automation;
  return output_differs(request->output, request->input) &&
         (!path || output_differs(request->output, path)) && find_effect(job) &&
         audio_in_open(&job->in, request->input) &&
         (!path || automation_load(&job->automation, path, request->options.reading));
}

/// Times in milliseconds under a plain "time" heading show up like this.
static void
warn_if_unreached(const Job* job)
{
  const double seconds = (double)job->in.n_read / job->in.info.samplerate;
  if (job->automation.end > 2.0 * (seconds + job->request.tail_ms / 1000.0)) {
    report_warning("%s goes on to %g s, but the audio ends at %g s", job->automation.file,
                   job->automation.end, seconds);
  }
}

static bool
process(Job* job)
{
  if (!open_inputs(job)) {
    return false;
  }

  const RunLimits limits = find_limits(job);
  job->parts = score_new(&job->request, &job->automation, job->effect, limits.rate);

  // The output is opened before the effect starts, so that nothing that it prints can get into it.
  AudioOut out;
  const uint64_t n_tail = frame_at(job->request.tail_ms / 1000.0, limits.rate);
  if (!job->parts ||
      !audio_out_open(&out, job->request.output, &job->in, job->in.n_expected + n_tail)) {
    return false;
  }

  const bool is_whole =
    rack_init(&job->rack, job->effect, (uint32_t)job->in.info.channels, limits) &&
    set_controls(job) &&
    player_init(&job->player, &job->request, job->parts, &job->rack, job->control, limits) &&
    render(&job->in, &out, &job->player, limits.max_frames, n_tail);
  return audio_out_close(&out, is_whole);
}

static int
run(Job* job)
{
  job->own = host_load_own();
  const LilvPlugin* const control = job->own ? host_find_plugin(job->own, CONTROL_URI) : NULL;
  if (!control) {
    return EXIT_FAILURE;
  }

  SmoothingOptions* const options = &job->request.options;
  job->control = plugin_new(job->own, control);
  if (!smoothing_find_scale(options, job->control) ||
      (options->mode &&
       !smoothing_find_choice(job->control, "mode", options->mode, &options->smoothing.mode))) {
    return EXIT_USAGE;
  }

  if (!process(job)) {
    return EXIT_FAILURE;
  }
  warn_if_unreached(job);
  return EXIT_SUCCESS;
}

int
apply_command(int argc, char** argv)
{
  Job job = {.own = NULL};
  const int outcome = apply_parse(&job.request, argc, argv);
  const int status = outcome == ARGS_END    ? run(&job)
                     : outcome == ARGS_HELP ? EXIT_SUCCESS
                                            : EXIT_USAGE;
  job_clear(&job);
  return status;
}
