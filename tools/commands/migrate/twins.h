// SPDX-License-Identifier: ISC

// Provides the twins that a project needs, and finds what each does for the automated controls.

#ifndef DEZIP_COMMANDS_MIGRATE_TWINS_H
#define DEZIP_COMMANDS_MIGRATE_TWINS_H

#include "formats/ardour/project.h"
#include "model/plugin.h"

#include <stdbool.h>

typedef struct {
  bool is_dry_run; ///< No twin is written
  bool skips_measuring;
} TwinOptions;

typedef struct {
  const ProcessorLane* lane;
  const Port* port; ///< Until the migration has run; NULL for a parameter that is no number
  char* symbol;     ///< A port's symbol, or a parameter's URI
  bool moves;       ///< Its lane plays and is not flat, so the twin is asked about it
  bool gains;       ///< The twin makes it cleaner
  char* remark;     ///< Why it does not, or more on what it gains, or NULL
  double before_db; ///< Its noise in the original, or NaN if that is not known
  double after_db;  ///< The same in the twin
} AutomatedControl;

/// One plugin in the project that may need its twin.
typedef struct {
  const Processor* processor;
  const Plugin* original;
  GArray* controls; ///< Of AutomatedControl
} Candidate;

/** Wraps each candidate's original unless it has a good twin, and judges the controls that move
    by measuring them in the candidate's state.

    Adds the URI of each original that it wraps to `wrapped`. Reports and fails if one cannot be. */
bool
twins_provide(const GArray* candidates, const TwinOptions* options, GPtrArray* wrapped);

#endif
