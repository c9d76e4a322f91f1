// SPDX-License-Identifier: ISC

// The plugins that the command can reach. Functions here report their own errors.

#ifndef DEZIP_HOST_HOST_H
#define DEZIP_HOST_HOST_H

#include "support/nearest.h"

#include <glib.h>
#include <lilv/lilv.h>

#include <stdbool.h>

/** Returns the folder of the dezip.lv2 that belongs to this program, to be freed, or NULL.

    It is sought beside the program, as in the build tree; then where it is installed, relative to
    the program and last by its absolute path. LV2_PATH plays no part. */
char*
host_find_bundle(void);

/// Returns a world that holds only the bundle in the absolute `folder`.
LilvWorld*
host_load_bundle(const char* folder);

/// Whether what the user gave for a plugin is a path, and not a URI.
bool
host_is_path(const char* name);

/// Returns a world that holds only the bundle at `path`, which may be relative, or NULL.
LilvWorld*
host_open_bundle(const char* path);

/** Returns a world that holds only this program's own bundle, or NULL.

    It is kept apart from the installed plugins, where another version of dezip could replace it. */
LilvWorld*
host_load_own(void);

/// Returns a world that holds what is on LV2_PATH, or in the standard folders; and Ardour's own.
LilvWorld*
host_load_installed(void);

/// Returns the real path of each folder where hosts look. `world` holds the installed plugins.
GPtrArray*
host_search_folders(LilvWorld* world);

/// Returns the plugin with this URI, or quietly NULL.
const LilvPlugin*
host_lookup(LilvWorld* world, const char* uri);

/// Offers the plugin's URI, each tail of it, and its name.
void
host_offer_plugin(const LilvPlugin* plugin, Nearest* nearest);

/// Reports that there is no plugin `nearest->typed`, and suggests the best offer.
void
host_report_unknown(const Nearest* nearest);

/// Returns the plugin with this URI, or NULL after suggesting the nearest.
const LilvPlugin*
host_find_plugin(LilvWorld* world, const char* uri);

#endif
