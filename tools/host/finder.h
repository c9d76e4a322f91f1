// SPDX-License-Identifier: ISC

// Finds the plugins that a user names: by URI, by name in any letter case, or by a bundle's path.

#ifndef DEZIP_HOST_FINDER_H
#define DEZIP_HOST_FINDER_H

#include <glib.h>
#include <lilv/lilv.h>

#include <stdbool.h>

/// Starts as all zeros, but for any of the first three.
typedef struct {
  LilvWorld* own;         ///< dezip's own bundle, which is searched first and stays the caller's
  const char* bundle;     ///< The path of the only bundle in which to seek URIs and names
  bool prefers_installed; ///< An installed bundle's path also brings the presets of other bundles
  LilvWorld* installed;   ///< NULL until it is needed
  GSList* worlds;         ///< All that it has loaded
} Finder;

typedef struct {
  LilvWorld* world; ///< It lasts until finder_clear()
  const LilvPlugin* lilv;
} Found;

/** Returns an array of Found: all the plugins of a bundle, or else one plugin.

    It is empty after an error, which lists the candidates if a name is ambiguous. */
GArray*
finder_find(Finder* finder, const char* name);

/// Like finder_find(), but a bundle must hold only one plugin. After an error, `lilv` is NULL.
Found
finder_find_one(Finder* finder, const char* name);

/// Returns the world of the installed plugins, which it loads once.
LilvWorld*
finder_installed(Finder* finder);

void
finder_clear(Finder* finder);

#endif
