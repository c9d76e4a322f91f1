// SPDX-License-Identifier: ISC

/* Passes on the two interfaces by which a plugin shows itself inside the host's own window: the
   inline display in a mixer strip, and the names of MIDI notes and programs. */

#ifndef DEZIP_WRAP_UI_DISPLAYS_H
#define DEZIP_WRAP_UI_DISPLAYS_H

#include "model/display.h"

extern const InlineDisplayInterface twin_display_interface;
extern const MidnamInterface twin_midnam_interface;

#endif
