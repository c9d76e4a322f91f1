// SPDX-License-Identifier: ISC

/* Controllers below 64, which may be the halves of a 14-bit pair.

   With `fine` they are. Otherwise the stream decides: an LSB that closely follows its MSB joins
   the two, and an MSB that gets no LSB parts them again. */

#ifndef DEZIP_MIDI_FILTER_PAIRS_H
#define DEZIP_MIDI_FILTER_PAIRS_H

#include "midi/filter/values.h"

/// Reads a continuous controller below 64. It may turn `change` into one of the whole pair.
void
pairs_read(Filter* filter, Change* change);

#endif
