// SPDX-License-Identifier: ISC

// Turns the description of a plugin into that of its twin.

#ifndef DEZIP_FORMATS_TWIN_DESCRIBE_H
#define DEZIP_FORMATS_TWIN_DESCRIBE_H

#include "formats/turtle/graph.h"
#include "model/record.h"

#include <stdio.h>

/// Stands for the new bundle's folder, so that its files are named relative to it.
#define HERE "urn:dezip:here/"

typedef struct {
  Graph data;     ///< The plugin, its GUIs and its presets
  Graph manifest; ///< What a host reads at start-up, and dezip's record
  const SordNode* plugin;
  GPtrArray* presets;
} Description;

/// Reports its own errors. Clear the description whether or not this succeeds.
bool
description_init(Description* description, const Plugin* original, const Plan* plan);

void
description_clear(Description* description);

// Each of these writes one file of the bundle.

void
description_write_manifest(Description* description, FILE* file);

void
description_write_plugin(Description* description, FILE* file);

void
description_write_presets(Description* description, FILE* file);

#endif
