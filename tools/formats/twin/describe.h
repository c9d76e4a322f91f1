// SPDX-License-Identifier: ISC

// Turns the description of a plugin into that of its wrapped form.

#ifndef DEZIP_FORMATS_TWIN_DESCRIBE_H
#define DEZIP_FORMATS_TWIN_DESCRIBE_H

#include "formats/turtle/graph.h"
#include "formats/twin/choice.h"
#include "host/plugin.h"

#include <stdio.h>

typedef struct {
  Graph data;     ///< The plugin and its presets
  Graph manifest; ///< What a host reads at start-up, and dezip's record
  const SordNode* plugin;
  Nodes presets;
} Description;

void
description_init(Description* description, const Plugin* original, const Fate* fates);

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
