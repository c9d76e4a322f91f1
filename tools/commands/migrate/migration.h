// SPDX-License-Identifier: ISC

// Decides which plugins of a project become their twins, or their originals, and changes them.

#ifndef DEZIP_COMMANDS_MIGRATE_MIGRATION_H
#define DEZIP_COMMANDS_MIGRATE_MIGRATION_H

#include "commands/migrate/selection.h"
#include "commands/migrate/twins.h"
#include "formats/ardour/project.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  Selection selection;
  TwinOptions twins;
  const char* mode_name; ///< The mode to put twins in, or NULL to leave each in its own
  int mode;
  bool goes_back;
  bool takes_all;
} MigrationOptions;

/// What became of one plugin in the project.
typedef struct {
  const Processor* processor;
  bool is_changed;
  char* remark;     ///< What it was changed to, or why it was not
  GArray* controls; ///< Of AutomatedControl
} Outcome;

typedef struct {
  GArray* outcomes;   ///< Of Outcome; going back, only twins have one
  GPtrArray* wrapped; ///< The URIs of the originals whose twins were written
  size_t n_changed;
} Migration;

/** Changes `project` in memory, or reports why not.

    Call migration_clear() in either case, before the project is cleared. */
bool
migration_run(Migration* migration, const MigrationOptions* options, Project* project);

/// Accepts a migration of all zeros.
void
migration_clear(Migration* migration);

#endif
