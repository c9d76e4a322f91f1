// SPDX-License-Identifier: ISC

// States other than a subject's own, to find code that does not tolerate short runs.

#ifndef DEZIP_MEASURE_STATES_H
#define DEZIP_MEASURE_STATES_H

#include "measure/take/subject.h"

#include <stdint.h>

// These return changes for a take, to be freed, or NULL if the state would be the subject's own.

/// Moves in each knob that is at an end of its range: a mix or a depth of 0 hides part of a plugin.
float*
state_off_ends(const Subject* subject);

/** Sets every control at random, but for those that would leave the plugin silent.

    State `2k + 1` is the opposite of `2k`, so each toggle is on in one of the two. It plays takes.
 */
float*
state_varied(const Subject* subject, uint32_t number);

#endif
