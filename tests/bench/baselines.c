// SPDX-License-Identifier: ISC

#include "baselines.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef float Floats __attribute__((vector_size(32), aligned(4)));

static LV2_Handle
instantiate(const LV2_Descriptor* descriptor,
            double rate,
            const char* path,
            const LV2_Feature* const* features)
{
  (void)descriptor;
  (void)path;
  (void)features;

  Baseline* const self = calloc(1, sizeof(Baseline));
  if (self) {
    self->coefficient = (float)(1.0 - pow(100.0, -1.0 / (0.05 * rate))); // 99% in 50 ms
    self->dsp = faust_new((int)rate);
  }
  return self;
}

static void
connect_port(LV2_Handle instance, uint32_t port, void* data)
{
  ((Baseline*)instance)->ports[port] = data;
}

static void
cleanup(LV2_Handle instance)
{
  free(((Baseline*)instance)->dsp);
  free(instance);
}

#ifdef __x86_64__
__attribute__((target("avx2")))
#endif
static void
run_fill(LV2_Handle instance, uint32_t n_frames)
{
  const Baseline* const self = instance;
  const float value = *(const float*)self->ports[0];
  float* const out = self->ports[1];
  const Floats vector = {value, value, value, value, value, value, value, value};

  size_t i = 0;
#pragma GCC unroll 4
  for (; i + 8 <= n_frames; i += 8) {
    *(Floats*)(out + i) = vector;
  }
  for (; i < n_frames; ++i) {
    out[i] = value;
  }
}

static void
run_one_pole(LV2_Handle instance, uint32_t n_frames)
{
  Baseline* const self = instance;
  const float goal = *(const float*)self->ports[0];
  const float coefficient = self->coefficient;
  float* const out = self->ports[1];

  float value = self->value;
  for (uint32_t i = 0; i < n_frames; ++i) {
    value += coefficient * (goal - value);
    out[i] = value;
  }
  self->value = value;
}

static void
run_smoo(LV2_Handle instance, uint32_t n_frames)
{
  const Baseline* const self = instance;
  faust_run(self->dsp, *(const float*)self->ports[0], self->ports[1], (int)n_frames);
}

const LV2_Descriptor*
baseline_find(const char* name)
{
  static const LV2_Descriptor baselines[] = {
    {"fill", instantiate, connect_port, NULL, run_fill, NULL, cleanup, NULL},
    {"one-pole", instantiate, connect_port, NULL, run_one_pole, NULL, cleanup, NULL},
    {"si.smoo", instantiate, connect_port, NULL, run_smoo, NULL, cleanup, NULL},
  };

  for (size_t i = 0; i < sizeof(baselines) / sizeof(baselines[0]); ++i) {
    if (!strcmp(name, baselines[i].URI)) {
      return &baselines[i];
    }
  }
  return NULL;
}
