// SPDX-License-Identifier: ISC

// What the laws of the gain and MIDI plugins share. Each test runs once per fader and mode.

#ifndef DEZIP_TESTS_TRIAL_H
#define DEZIP_TESTS_TRIAL_H

#include "closed_form.h"
#include "fader.h"
#include "random.h"
#include "suite.h"

#define RATE 48000.0

enum {
  N_MODES = DEZIP_BOUNCE + 1,
  N_TRIALS = N_FADER_KINDS * N_MODES,
};

static inline DezipMode
mode_of(int trial)
{
  return (DezipMode)(trial % N_MODES);
}

/// Returns the trial's fader in its mode, with a range of its whole travel. It has not run.
static inline Fader
fader_of(int trial, double rate, double time_ms)
{
  Fader fader = fader_new(trial / N_MODES, rate);
  fader_set(&fader, "mode", mode_of(trial));
  fader_set(&fader, "time", time_ms);
  fader_set(&fader, "range", 1.0);
  return fader;
}

/// Sets a goal, runs a block, and returns the last reading.
static inline double
hold(Fader* fader, double goal, uint32_t n_frames)
{
  fader_aim(fader, goal);
  return fader_run(fader, NULL, n_frames);
}

#endif
