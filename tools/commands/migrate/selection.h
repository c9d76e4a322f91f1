// SPDX-License-Identifier: ISC

// The tracks and plugins that the user has chosen, or left out.

#ifndef DEZIP_COMMANDS_MIGRATE_SELECTION_H
#define DEZIP_COMMANDS_MIGRATE_SELECTION_H

#include "formats/ardour/project.h"
#include "support/args.h"

#include <stdbool.h>

/// Starts as all zeros, which takes everything.
typedef struct {
  GArray* rules;
} Selection;

/// Has `args` read --track, --plugin, --except-track and --except-plugin into `selection`.
void
selection_add_options(Args* args, Selection* selection);

void
selection_clear(Selection* selection);

/// Reports a name that fits no plugin of the project, since a slip would change the wrong ones.
bool
selection_check(const Selection* selection, const Project* project);

/// Returns why a plugin is left out, to be freed, or NULL if it is not.
char*
selection_why_left_out(const Selection* selection, const Processor* processor);

#endif
