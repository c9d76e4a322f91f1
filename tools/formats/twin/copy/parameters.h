// SPDX-License-Identifier: ISC

/* Lets hosts read a twin's parameters from the original's own files.

   Messages and projects name a parameter by its URI, so a twin cannot have a copy. Hosts read only
   the files of the plugins that they load, so the twin names the original's. It does that through
   an lv2:prototype, since lilv gives up on a plugin if one of its own files is missing. */

#ifndef DEZIP_FORMATS_TWIN_COPY_PARAMETERS_H
#define DEZIP_FORMATS_TWIN_COPY_PARAMETERS_H

#include "formats/twin/describe.h"
#include "model/pair.h"
#include "model/plugin.h"

/// Adds the prototype to the manifest. The data must hold the original's files, and no others yet.
void
describe_parameters(Description* description, const Plugin* original);

/// Whether the pair's twin names a file that is not among the original's, which `graph` has read.
bool
names_other_files(const TwinPair* pair, const Plugin* original, const Graph* graph);

#endif
