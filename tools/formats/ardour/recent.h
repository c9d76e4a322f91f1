// SPDX-License-Identifier: ISC

// The projects that Ardour lists as recent, in any of its versions.

#ifndef DEZIP_FORMATS_ARDOUR_RECENT_H
#define DEZIP_FORMATS_ARDOUR_RECENT_H

#include <glib.h>

/** Returns a table from the URI of each plugin that they use to the path of a snapshot that does.

    All of a project's snapshots count. One that is gone or cannot be read is passed over. */
GHashTable*
recent_plugins(void);

#endif
