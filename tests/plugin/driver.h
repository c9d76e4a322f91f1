// SPDX-License-Identifier: ISC

// Runs any of the four control plugins through its one input and output, or the vector's X.

#ifndef DEZIP_TESTS_DRIVER_H
#define DEZIP_TESTS_DRIVER_H

#include "rig.h"

#include <stdint.h>

enum {
  CONTROL,
  CONTROL_CV,
  CV,
  VECTOR,
  N_PLUGINS,
  N_LANE_PLUGINS = VECTOR,
  DRIVER_MAX_FRAMES = 4800,
};

typedef struct {
  Rig* rig;
  int plugin;
  const char* in_symbol;
  const char* out_symbol;
  float in[DRIVER_MAX_FRAMES];
  float out[DRIVER_MAX_FRAMES];
} Driver;

/// Loads a plugin at 48 kHz, where the default time is 2400 frames. It has not run yet.
static inline void
driver_open(Driver* driver, int plugin)
{
  static const char* const uris[] = {"urn:dezip:control", "urn:dezip:control-cv", "urn:dezip:cv",
                                     "urn:dezip:vector"};
  driver->rig = rig_new(uris[plugin], 48000.0, NULL);
  driver->plugin = plugin;
  driver->in_symbol = plugin == VECTOR ? "in_x" : "in";
  driver->out_symbol = plugin == VECTOR ? "out_x" : "out";
  rig_connect(driver->rig, driver->in_symbol, driver->in);
  rig_connect(driver->rig, driver->out_symbol, driver->out);
}

/// Where the value at the end of a block of one or more frames is.
static inline uint32_t
driver_last(const Driver* driver, uint32_t n_frames)
{
  return driver->plugin == CONTROL_CV || driver->plugin == CV ? n_frames - 1 : 0;
}

/// Holds a goal for a block of one or more frames, and returns the output at its end.
static inline float
driver_hold(Driver* driver, float goal, uint32_t n_frames)
{
  for (uint32_t i = 0; i < n_frames; ++i) {
    driver->in[i] = goal;
  }
  rig_run(driver->rig, n_frames);
  return driver->out[driver_last(driver, n_frames)];
}

static inline void
driver_set(Driver* driver, const char* symbol, float value)
{
  *rig_control(driver->rig, symbol) = value;
}

#endif
