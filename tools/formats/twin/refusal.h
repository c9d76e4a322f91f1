// SPDX-License-Identifier: ISC

// Which plugins can be wrapped, and which twins are out of date.

#ifndef DEZIP_FORMATS_TWIN_REFUSAL_H
#define DEZIP_FORMATS_TWIN_REFUSAL_H

#include "model/pair.h"
#include "model/plugin.h"

/// Returns why a plugin cannot be wrapped, to be freed, or NULL if it can.
char*
twin_refusal(const Plugin* plugin);

/** Returns why a twin needs wrapping again and what to do, to be freed, or NULL if it does not.

    `original` is the pair's, or NULL if that is gone. */
char*
twin_staleness(TwinPair* pair, const Plugin* original);

#endif
