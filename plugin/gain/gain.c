// SPDX-License-Identifier: ISC

// urn:dezip:gain and urn:dezip:gain-stereo: a fader that is smooth from sample to sample.

#include "common/bypass.h"
#include "common/controls.h"
#include "common/fader.h"
#include "gain/block_length.h"
#include "gain/cues.h"
#include "gain/delay.h"
#include "gain/kernel.h"
#include "plugins.h"

#include "dezip.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/// The plugin's own controls. The first three follow the shared ones. Then come all audio inputs,
/// all audio outputs, `lookahead` and `latency`.
enum {
  OWN_GAIN,
  OWN_MUTE,
  OWN_DECIBELS,
  OWN_LOOKAHEAD,
  N_OWN_CONTROLS,
};

enum {
  FIRST_AUDIO_PORT = N_SPLIT_CONTROLS + OWN_LOOKAHEAD,
};

typedef struct {
  Controls controls;
  ControlPort ports[N_OWN_CONTROLS];
  const float* in[MAX_CHANNELS];
  float* out[MAX_CHANNELS];
  float* latency;
  uint32_t n_channels;
  bool started;
  Bypass bypass;
  double wet; ///< 1 when enabled and 0 when bypassed; the fader runs on underneath
  BlockLength block;
  bool block_changed;
  Fader fader;
  DezipSmoother amplitude;

  // Look-ahead. The delay line's length is the latency.
  DelayLine delay;
  CueQueue gain_cues;
  CueQueue enabled_cues;
  int64_t now;  ///< Frames that have gone into the delay line
  Cue memory[]; ///< Both queues' rings, and then the delay line's
} Gain;

static size_t
memory_size(uint32_t n_channels, double rate)
{
  const uint32_t max_latency = fader_max_latency(rate);
  return 2 * sizeof(Cue) * (max_latency + 1) +
         sizeof(float) * delay_floats(n_channels, max_latency);
}

static Fader
fader_of(const Controls* controls, const ControlPort* own)
{
  return fader_new(controls->settings, controls->rate, control_port_is_on(&own[OWN_DECIBELS]),
                   control_port_is_on(&own[OWN_LOOKAHEAD]));
}

static void
set_enabled(Gain* self, bool is_enabled)
{
  const Controls controls = {.enabled = is_enabled, .rate = self->controls.rate};
  bypass_switch(&self->bypass, &controls, self->started);
  self->wet = self->started ? self->wet : is_enabled;
}

/// Whether changes wait in the queues. The first block starts where it is told.
static bool
is_looking_ahead(const Gain* self)
{
  return self->delay.length && self->started;
}

/// Automation comes once in each block, so for a trace that gap must count as one move.
static DezipSettings
covering_block(const Gain* self, DezipSettings settings)
{
  if (settings.mode == DEZIP_TRACE) {
    const double block = self->block.n_frames / self->controls.rate;
    settings.time = settings.time > 0.0 ? fmax(settings.time, block) : 0.0;
    settings.fall_time = settings.fall_time > 0.0 ? fmax(settings.fall_time, block) : 0.0;
  }
  return settings;
}

static void
follow_settings(Gain* self)
{
  const bool is_enabled = self->controls.enabled;
  self->fader = fader_of(&self->controls, self->ports);
  self->block_changed = false;
  dezip_configure(&self->amplitude, covering_block(self, self->fader.settings));
  (self->started ? delay_set_length : delay_start)(&self->delay, fader_latency(&self->fader));

  if (!is_looking_ahead(self)) {
    set_enabled(self, is_enabled);
    cues_reset(&self->enabled_cues, is_enabled);
  } else if (is_enabled != (self->enabled_cues.value > 0.0F)) {
    const double half_of_fade = fmin(self->controls.rate / 400.0, self->delay.length);
    cues_add(&self->enabled_cues, self->now, is_enabled, (uint32_t)half_of_fade);
  }
}

static void
follow_gain(Gain* self)
{
  const bool is_muted = control_port_is_on(&self->ports[OWN_MUTE]);
  const float gain_db = is_muted ? FADER_SILENCE_DB : self->ports[OWN_GAIN].value;
  const double goal = fader_amplitude(gain_db);

  if (!is_looking_ahead(self)) {
    dezip_set_goal(&self->amplitude, goal);
    cues_reset(&self->gain_cues, gain_db);
    return;
  }

  const double last_goal = fader_amplitude(self->gain_cues.value);
  if (goal != last_goal) {
    cues_add(&self->gain_cues, self->now, gain_db, fader_lead(&self->fader, last_goal, goal));
  }
}

static void
read_controls(Gain* self)
{
  const bool switched = control_ports_poll(&self->ports[OWN_MUTE], N_OWN_CONTROLS - OWN_MUTE);
  const bool changed =
    controls_poll(&self->controls) || switched || self->block_changed || !self->started;
  if (changed) {
    follow_settings(self);
  }
  if (control_port_read(&self->ports[OWN_GAIN]) || changed) {
    follow_gain(self);
    self->started = true;
  }
}

/// Starts the moves that are due, and returns the frames until the next is, up to `limit`.
static uint32_t
follow_cues(Gain* self, uint32_t limit)
{
  const int64_t heard = self->now - self->delay.length;
  float value = 0.0F;
  if (cues_take(&self->gain_cues, heard, &value)) {
    dezip_set_goal(&self->amplitude, fader_amplitude(value));
  }
  if (cues_take(&self->enabled_cues, heard, &value)) {
    set_enabled(self, value > 0.0F);
  }
  return cues_wait(&self->enabled_cues, heard, cues_wait(&self->gain_cues, heard, limit));
}

/// Writes the gain of the next `n_frames`, at most CHUNK.
static void
render_gains(Gain* self, float* gains, uint32_t n_frames)
{
  dezip_render(&self->amplitude, self->controls.rate, gains, n_frames);
  if (self->bypass.is_enabled && !bypass_is_fading(&self->bypass)) {
    return;
  }

  // This form is exact at both ends, so it does not matter in which block the fade ends.
  for (uint32_t i = 0; i < n_frames; ++i) {
    if (bypass_is_fading(&self->bypass)) {
      self->wet = bypass_fade(self->wet, self->bypass.is_enabled, bypass_advance(&self->bypass, 1));
    }
    gains[i] = gains[i] * (float)self->wet + (1.0F - (float)self->wet);
  }
}

static bool
rests_at_unity(const Gain* self)
{
  if (bypass_is_fading(&self->bypass)) {
    return false;
  }
  return !self->bypass.is_enabled ||
         (!dezip_is_moving(&self->amplitude) && dezip_goal(&self->amplitude) == 1.0);
}

/// With no `gains`, copies: multiplying by 1 changes subnormals in a host that flushes them.
static void
write_channel(const float* in, const float* gains, float* out, uint32_t n_frames)
{
  if (!in) {
    memset(out, 0, n_frames * sizeof(float));
  } else if (gains) {
    gain_multiply(in, gains, out, n_frames);
  } else if (in != out) {
    memcpy(out, in, n_frames * sizeof(float));
  }
}

static void
run_chunk(Gain* self, uint32_t offset, uint32_t n_frames)
{
  // A bypassed fader is rendered, not skipped. The core plans its samples anew after a skip, so
  // their last bits would depend on the block in which the fader was enabled again.
  float gains[CHUNK];
  const bool unity = rests_at_unity(self);
  if (!unity || dezip_is_moving(&self->amplitude)) {
    render_gains(self, gains, n_frames);
  } else {
    dezip_skip(&self->amplitude, self->controls.rate, n_frames); // A trace times its rest
  }

  const float* in[MAX_CHANNELS] = {
    self->in[0] ? self->in[0] + offset : NULL,
    self->in[1] ? self->in[1] + offset : NULL,
  };

  float copies[MAX_CHANNELS][CHUNK];
  if (!delay_is_idle(&self->delay)) {
    delay_run(&self->delay, in, copies, n_frames);
    self->now += n_frames;
    in[0] = copies[0];
    in[1] = copies[1];
  } else if (in[1] && self->in[1] == self->out[0]) {
    // The left output is written first, and a host may have put the right input there.
    in[1] = memcpy(copies[1], in[1], n_frames * sizeof(float));
  }

  for (int c = 0; c < MAX_CHANNELS; ++c) {
    if (self->out[c]) {
      write_channel(in[c], unity ? NULL : gains, self->out[c] + offset, n_frames);
    }
  }
}

static LV2_Handle
instantiate(const LV2_Descriptor* descriptor,
            double rate,
            const char* bundle_path,
            const LV2_Feature* const* features)
{
  (void)bundle_path;

  const uint32_t n_channels = descriptor == &gain_stereo_descriptor ? 2 : 1;
  Gain* const self =
    controls_accept_rate(rate) ? calloc(1, sizeof(Gain) + memory_size(n_channels, rate)) : NULL;
  if (self) {
    controls_init(&self->controls, rate);
    controls_set_default(&self->controls, CONTROL_MODE, DEZIP_TRACE);
    self->block = block_length_new(features);
    control_ports_init(self->ports, N_OWN_CONTROLS, (float[N_OWN_CONTROLS]){0.0F});
    self->n_channels = n_channels;
  }
  return self;
}

static void
connect_port(LV2_Handle instance, uint32_t port, void* data)
{
  Gain* const self = instance;
  const uint32_t lookahead_port = FIRST_AUDIO_PORT + 2 * self->n_channels;

  if (port < N_SPLIT_CONTROLS) {
    controls_connect(&self->controls, port, data);
  } else if (port < FIRST_AUDIO_PORT) {
    control_port_connect(&self->ports[port - N_SPLIT_CONTROLS], data);
  } else if (port < FIRST_AUDIO_PORT + self->n_channels) {
    self->in[port - FIRST_AUDIO_PORT] = data;
  } else if (port < lookahead_port) {
    self->out[port - FIRST_AUDIO_PORT - self->n_channels] = data;
  } else if (port == lookahead_port) {
    control_port_connect(&self->ports[OWN_LOOKAHEAD], data);
  } else if (port == lookahead_port + 1) {
    self->latency = data;
  }
}

static void
activate(LV2_Handle instance)
{
  Gain* const self = instance;

  dezip_init(&self->amplitude, self->fader.settings);
  self->bypass.n_left = 0.0;
  self->started = false;

  // Clearing the queues too maps their pages, so that run() takes no fault.
  const double rate = self->controls.rate;
  const uint32_t n_cues = fader_max_latency(rate) + 1;
  memset(self->memory, 0, memory_size(self->n_channels, rate));
  self->gain_cues = (CueQueue){.ring = self->memory, .size = n_cues};
  self->enabled_cues = (CueQueue){.ring = self->gain_cues.ring + n_cues, .size = n_cues};
  self->delay = delay_new((float*)(self->enabled_cues.ring + n_cues), self->n_channels,
                          fader_max_latency(rate), rate);
}

/// A host may run no frames to ask for the latency. That must change nothing, so it reads copies.
static uint32_t
peek_latency(const Gain* self)
{
  Controls controls = self->controls;
  ControlPort own[N_OWN_CONTROLS];
  memcpy(own, self->ports, sizeof(own));
  controls_poll(&controls);
  control_ports_poll(own, N_OWN_CONTROLS);
  const Fader fader = fader_of(&controls, own);
  return fader_latency(&fader);
}

static void
run(LV2_Handle instance, uint32_t n_frames)
{
  Gain* const self = instance;

  if (n_frames) {
    read_controls(self);
  }
  for (uint32_t done = 0; done < n_frames;) {
    const uint32_t limit = n_frames - done < CHUNK ? n_frames - done : CHUNK;
    const uint32_t n = self->delay.length ? follow_cues(self, limit) : limit;
    run_chunk(self, done, n);
    done += n;
  }
  if (self->latency) {
    *self->latency = (float)(n_frames ? self->delay.length : peek_latency(self));
  }
}

static uint32_t
get_options(LV2_Handle instance, LV2_Options_Option* options)
{
  (void)instance;
  return options && options->key ? LV2_OPTIONS_ERR_BAD_KEY : LV2_OPTIONS_SUCCESS;
}

static uint32_t
set_options(LV2_Handle instance, const LV2_Options_Option* options)
{
  Gain* const self = instance;
  self->block_changed = true;
  return block_length_set(&self->block, options);
}

static const void*
extension_data(const char* uri)
{
  static const LV2_Options_Interface options = {get_options, set_options};
  return strcmp(uri, LV2_OPTIONS__interface) ? NULL : &options;
}

const LV2_Descriptor gain_descriptor = {
  .URI = "urn:dezip:gain",
  .instantiate = instantiate,
  .connect_port = connect_port,
  .activate = activate,
  .run = run,
  .cleanup = free,
  .extension_data = extension_data,
};

const LV2_Descriptor gain_stereo_descriptor = {
  .URI = "urn:dezip:gain-stereo",
  .instantiate = instantiate,
  .connect_port = connect_port,
  .activate = activate,
  .run = run,
  .cleanup = free,
  .extension_data = extension_data,
};
