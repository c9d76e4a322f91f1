// SPDX-License-Identifier: ISC

// Holds passing events that the host's buffer has no room for: a late note-off beats a lost one.

#ifndef DEZIP_MIDI_BACKLOG_H
#define DEZIP_MIDI_BACKLOG_H

#include "common/sequence.h"

#include <lv2/atom/atom.h>

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint64_t size; ///< Bytes in use
  uint8_t events[32768];
} Backlog;

/** Moves what fits to frame 0 of `writer`, which is empty.

    It drops a long event that cannot fit even there, since that would block all the rest. */
void
backlog_flush(Backlog* backlog, Writer* writer);

/// Writes an event, or holds it if it does not fit or others wait. Returns false if it is lost.
bool
backlog_pass(Backlog* backlog, Writer* writer, uint32_t frame, const LV2_Atom* body);

#endif
