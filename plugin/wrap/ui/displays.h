// SPDX-License-Identifier: ISC

/* Passes on the two interfaces by which a plugin shows itself inside the host's own window: the
   inline display in a mixer strip, and the names of MIDI notes and programs. */

#ifndef DEZIP_WRAP_UI_DISPLAYS_H
#define DEZIP_WRAP_UI_DISPLAYS_H

#include <lv2/core/lv2.h>

/// Notes which of the two an original has. Any thread may call it.
void
displays_note_original(const LV2_Descriptor* original);

/// Returns the twin's form of one of the two, or NULL.
const void*
displays_extension_data(const char* uri);

#endif
