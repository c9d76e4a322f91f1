// SPDX-License-Identifier: ISC

// Reads what the plugin says of its parameters, which may be its GUI's doing or an echo.

#ifndef DEZIP_ENGINE_PARAMETERS_REPORTS_H
#define DEZIP_ENGINE_PARAMETERS_REPORTS_H

#include "engine/parameters/properties.h"

/** Follows the values in a run's output, and takes out echoes of glides. Real-time safe.

    A worker's response may add to the output where the plugin left off. Unless `may_shrink`, an
    echo therefore keeps its place, as an object of no class. */
void
reports_read(Properties* properties, LV2_Atom_Sequence* output, RunSpan run, bool may_shrink);

#endif
