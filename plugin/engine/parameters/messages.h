// SPDX-License-Identifier: ISC

/* Turns the host's patch:Set messages into goals, and writes each slice's input sequence.

   All is real-time safe. */

#ifndef DEZIP_ENGINE_PARAMETERS_MESSAGES_H
#define DEZIP_ENGINE_PARAMETERS_MESSAGES_H

#include "engine/events.h"
#include "engine/parameters/properties.h"

#define NO_FRAME UINT32_MAX

/// Returns the bytes that a slice's sequence may need beyond the host's events.
uint32_t
messages_reserve(const Properties* properties);

/** Reads a block's events, and takes the goals that count from its start.

    Unless `may_glide`, the plugin gets all of the host's messages as they are. */
void
messages_begin(Properties* properties,
               const LV2_Atom_Sequence* events,
               uint32_t n_frames,
               bool may_glide);

/// Like messages_begin(), where the plugin gets the host's own buffer.
void
messages_overhear(Properties* properties, const LV2_Atom_Sequence* events, RunSpan run);

/// Takes the goals up to and on `frame` of the block. Returns the next one's frame, or NO_FRAME.
uint32_t
messages_take_goals(Properties* properties, uint32_t frame);

/** Returns a slice's events: the glides, the transport, and the host's that are no goals.

    A run that `listens` lets the plugin report what its GUI has set. Another must follow it. */
LV2_Atom_Sequence*
messages_split(Properties* properties,
               Splitter* splitter,
               FrameSpan span,
               RunSpan run,
               bool listens);

#endif
