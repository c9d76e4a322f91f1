// SPDX-License-Identifier: ISC

// Which plugins can be wrapped.

#ifndef DEZIP_FORMATS_TWIN_REFUSAL_H
#define DEZIP_FORMATS_TWIN_REFUSAL_H

#include "model/plugin.h"

/// Returns why a plugin cannot be wrapped, to be freed, or NULL if it can.
char*
twin_refusal(const Plugin* plugin);

/// Returns words that say that a plugin's binary is missing, to be freed, or NULL if it is there.
char*
twin_missing_binary(const LilvPlugin* plugin);

#endif
