// SPDX-License-Identifier: ISC

// Writes snapshots that share nothing that Ardour changes. Functions here report their own errors.

#ifndef DEZIP_FORMATS_ARDOUR_SNAPSHOT_H
#define DEZIP_FORMATS_ARDOUR_SNAPSHOT_H

#include "formats/ardour/project.h"

#include <stdbool.h>

/// Returns the path of the file with this extension that goes with a snapshot, to be freed.
char*
snapshot_companion(const char* path, const char* extension);

/** Writes `project`, unless that is NULL, as a snapshot at `path` with files of its own.

    It gets the project's undo history, and any snapshot that it replaces takes its history and its
    unsaved changes with it. The snapshots at the paths in `sharing` get files of their own too.
    If anything fails, the folder stays as it was. */
bool
snapshot_write(Project* project, const char* path, const GPtrArray* sharing);

#endif
