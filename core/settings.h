// SPDX-License-Identifier: ISC

// Checks a caller's settings.

#ifndef DEZIP_SETTINGS_H
#define DEZIP_SETTINGS_H

#include "dezip.h"

/** Copies each good field of `wanted` to `settings`, and names a bad one if there is any.

    Afterwards times are 0 or from a nanosecond to the maximum, and `range` is not negative. */
DezipStatus
dz_settings_merge(DezipSettings* settings, const DezipSettings* wanted);

/// Whether a move would be the same under both.
bool
dz_settings_equal(const DezipSettings* a, const DezipSettings* b);

#endif
