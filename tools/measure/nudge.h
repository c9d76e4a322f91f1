// SPDX-License-Identifier: ISC

/* Finds harm that a tone may not show: a plugin may start afresh on each new value of a control,
   which a twin would make it do in every slice.

   The controls make one step of 0.01% on noise, which should be all but inaudible. */

#ifndef DEZIP_MEASURE_NUDGE_H
#define DEZIP_MEASURE_NUDGE_H

#include "measure/sweep.h"

#include <stdint.h>

/** Doubles `slice` until the smoothed step is no more audible than the bare one, and returns it.

    Returns 0 if not even whole blocks will do. `sweep` gives the subject, rule and ports. */
uint32_t
nudge_find_harmless_slice(Sweep sweep, uint32_t slice);

#endif
