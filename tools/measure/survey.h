// SPDX-License-Identifier: ISC

// What is measured of a plugin as a whole: whether it plays, and which runs leave its sound alone.

#ifndef DEZIP_MEASURE_SURVEY_H
#define DEZIP_MEASURE_SURVEY_H

#include "engine/slice.h"
#include "measure/take/subject.h"

#include <stdbool.h>

enum {
  SURVEY_N_STATES = 6,
  SURVEY_N_LENGTHS = 10, ///< Powers of two under 1024
  SURVEY_N_PATTERNS = 18,
};

typedef enum {
  ATTEMPT_NOT_MADE,
  ATTEMPT_FAILED,
  ATTEMPT_PASSED,
} Attempt;

/// Starts as all zeros.
typedef struct {
  RunRule rule;
  double load;        ///< At rest, as a share of a core
  char failure[256];  ///< Why the plugin cannot be measured, in words to follow "it", or ""
  bool is_unloadable; ///< The failure is that its binary does not load
  bool is_silent;     ///< In every state, so that no harm from short runs could show
  bool is_random;     ///< It is not repeatable: two takes of the same differ
  bool is_erratic;    ///< They differ so much that nothing can be told from them
  bool is_risking;    ///< A crash would now be an attempt's result, and no failure of the plugin

  // Each attempt is marked as failed before it is made.
  Attempt states[SURVEY_N_STATES];
  Attempt long_settling;
  Attempt runs[SURVEY_N_LENGTHS][SURVEY_N_PATTERNS];
} Survey;

/** Fills in a survey and the subject's values, which are in shared memory, from a child.

    If the child dies while `is_risking`, call this in another, which goes on from there. */
void
survey_make(Survey* survey, const Subject* subject, bool tries_more_states);

/// Returns the runs that the plugin may be given: whole blocks, where none were shown to be safe.
RunRule
survey_rule(const Survey* survey);

/// Returns sentences on those runs, and on whether it is repeatable, to be freed.
char*
survey_describe(const Survey* survey);

#endif
