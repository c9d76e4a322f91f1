// SPDX-License-Identifier: ISC

// A number that changes when a plugin's description does, and not with its layout or its folder.

#ifndef DEZIP_FORMATS_TWIN_COPY_DIGEST_H
#define DEZIP_FORMATS_TWIN_COPY_DIGEST_H

#include "formats/turtle/graph.h"
#include "model/record.h"

/// The property of a twin's record that holds its original's digest.
#define RECORD_DIGEST RECORD_PREFIX "digest"

/** Returns the digest of all that the graph says of a plugin, in hexadecimal, to be freed.

    With a `predicate`, only that property counts. Twins store it, so the method never changes. */
char*
digest_of(Graph* graph, const char* plugin_uri, const char* predicate);

#endif
