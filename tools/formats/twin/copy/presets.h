// SPDX-License-Identifier: ISC

// A twin's presets, each of which is a copy of one of the original's, from whichever bundle.

#ifndef DEZIP_FORMATS_TWIN_COPY_PRESETS_H
#define DEZIP_FORMATS_TWIN_COPY_PRESETS_H

#include "formats/twin/describe.h"
#include "model/pair.h"
#include "model/plugin.h"

/// Adds them to both graphs. One that is empty or cannot be read is left out, with a warning.
void
describe_presets(Description* description, const Plugin* original);

/// Whether wrapping again would give the pair's twin more. `graph` describes the original.
bool
lacks_presets(const TwinPair* pair, const Plugin* original, Graph* graph);

#endif
