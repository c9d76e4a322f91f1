// SPDX-License-Identifier: ISC

// The state that a project has a plugin in, as the subject of a measurement.

#ifndef DEZIP_COMMANDS_MIGRATE_PROJECT_STATE_H
#define DEZIP_COMMANDS_MIGRATE_PROJECT_STATE_H

#include "commands/migrate/twins.h"
#include "measure/measure.h"

typedef struct {
  const Candidate* candidate;
  Settings settings;
  LaneRange* lanes; ///< By index
  char* key;        ///< The same for the candidates of one plugin that would measure the same
} ProjectState;

/// Returns NULL if no control moves that a twin could do anything for.
ProjectState*
project_state_new(const Candidate* candidate);

void
project_state_free(ProjectState* state);

/// Reads what the plugin saved, and returns a measurement to be made while `state` lasts.
Measurement
project_state_measurement(ProjectState* state);

#endif
