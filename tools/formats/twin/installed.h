// SPDX-License-Identifier: ISC

// Lists the twins on this machine, also those that another copy hides from hosts.

#ifndef DEZIP_FORMATS_TWIN_INSTALLED_H
#define DEZIP_FORMATS_TWIN_INSTALLED_H

#include <glib.h>
#include <lilv/lilv.h>

typedef enum {
  TWIN_FINE,
  TWIN_STALE,        ///< Wrapping again mends it
  TWIN_OLDER_FORMAT, ///< It is not stale, but wrapping again would improve it
  TWIN_ORPHANED,     ///< Its original is gone or unusable, so it cannot be wrapped again
  TWIN_NEWER_FORMAT,
} TwinState;

typedef struct {
  char* uri;    ///< The original's
  char* path;   ///< The bundle's; absolute, and with no slash at its end
  char* folder; ///< The one that holds the bundle
} InstalledTwin;

/** Returns an array of InstalledTwin: those in the absolute `folder`, in order of their paths.

    With a `world`, which holds the installed plugins, it adds those wherever hosts look. */
GArray*
twins_list(const char* folder, LilvWorld* world);

/// Compares a twin with the original in `world`, or else with the one where it was wrapped.
TwinState
twin_state(const InstalledTwin* twin, LilvWorld* world);

#endif
