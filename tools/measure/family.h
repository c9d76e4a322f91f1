// SPDX-License-Identifier: ISC

/* A family is the controls whose symbols differ only in digits, such as the gains of all bands.

   In a large plugin, one member can stand for others that would take too long to measure. */

#ifndef DEZIP_MEASURE_FAMILY_H
#define DEZIP_MEASURE_FAMILY_H

#include "measure/finding.h"

#include <glib.h>

#include <stddef.h>

/// Sorts ports into families: an array of arrays of ports, in order, to be unreferenced.
GPtrArray*
families_new(const GPtrArray* ports);

/** Returns the finding for a member that was not measured, from `findings` by port index.

    It gets the most careful treatment that any measured member has. */
Finding
family_infer(const GPtrArray* family, const Finding* findings);

#endif
