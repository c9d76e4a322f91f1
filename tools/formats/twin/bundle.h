// SPDX-License-Identifier: ISC

// Twins' bundles on disk. Functions here report their own errors.

#ifndef DEZIP_FORMATS_TWIN_BUNDLE_H
#define DEZIP_FORMATS_TWIN_BUNDLE_H

#include "model/pair.h"

#include <stdbool.h>
#include <stdint.h>

// With WRAPPER_FILE, which the build names, these are all that a bundle holds.
#define MANIFEST_FILE "manifest.ttl"
#define PLUGIN_FILE "plugin.ttl"
#define PRESETS_FILE "presets.ttl"

/// Returns the 32-bit FNV-1a hash of a URI. It is part of stored names, so it never changes.
uint32_t
bundle_hash(const char* uri);

/// Returns the absolute form of `given`, or with NULL the user's LV2 folder, to be freed; or NULL.
char*
bundle_folder(const char* given);

/// Returns the path in `folder` for the twin of the plugin `uri`, to be freed.
char*
bundle_path(const char* folder, const char* uri);

/// Returns the path of the twin of the plugin `uri` in `world`, to be freed, or NULL.
char*
bundle_find(LilvWorld* world, const char* uri);

/// Whether there is anything at all at `path`.
bool
bundle_exists(const char* path);

/** Opens the bundle at `path` if this dezip may remove it, or else reports why not.

    It must be the twin of `uri`, in a known format, and hold nothing but dezip's files.
    `pair` must be all zeros, and be closed afterwards in either case. */
bool
bundle_open_own(TwinPair* pair, const char* path, const char* uri);

/// Removes dezip's files in the folder at `path`, and then the folder.
bool
bundle_remove(const char* path);

#endif
