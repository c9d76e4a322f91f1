// SPDX-License-Identifier: ISC

// What the tests of the nine laws share. Each loop test runs once per subject and mode.

#ifndef DEZIP_TESTS_LAWS_H
#define DEZIP_TESTS_LAWS_H

#include "random.h"
#include "subject.h"
#include "suite.h"

#define RATE 48000.0

enum {
  N_TRIAL_MODES = DEZIP_TRACE + 1,
};

typedef struct {
  int kind;
  SubjectKind is;
  DezipMode mode;
  Random random;
} Trial;

/// Decodes the index of a loop test. The seed is the index and the environment's DEZIP_SEED.
Trial
trial_of(int index);

/// Says whether a law's test is for this subject and mode.
typedef bool (*Selector)(const Trial* trial);

/** Adds a test for each subject and mode that `selects` takes, or with NULL for all.

    With DEZIP_SAMPLE in the environment it adds one in seven, for a quick run under sanitizers. */
void
add_law(TCase* tests, const TTest* test, Selector selects);

/// Selects one mode, for a test that needs no other or that chooses its own.
bool
in_smoothstep(const Trial* trial);

/// Selects the subjects that take values of any size and sign.
bool
is_unbounded(const Trial* trial);

/// Selects the modes in which a step takes the adjust time: all but trace.
bool
is_glide(const Trial* trial);

bool
is_unbounded_glide(const Trial* trial);

/// Whether the subject has limits and scales.
bool
has_scales(const Trial* trial);

/// Returns a goal from `low` to `high`, or for a fader from its whole travel.
float
random_goal(Trial* trial, double low, double high);

/// The most that rounding moves a value of this size.
double
rounding_at(const Trial* trial, double value);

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
add_jump_laws(TCase* tests);

void
add_motion_laws(TCase* tests);

void
add_input_laws(TCase* tests);

void
add_scale_laws(TCase* tests);

void
add_cases(TCase* tests);

#endif
