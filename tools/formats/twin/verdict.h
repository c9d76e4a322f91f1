// SPDX-License-Identifier: ISC

// Which plugins can be wrapped, and which of their controls are smoothed.

#ifndef DEZIP_FORMATS_TWIN_VERDICT_H
#define DEZIP_FORMATS_TWIN_VERDICT_H

#include "host/plugin.h"

/// Returns why a plugin cannot be wrapped, to be freed, or NULL if it can.
char*
verdict_on_plugin(const Plugin* plugin);

/// Returns why a port cannot be smoothed, to follow "it is", or NULL if it can.
const char*
verdict_on_port(const Port* port);

#endif
