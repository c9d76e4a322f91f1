// SPDX-License-Identifier: ISC

// The options of dezip smooth that only a MIDI file has.

#ifndef DEZIP_COMMANDS_SMOOTH_MIDI_OPTIONS_H
#define DEZIP_COMMANDS_SMOOTH_MIDI_OPTIONS_H

#include "render/smooth/request.h"

/// Sets the request's MIDI options to their defaults, and has `args` read them.
void
midi_add_options(Args* args, SmoothRequest* request);

/// Refuses options that are for the other kind of input.
bool
midi_check_options(const SmoothRequest* request);

/// Converts the last option's value, "on" or "off".
bool
take_switch(const Args* args, bool* is_on);

#endif
