// SPDX-License-Identifier: ISC

// What is measured of a plugin as a whole: whether it plays, and which runs leave its sound alone.

#ifndef DEZIP_MEASURE_SURVEY_H
#define DEZIP_MEASURE_SURVEY_H

#include "measure/take.h"
#include "model/slice.h"

#include <stdbool.h>

enum {
  SURVEY_N_STATES = 2,
  SURVEY_N_LENGTHS = 10, ///< Powers of two under a block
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
  double load;       ///< At rest, as a share of a core
  char failure[256]; ///< Why the plugin cannot be measured, in words to follow "it", or ""
  bool is_risking;   ///< A crash would now be an attempt's result, and no failure of the plugin

  // Each attempt is marked as failed before it is made.
  Attempt states[SURVEY_N_STATES];
  Attempt runs[SURVEY_N_LENGTHS][SURVEY_N_PATTERNS];
} Survey;

/** Fills in a survey that is in shared memory, from a child.

    If the child dies while `is_risking`, call this in another, which goes on from there. */
void
survey_make(Survey* survey, const MeasureSubject* subject);

/// Returns a sentence on the runs that the plugin bears, to be freed.
char*
survey_describe_runs(const Survey* survey);

#endif
