// SPDX-License-Identifier: ISC

// What the tests of the nine laws share. Each loop test runs once per subject and mode.

#ifndef DEZIP_TESTS_LAWS_H
#define DEZIP_TESTS_LAWS_H

#include "random.h"
#include "subject.h"
#include "suite.h"

#define RATE 48000.0

enum {
  N_MODES = DEZIP_BOUNCE + 1,
};

typedef struct {
  int kind;
  SubjectKind is;
  DezipMode mode;
  Random random;
} Trial;

/// Decodes the index of a loop test, which is also the seed.
Trial
trial_of(int index);

void
add_law(TCase* tests, const TTest* test);

/// Returns a subject that rests at `value`.
Subject*
start_at(const Trial* trial, double rate, DezipSettings settings, float value);

/// Holds a goal for one or more frames, in the longest blocks, and returns the last output.
float
hold(Subject* subject, float goal, uint32_t n_frames);

/// Holds a goal for one block, or a frame at a time if need be, and writes every frame.
void
trace(const Trial* trial, Subject* subject, float goal, float* out, uint32_t n_frames);

/// Returns a time that a float holds exactly in milliseconds.
double
random_time(Random* random, double low, double high);

/// The distance from `value` to the next float.
double
float_spacing(double value);

void
add_curve_laws(TCase* tests);

void
add_motion_laws(TCase* tests);

void
add_input_laws(TCase* tests);

void
add_scale_laws(TCase* tests);

void
add_cases(TCase* tests);

#endif
