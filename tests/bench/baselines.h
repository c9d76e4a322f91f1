// SPDX-License-Identifier: ISC

// Yardsticks in the form of plugins. Port 0 is a control input and port 1 a signal output.

#ifndef DEZIP_BENCH_BASELINES_H
#define DEZIP_BENCH_BASELINES_H

#include <lv2/core/lv2.h>

typedef struct {
  void* ports[2];
  float value;
  float coefficient;
  void* dsp;
} Baseline;

/// Returns "fill", "one-pole" or "si.smoo", or NULL for another name.
const LV2_Descriptor*
baseline_find(const char* name);

// The code that Faust generates, behind plain functions.

void*
faust_new(int rate);

void
faust_run(void* dsp, float goal, float* out, int n_frames);

#endif
