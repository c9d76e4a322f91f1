// SPDX-License-Identifier: ISC

/* The folders plugins/ID/stateN, in which Ardour keeps the state of LV2 plugins.

   To save a plugin that is at N, Ardour writes N + 1, and deletes that again if nothing changed,
   whichever snapshot uses it. So two snapshots are safe from each other only in different series,
   whose numbers lie far apart. */

#ifndef DEZIP_FORMATS_ARDOUR_PLUGIN_STATE_H
#define DEZIP_FORMATS_ARDOUR_PLUGIN_STATE_H

#include "formats/ardour/project.h"

#include <stdbool.h>

/// Adds a name for each series that a snapshot in `folder` uses, to be freed by `names`.
void
plugin_state_list(const Project* project, const char* folder, GPtrArray* names);

/** Starts a new series in `folder` for each plugin, with a copy of its state, or reports why not.

    The copies are unfinished outputs. `copies` maps strings that it frees, from each folder that
    has been copied for this snapshot to the new name. */
bool
plugin_state_copy(Project* project, const char* folder, GHashTable* copies);

#endif
