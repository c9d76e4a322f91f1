// SPDX-License-Identifier: ISC

/* Decides what becomes of each incoming event: it passes, or it is the new goal of a glide.

   Smoothing may change how a controller gets to a value, never what the receiver ends up with,
   nor an event that was not a move. All in this folder is real-time safe. */

#ifndef DEZIP_MIDI_FILTER_FILTER_H
#define DEZIP_MIDI_FILTER_FILTER_H

#include "midi/filter/state.h"

#include <lv2/atom/atom.h>

/// Takes an event that comes at `glides.now`.
void
filter_read(Filter* filter, const LV2_Atom* event);

/// Ends all glides with no further message, and forgets all values and notes.
void
filter_forget(Filter* filter);

#endif
