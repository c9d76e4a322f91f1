// SPDX-License-Identifier: ISC

#include "render/midi/runner.h"

#include "support/report.h"

#include <glib.h>
#include <lv2/atom/util.h>
#include <lv2/midi/midi.h>

#include <math.h>
#include <string.h>

enum {
  BLOCK_INTERVALS = 16,

  /// Each interval can have two messages of 24 bytes for each of 256 values on 16 channels.
  OUTPUT_SIZE = (BLOCK_INTERVALS + 1) * 2 * 24 * 256 * 16,
};

/// Beyond its time, a glide may wait 12 ms for an LSB, and trace takes 13 ms to round its end.
static const double extra_ms = 50.0;

static void
configure(Instance* instance, const MidiOptions* options)
{
  *instance_control(instance, "interval") = (float)options->interval_ms;
  *instance_control(instance, "channel") = (float)options->channel;
  *instance_control(instance, "controller") = (float)options->controller;
  *instance_control(instance, "controllers") = options->controllers;
  *instance_control(instance, "bend") = options->bend;
  *instance_control(instance, "pressure") = options->pressure;
  *instance_control(instance, "key_pressure") = options->key_pressure;
  *instance_control(instance, "mpe") = options->mpe;
  *instance_control(instance, "fine") = options->fine;
  *instance_control(instance, "lsb_first") = options->lsb_first;

  for (int i = 0; i < 2 * N_EXCLUDED_RANGES; ++i) {
    char symbol[32];
    snprintf(symbol, sizeof(symbol), "exclude_%d_%s", i / 2 + 1, i % 2 ? "to" : "from");
    const uint32_t controller = options->excluded[i / 2][i % 2];
    *instance_control(instance, symbol) = (float)controller;
  }
}

bool
midi_runner_init(MidiRunner* runner,
                 const Plugin* plugin,
                 const Smoothing* smoothing,
                 const MidiOptions* options,
                 double rate)
{
  // By law 3 a move takes at most 4 times its time, and the clamp adds under 2 for each range.
  const double time = fmax(smoothing->time_ms, smoothing->split ? smoothing->fall_time_ms : 0.0);
  const double n_times = 4.0 + (smoothing->range > 0.0 ? 2.0 / smoothing->range : 2.0);
  const double interval = ceil(options->interval_ms / 1000.0 * rate);
  if (n_times * time / 1000.0 > MAX_SECONDS) {
    return report_error("with this --range, a move could last over the limit of %d hours",
                        MAX_HOURS);
  }
  if (!plugin_port(plugin, "mpe")) {
    return report_error("%s is older than this command; install them together", MIDI_URI);
  }

  *runner = (MidiRunner){
    .instance = instance_new(plugin, (RunLimits){.rate = rate, .max_frames = INT32_MAX}),
    .n_to_rest = (uint64_t)((n_times * time + extra_ms) / 1000.0 * rate + 6.0 * interval),
    .block = (uint32_t)(BLOCK_INTERVALS * fmax(interval - 1.0, 1.0)),
  };
  if (runner->instance) {
    smoothing_configure(smoothing, runner->instance);
    configure(runner->instance, options);
    runner->midi_event = features_map(&runner->instance->features, LV2_MIDI__MidiEvent);
    runner->in_port = plugin_port(plugin, "midi_in")->index;
    runner->out = g_malloc(sizeof(LV2_Atom) + OUTPUT_SIZE);
    lilv_instance_connect_port(runner->instance->lilv, plugin_port(plugin, "midi_out")->index,
                               runner->out);
  }
  return runner->instance;
}

void
midi_runner_clear(MidiRunner* runner)
{
  instance_free(runner->instance);
  g_free(runner->out);
}

static void
run(MidiRunner* runner, uint32_t n_frames)
{
  runner->out->atom = (LV2_Atom){OUTPUT_SIZE, runner->instance->chunk_type};
  instance_run(runner->instance, n_frames);
  runner->frame += n_frames;
}

void
midi_runner_give(MidiRunner* runner, const uint8_t* message, uint32_t size)
{
  struct {
    LV2_Atom_Event header;
    uint8_t bytes[MAX_GIVEN_SIZE];
  } event = {.header.body = {size, runner->midi_event}};
  memcpy(event.bytes, message, size);

  LV2_Atom_Sequence* const in = runner->instance->buffers[runner->in_port];
  lv2_atom_sequence_append_event(in, sizeof(*in) + sizeof(event), &event.header);
  run(runner, 0);
  runner->rest_frame = runner->frame + runner->n_to_rest;
}

void
midi_runner_run(MidiRunner* runner, uint64_t frame)
{
  const uint32_t block = runner->frame < runner->rest_frame ? runner->block : INT32_MAX;
  run(runner, (uint32_t)MIN(frame - runner->frame, block));
}
