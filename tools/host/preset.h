// SPDX-License-Identifier: ISC

// Presets, by label, URI or path.

#ifndef DEZIP_HOST_PRESET_H
#define DEZIP_HOST_PRESET_H

#include "host/instance.h"

#include <glib.h>
#include <lilv/lilv.h>

#include <stdbool.h>

typedef struct {
  LilvState* state; ///< For instance_restore()
  LilvWorld* world; ///< The one that was loaded to find it, or NULL
} Preset;

/** Reads a preset of `plugin`, or reports why not. Clear it in either case.

    `name` is a label in any case or a URI, sought in the plugin's world and then among what is
    installed, or else the path of a Turtle file or of a bundle that holds one such preset. */
bool
preset_load(Preset* preset, const Plugin* plugin, const char* name);

void
preset_clear(Preset* preset);

/// Returns the URIs of the plugin's presets in `world`, as nodes, and loads them.
GPtrArray*
preset_list(LilvWorld* world, const char* plugin_uri);

/// Returns a preset's label, or else its URI, to be freed.
char*
preset_label(LilvWorld* world, const LilvNode* preset);

#endif
