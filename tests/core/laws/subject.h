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
  bool is_signal; ///< It gives every sample, not one value per block
  bool is_vector; ///< It moves along one axis here, and has no split, limits or scale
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

/// Runs a block of up to MAX_BLOCK frames. If the subject is no signal, it writes the last only.
void
subject_run(Subject* subject, float goal, float* out, uint32_t n_frames);

#endif
