// SPDX-License-Identifier: ISC

// urn:dezip:gain and urn:dezip:gain-stereo: a fader that is smooth from sample to sample.

#include "common/bypass.h"
#include "common/controls.h"
#include "gain_kernel.h"
#include "plugins.h"

#include "dezip.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/// The plugin's own controls, which follow the shared ones. All audio inputs follow, and then all
/// audio outputs.
enum {
  OWN_GAIN,
  OWN_MUTE,
  OWN_DECIBELS,
  N_OWN_CONTROLS,
};

enum {
  FIRST_AUDIO_PORT = N_SPLIT_CONTROLS + N_OWN_CONTROLS,
  MAX_CHANNELS = 2,
  CHUNK = 256, ///< Frames of gain on the stack at a time
};

static const float silence_db = -90.0F;
static const float max_db = 24.0F;
static const double max_amplitude = 15.848931924611135; // 10^(24/20)
static const double db_per_octave = 6.020599913279624;  // 20 log₁₀ 2

typedef struct {
  Controls controls;
  ControlPort ports[N_OWN_CONTROLS];
  const float* in[MAX_CHANNELS];
  float* out[MAX_CHANNELS];
  uint32_t n_channels;
  bool started;
  Bypass bypass;
  double wet; ///< 1 when enabled and 0 when bypassed; the fader runs on underneath
  DezipSmoother amplitude;
} Gain;

static double
goal_of(const Gain* self)
{
  const float gain_db = self->ports[OWN_GAIN].value;
  if (gain_db <= silence_db || control_port_is_on(&self->ports[OWN_MUTE])) {
    return 0.0;
  }
  return gain_db < max_db ? exp2((double)gain_db / db_per_octave) : max_amplitude;
}

static DezipSettings
settings_of(const Gain* self)
{
  DezipSettings settings = self->controls.settings;

  // The limits keep bow and elastic from inverting the signal. A range of 0 would stand for their
  // span, so it is replaced by what it means without limits.
  settings.maximum = max_amplitude;
  if (settings.range <= 0.0) {
    settings.range = settings.mode == DEZIP_SLEW ? 1.0 : DEZIP_MAX_VALUE;
  }

  if (control_port_is_on(&self->ports[OWN_DECIBELS])) {
    settings.scale = DEZIP_SCALE_LOGARITHMIC;
    settings.range /= db_per_octave;
  }
  return settings;
}

static void
read_controls(Gain* self)
{
  const bool was_decibels = control_port_is_on(&self->ports[OWN_DECIBELS]);
  const bool controls_changed = controls_poll(&self->controls) || !self->started;
  const bool own_changed = control_ports_poll(self->ports, N_OWN_CONTROLS) || !self->started;

  if (controls_changed || was_decibels != control_port_is_on(&self->ports[OWN_DECIBELS])) {
    dezip_configure(&self->amplitude, settings_of(self));
    bypass_switch(&self->bypass, &self->controls, self->started);
    self->wet = self->started ? self->wet : self->controls.enabled;
  }
  if (own_changed) {
    dezip_set_goal(&self->amplitude, goal_of(self));
  }
  self->started = true;
}

/// Writes the gain of the next `n_frames`, at most CHUNK.
static void
render_gains(Gain* self, float* gains, uint32_t n_frames)
{
  dezip_render(&self->amplitude, self->controls.rate, gains, n_frames);
  if (self->controls.enabled && !bypass_is_fading(&self->bypass)) {
    return;
  }

  // This form is exact at both ends, so it does not matter in which block the fade ends.
  for (uint32_t i = 0; i < n_frames; ++i) {
    if (bypass_is_fading(&self->bypass)) {
      self->wet = bypass_fade(self->wet, self->controls.enabled, bypass_advance(&self->bypass, 1));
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
  return !self->controls.enabled ||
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
  }

  const float* in[MAX_CHANNELS] = {
    self->in[0] ? self->in[0] + offset : NULL,
    self->in[1] ? self->in[1] + offset : NULL,
  };

  // The left output is written first, and a host may have put the right input there.
  float right[CHUNK];
  if (in[1] && self->in[1] == self->out[0]) {
    in[1] = memcpy(right, in[1], n_frames * sizeof(float));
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
  (void)features;

  Gain* const self = controls_accept_rate(rate) ? calloc(1, sizeof(Gain)) : NULL;
  if (self) {
    controls_init(&self->controls, rate);
    control_ports_init(self->ports, N_OWN_CONTROLS, (float[N_OWN_CONTROLS]){0.0F});
    self->n_channels = descriptor == &gain_stereo_descriptor ? 2 : 1;
  }
  return self;
}

static void
connect_port(LV2_Handle instance, uint32_t port, void* data)
{
  Gain* const self = instance;

  if (port < N_SPLIT_CONTROLS) {
    controls_connect(&self->controls, port, data);
  } else if (port < FIRST_AUDIO_PORT) {
    control_port_connect(&self->ports[port - N_SPLIT_CONTROLS], data);
  } else if (port < FIRST_AUDIO_PORT + self->n_channels) {
    self->in[port - FIRST_AUDIO_PORT] = data;
  } else if (port < FIRST_AUDIO_PORT + 2 * self->n_channels) {
    self->out[port - FIRST_AUDIO_PORT - self->n_channels] = data;
  }
}

static void
activate(LV2_Handle instance)
{
  Gain* const self = instance;

  dezip_init(&self->amplitude, settings_of(self));
  self->bypass.n_left = 0.0;
  self->started = false;
}

static void
run(LV2_Handle instance, uint32_t n_frames)
{
  Gain* const self = instance;

  if (n_frames) {
    read_controls(self);
  }
  for (uint32_t done = 0; done < n_frames;) {
    const uint32_t n = n_frames - done < CHUNK ? n_frames - done : CHUNK;
    run_chunk(self, done, n);
    done += n;
  }
}

const LV2_Descriptor gain_descriptor = {
  .URI = "urn:dezip:gain",
  .instantiate = instantiate,
  .connect_port = connect_port,
  .activate = activate,
  .run = run,
  .cleanup = free,
};

const LV2_Descriptor gain_stereo_descriptor = {
  .URI = "urn:dezip:gain-stereo",
  .instantiate = instantiate,
  .connect_port = connect_port,
  .activate = activate,
  .run = run,
  .cleanup = free,
};
