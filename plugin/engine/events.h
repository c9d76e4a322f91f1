// SPDX-License-Identifier: ISC

// Splits an atom sequence among slices, and joins one from slices. All is real-time safe.

#ifndef DEZIP_ENGINE_EVENTS_H
#define DEZIP_ENGINE_EVENTS_H

#include "common/sequence.h"

#include <lv2/atom/atom.h>

#include <stdbool.h>
#include <stdint.h>

/// The times in a block that belong to one slice.
typedef struct {
  int64_t first, last;
} FrameSpan;

/// Copies each slice's events, since other plugins may be reading the host's buffer.
typedef struct {
  LV2_Atom_Sequence* part; ///< The owner allocates this
  uint32_t capacity;       ///< Bytes after the atom header of `part`, a multiple of 8
  uint32_t reserve;        ///< Those of them that are kept for events of the engine's own
  Reader rest;             ///< The events of the block that no slice has taken
} Splitter;

/// Starts a block. Returns false if it may not fit, and so must not be split.
bool
splitter_begin(Splitter* splitter, const LV2_Atom_Sequence* whole);

/// Empties `part`, and returns a writer for it.
SequenceWriter
splitter_open(Splitter* splitter);

/// Takes the next event if it is no later than the span, and gives its time from the span's start.
const LV2_Atom_Event*
splitter_next(Splitter* splitter, FrameSpan span, int64_t* frame);

/// Returns the events not yet taken up to the span's last frame, timed from its first.
LV2_Atom_Sequence*
splitter_take(Splitter* splitter, FrameSpan span);

/** Lets each slice write straight into the host's buffer, after the events so far.

    A slice's sequence header stands on the last 16 bytes of those events while the slice is open.
    So the plugin is told the room that is really left, and nothing is copied or dropped. */
typedef struct {
  LV2_Atom_Sequence* whole;
  LV2_Atom offered;          ///< The header from the host: the room in its buffer
  LV2_Atom left;             ///< The header left to the host
  LV2_Atom_Sequence header;  ///< The slice's header, while it is closed
  LV2_Atom_Sequence covered; ///< The bytes of events under that header, while it is open
  uint32_t n_earlier;        ///< Bytes of events from earlier slices
  uint32_t n_latest;         ///< Bytes of events from this slice that have their final time
  FrameSpan span;            ///< Of this slice
  bool is_open;
} Joiner;

/// Starts a block.
void
joiner_begin(Joiner* joiner, LV2_Atom_Sequence* whole);

/** Whether the buffer is still empty, however small it is, or over half of it is free.

    Some plugins write a message in every run, and slices would fill the buffer with those. */
bool
joiner_has_room(const Joiner* joiner);

/// Returns the buffer for a new slice. Its events will be kept within `span`, and so in order.
LV2_Atom_Sequence*
joiner_open(Joiner* joiner, FrameSpan span);

/// Returns the open slice's sequence, or NULL if the plugin has not written one that fits.
LV2_Atom_Sequence*
joiner_written(const Joiner* joiner);

/** Returns the last slice's buffer as the plugin left it, for it to add to after its run.

    If the host has taken the output already, returns the host's buffer. */
LV2_Atom_Sequence*
joiner_reopen(Joiner* joiner);

/// Makes the host's buffer one whole sequence again.
void
joiner_close(Joiner* joiner);

#endif
