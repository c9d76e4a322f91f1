// SPDX-License-Identifier: ISC

/* Gives a twin copies of its original's resources, under URIs of its own.

   A host keeps all descriptions in one graph. Whatever a twin said of one of the original's URIs
   would mix with the original's own words, and contradict them after an upgrade. */

#ifndef DEZIP_FORMATS_TWIN_COPY_ADOPT_H
#define DEZIP_FORMATS_TWIN_COPY_ADOPT_H

#include "formats/turtle/graph.h"

/// Gives what is said about `from` to `to`, less what would not be true of a twin.
void
adopt(Graph* graph, const SordNode* from, const SordNode* to);

/// Renames the port groups, units, banks, projects and people that the graph describes.
void
adopt_parts(Graph* graph, const char* original_uri);

#endif
