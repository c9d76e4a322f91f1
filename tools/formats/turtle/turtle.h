// SPDX-License-Identifier: ISC

// Writes Turtle, through serd.

#ifndef DEZIP_FORMATS_TURTLE_TURTLE_H
#define DEZIP_FORMATS_TURTLE_TURTLE_H

#include "formats/turtle/graph.h"

#include <stdio.h>

/** Writes all that is said about `subjects`, and about the blank nodes and own URIs in that.

    Files in the folder whose URI is `folder_uri` are named relative to it. */
void
turtle_write(FILE* file,
             Graph* graph,
             GPtrArray* subjects,
             const char* folder_uri,
             bool (*is_own)(const char* uri));

#endif
