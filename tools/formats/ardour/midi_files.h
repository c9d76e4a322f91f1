// SPDX-License-Identifier: ISC

// A project's MIDI files. Ardour saves edited notes into them, so each snapshot needs its own.

#ifndef DEZIP_FORMATS_ARDOUR_MIDI_FILES_H
#define DEZIP_FORMATS_ARDOUR_MIDI_FILES_H

#include "formats/ardour/project.h"

#include <stdbool.h>

/// Adds the name of each file that a snapshot uses within its project, to be freed by `names`.
void
midi_files_list(const Project* project, const char* folder, GPtrArray* names);

/** Gives a snapshot in `folder` a copy of each file, or reports why not.

    The copies are unfinished outputs. `copies` maps strings that it frees, from each file that has
    been copied for this snapshot to the new name. */
bool
midi_files_copy(Project* project, const char* folder, GHashTable* copies);

#endif
