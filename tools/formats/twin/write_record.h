// SPDX-License-Identifier: ISC

// Puts a twin's record into Turtle. model/record.h reads it back.

#ifndef DEZIP_FORMATS_TWIN_WRITE_RECORD_H
#define DEZIP_FORMATS_TWIN_WRITE_RECORD_H

#include "formats/turtle/graph.h"
#include "model/record.h"

/// Adds the record to what `graph` says about `twin`.
void
write_record(Graph* graph, const SordNode* twin, const Plugin* original, const Plan* plan);

/// Defines the record's properties, as validators want, and adds them to `subjects`.
void
write_record_properties(Graph* graph, GPtrArray* subjects);

#endif
