// SPDX-License-Identifier: ISC

// The plugins that come with Ardour. Outside Debian it keeps them where no other host looks.

#ifndef DEZIP_HOST_ARDOUR_PLUGINS_H
#define DEZIP_HOST_ARDOUR_PLUGINS_H

#include <lilv/lilv.h>

/// Adds those that a loaded `world` lacks. If several Ardours have one, the newest's is taken.
void
ardour_plugins_load(LilvWorld* world);

#endif
