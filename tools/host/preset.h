// SPDX-License-Identifier: ISC

// Presets, by label or URI.

#ifndef DEZIP_HOST_PRESET_H
#define DEZIP_HOST_PRESET_H

#include "host/instance.h"

#include <lilv/lilv.h>

#include <stdbool.h>

/// Returns the plugin's preset in `world` with this URI or label (in any case), to free, or NULL.
LilvNode*
preset_find(LilvWorld* world, const char* plugin_uri, const char* name);

/// Reports that the plugin has no such preset, and lists those that it has in `world`.
void
preset_report_unknown(LilvWorld* world, const char* plugin_uri, const char* name);

/// Restores a preset that is in `world`, which need not be the instance's, or reports why not.
bool
preset_apply(LilvWorld* world, const LilvNode* preset, Instance* instance);

#endif
