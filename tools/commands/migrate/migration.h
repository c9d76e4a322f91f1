// SPDX-License-Identifier: ISC

// Changes the plugins of a project to their twins, or back, and prints a line for each.

#ifndef DEZIP_COMMANDS_MIGRATE_MIGRATION_H
#define DEZIP_COMMANDS_MIGRATE_MIGRATION_H

#include "formats/ardour/project.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  bool goes_back;
  bool takes_all;
  bool is_dry_run; ///< No plugin is wrapped
  bool skips_measuring;
} Migration;

/// Changes `project` in memory, and counts the changes. Fails if a plugin could not be wrapped.
bool
migration_run(const Migration* migration, Project* project, size_t* n_changed);

#endif
