// SPDX-License-Identifier: ISC

// A plugin, and the state and conditions to measure it in.

#ifndef DEZIP_MEASURE_TAKE_SUBJECT_H
#define DEZIP_MEASURE_TAKE_SUBJECT_H

#include "host/instance.h"
#include "model/plugin.h"
#include "render/settings.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  double rate;
  uint32_t block; ///< Frames between the host's values; in MeasureOptions, 0 for the usual block
} Conditions;

/// The values between which a control is automated.
typedef struct {
  float lowest, highest;
} LaneRange;

typedef struct {
  const Plugin* plugin;
  const Settings* settings; ///< NULL for its defaults
  const LaneRange* lanes;   ///< By index, with equal ends where there is no lane; or NULL
  Conditions conditions;
  float* values; ///< By index, in that state. The survey finds them, in shared memory
} Subject;

/// Whether it has an audio input. One that has none is played notes, if it takes them.
bool
plugin_takes_audio(const Plugin* plugin);

/// Returns the number of audio and CV outputs.
uint32_t
plugin_count_outputs(const Plugin* plugin);

/// Returns 1024 frames, or at a low rate the power of two that lasts about as long.
uint32_t
usual_block(double rate);

/// Returns what a host promises a plugin whose blocks have at most `block` frames.
RunLimits
plugin_run_limits(const Plugin* plugin, Conditions conditions);

/// Returns an instance in the subject's state, or NULL after reporting why there is none.
Instance*
subject_instantiate(const Subject* subject, uint32_t block);

/// Returns the whole number of usual blocks that is nearest to a time, in frames.
uint32_t
subject_frames(const Subject* subject, double seconds);

/// Returns an array by index, to be freed, that changes no control: all of it is NaN.
float*
subject_new_changes(const Subject* subject);

#endif
