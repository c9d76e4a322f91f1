// SPDX-License-Identifier: ISC

// Which notes sound, and which values have to be in place for a new one: docs/midi.md has the rule.

#ifndef DEZIP_MIDI_FILTER_NOTES_H
#define DEZIP_MIDI_FILTER_NOTES_H

#include "midi/filter/state.h"

#include <stdbool.h>
#include <stdint.h>

/// Follows a note-on or note-off, and sends the goals that have to come before it.
void
notes_read_note(Filter* filter, const uint8_t* message);

/// Follows the sustain pedal or a channel mode message, and ignores any other control change.
void
notes_read_command(Filter* filter, const uint8_t* message);

/// Sends the goals of those of a set of channels that are members of an MPE zone.
void
notes_finish_members(Filter* filter, uint32_t channels);

/// Whether the notes need a value of a channel at once, so that it must not glide on this frame.
bool
notes_need_value(const Filter* filter, int channel, int index_in_channel);

#endif
