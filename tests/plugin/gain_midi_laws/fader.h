// SPDX-License-Identifier: ISC

/* Each gain and MIDI plugin seen as a fader from 0 to 1 that can be read on every frame.

   The suite in tests/core/laws needs values of any size and sign, which these plugins lack. */

#ifndef DEZIP_TESTS_FADER_H
#define DEZIP_TESTS_FADER_H

#include "session.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const char* uri;
  const char* option; ///< A control that tells this kind from the plugin's others
  int value;          ///< Its value
  int top;            ///< The highest MIDI value, or 0 for gain
} FaderKind;

enum {
  N_GAIN_KINDS = 3, ///< These come first, and the very first is in amplitude
  N_FADER_KINDS = 9,
};

typedef struct {
  FaderKind kind;
  Session* session;
  double error; ///< The most that rounding moves a reading
  int held;     ///< What a MIDI receiver holds
} Fader;

/// Returns an instance that has not run. MIDI is sampled on every frame.
Fader
fader_new(int kind, double rate);

void
fader_free(Fader* fader);

/// Sets a control. `range` is a share of the fader's travel.
void
fader_set(Fader* fader, const char* symbol, double value);

/// Sets the nearest goal that the plugin can be given, and returns what it reads at rest.
double
fader_aim(Fader* fader, double goal);

/// Runs one block, and writes each frame's reading to `out`, unless that is NULL. Returns the last.
double
fader_run(Fader* fader, double* out, uint32_t n_frames);

/// Returns the symbol of the control that holds the goal, or NULL if events do.
const char*
fader_goal_symbol(const Fader* fader);

#endif
