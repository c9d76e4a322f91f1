// SPDX-License-Identifier: ISC

// Each gain and MIDI plugin as a subject of the laws: a fader from 0 to 1, read on every frame.

#ifndef DEZIP_TESTS_FADER_H
#define DEZIP_TESTS_FADER_H

#include "laws/subject.h"
#include "session.h"

enum {
  N_GAIN_KINDS = 3, ///< These come first, and the very first is in amplitude
};

/// What tells a kind of fader from its plugin's others.
typedef struct {
  const char* uri;
  const char* goal;   ///< The symbol of the control that holds the goal, or NULL if events do
  const char* option; ///< The symbol of a control
  int value;          ///< Its value
  int top;            ///< The highest MIDI value, or 0 for gain
} FaderKind;

struct Subject {
  int kind;
  FaderKind is;
  Session* session;
  float goal; ///< The last finite one, or NaN if there was none since activation
  int held;   ///< What a MIDI receiver holds
};

#endif
