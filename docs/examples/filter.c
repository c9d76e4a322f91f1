// SPDX-License-Identifier: ISC

// An LV2 low-pass filter whose controls do not zipper. docs/library.md says how to build it.

#include <dezip.h>

#include <lv2/core/lv2.h>

#include <math.h>
#include <stdlib.h>

enum {
  PORT_CUTOFF,
  PORT_GAIN,
  PORT_IN,
  PORT_OUT,
  N_PORTS,
};

enum {
  CHUNK = 256, // Frames of a control that are rendered at once
};

typedef struct {
  float* ports[N_PORTS];
  double rate;
  DezipSmoother coefficient;
  DezipSmoother amplitude;
  float level;
} Filter;

static LV2_Handle
instantiate(const LV2_Descriptor* descriptor,
            double rate,
            const char* bundle_path,
            const LV2_Feature* const* features)
{
  (void)descriptor;
  (void)bundle_path;
  (void)features;

  Filter* const self = (Filter*)calloc(1, sizeof(Filter));
  if (self) {
    self->rate = rate;
  }
  return self;
}

static void
connect_port(LV2_Handle instance, uint32_t port, void* data)
{
  if (port < N_PORTS) {
    ((Filter*)instance)->ports[port] = (float*)data;
  }
}

static void
activate(LV2_Handle instance)
{
  // `time` must cover the host's block: 0.1 s is 4096 frames at 44.1 kHz, and a little more.
  const DezipSettings settings = {.mode = DEZIP_TRACE, .time = 0.1};

  Filter* const self = (Filter*)instance;
  dezip_init(&self->coefficient, settings);
  dezip_init(&self->amplitude, settings);
  self->level = 0.0f;
}

static void
run(LV2_Handle instance, uint32_t n_frames)
{
  Filter* const self = (Filter*)instance;
  const float* const in = self->ports[PORT_IN];
  float* const out = self->ports[PORT_OUT];

  // Smoothing what the loop needs, and not the controls themselves, keeps exp() out of the loop.
  const double cutoff = fmax((double)*self->ports[PORT_CUTOFF], 20.0);
  const double gain_db = fmin((double)*self->ports[PORT_GAIN], 12.0);
  dezip_set_goal(&self->coefficient, 1.0 - exp(-6.283185307179586 * cutoff / self->rate));
  dezip_set_goal(&self->amplitude, pow(10.0, gain_db / 20.0));

  for (uint32_t done = 0; done < n_frames; done += CHUNK) {
    const uint32_t n = n_frames - done < CHUNK ? n_frames - done : (uint32_t)CHUNK;
    float coefficients[CHUNK];
    float amplitudes[CHUNK];
    dezip_render(&self->coefficient, self->rate, coefficients, n);
    dezip_render(&self->amplitude, self->rate, amplitudes, n);

    for (uint32_t i = 0; i < n; ++i) {
      self->level += coefficients[i] * (in[done + i] - self->level);
      out[done + i] = amplitudes[i] * self->level;
    }
    self->level = isnormal(self->level) ? self->level : 0.0f; // Subnormals are slow; NaN would stay
  }
}

LV2_SYMBOL_EXPORT const LV2_Descriptor*
lv2_descriptor(uint32_t index)
{
  static const LV2_Descriptor descriptor = {
    "urn:example:filter", instantiate, connect_port, activate, run, NULL, free, NULL};
  return index ? NULL : &descriptor;
}
