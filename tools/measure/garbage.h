// SPDX-License-Identifier: ISC

/* Some plugins read memory that they never set. These decide what they find there, so that takes
   can be compared. */

#ifndef DEZIP_MEASURE_GARBAGE_H
#define DEZIP_MEASURE_GARBAGE_H

#include <stdbool.h>

/// Has all later allocations come zeroed, where the C library can.
void
clean_heap(void);

/** Fills the stack that the next run will use, with zeros or with other numbers.

    A twin leaves other things there than a host does. */
void
soil_stack(bool is_twin);

#endif
