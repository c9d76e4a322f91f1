// SPDX-License-Identifier: ISC

// Something that smooths, so that one suite can hold the core and each plugin to the laws.

#ifndef DEZIP_TESTS_SUBJECT_H
#define DEZIP_TESTS_SUBJECT_H

#include "dezip.h"

#include <stdbool.h>
#include <stdint.h>

enum {
  MAX_BLOCK = 8192,
};

typedef struct {
  const char* name;
  bool is_signal;  ///< It gives every sample, not one value per block
  bool is_vector;  ///< It moves along one axis here, and has no split, limits or scale
  bool is_fader;   ///< Its values run from 0 to 1 only, and it has no other limits, nor a scale
  bool is_stepped; ///< It rounds to MIDI's values
  bool is_plugin;  ///< It has a bypass, and its longest time is a minute
  double rounding; ///< For a fader, the most that rounding moves a value
} SubjectKind;

typedef struct Subject Subject;

// A test program links one definition of the rest.

extern const SubjectKind subject_kinds[];
extern const int n_subject_kinds;

Subject*
subject_new(int kind, double rate, DezipSettings settings);

void
subject_free(Subject* subject);

void
subject_configure(Subject* subject, DezipSettings settings);

/// Switches a plugin's bypass off or on.
void
subject_enable(Subject* subject, bool enabled);

/// Does what a host does by deactivating and activating.
void
subject_restart(Subject* subject);

/// Returns the value at which a kind comes to rest when given a goal: the goal, but for a fader.
float
subject_rest(int kind, float goal);

/// Runs a block of up to MAX_BLOCK frames. If the subject is no signal, it writes the last only.
void
subject_run(Subject* subject, float goal, float* out, uint32_t n_frames);

#endif
