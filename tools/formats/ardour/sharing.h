// SPDX-License-Identifier: ISC

// Finds the snapshots that dezip 0.4.0 wrote, which share files that Ardour changes when it saves.

#ifndef DEZIP_FORMATS_ARDOUR_SHARING_H
#define DEZIP_FORMATS_ARDOUR_SHARING_H

#include <glib.h>

/** Returns the paths of the snapshots beside `input` that need copies of their own.

    Of those that share a file, one without twins is left as it is. `ignored` is the path of one
    that is about to be replaced, or NULL. */
GPtrArray*
sharing_find(const char* input, const char* ignored);

#endif
