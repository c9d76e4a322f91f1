// SPDX-License-Identifier: ISC

// Reads the Turtle files that describe an original into a graph.

#ifndef DEZIP_FORMATS_TWIN_COPY_SOURCES_H
#define DEZIP_FORMATS_TWIN_COPY_SOURCES_H

#include "formats/turtle/graph.h"

#include <lilv/lilv.h>

#include <stdbool.h>

#define RDF_TYPE LILV_NS_RDF "type"
#define SEE_ALSO LILV_NS_RDFS "seeAlso"

/// Reads the manifest in the folder of a file, if there is one.
void
sources_read_manifest(Graph* graph, const char* file_uri);

/** Reads the files about a preset, a prototype or a GUI, which may be in a bundle of its own.

    Returns false for a syntax error. */
bool
sources_read_resource(Graph* graph, LilvWorld* world, const char* uri);

/// Reads all of the plugin's files, and folds its prototypes into it.
void
sources_read_plugin(Graph* graph, LilvWorld* world, const LilvPlugin* lilv);

#endif
