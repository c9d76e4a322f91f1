// SPDX-License-Identifier: ISC

/* Changes a plugin in a project's XML, and in any frozen copy of it. Only what a function names is
   changed, and the Processor goes on saying what was read. */

#ifndef DEZIP_FORMATS_ARDOUR_EDIT_H
#define DEZIP_FORMATS_ARDOUR_EDIT_H

#include "formats/ardour/project.h"

#include <stdbool.h>

/// Makes it another LV2 plugin with the same ports. With a NULL `preset`, that stays as it is.
void
processor_replace(const Processor* processor, const char* uri, const char* preset);

/// Does nothing if it has a side chain, whose ports are named after it and connected by name.
void
processor_rename(const Processor* processor, const char* name);

/// Sets a port's value, in mixer scenes too. Returns whether that changed anything.
bool
processor_set_port(Project* project, const Processor* processor, const char* symbol, int value);

/** Removes the ports whose symbols start with `prefix`.

    Their values, lanes, MIDI bindings and places in mixer scenes go. Returns whether any of them
    had automation or a binding. */
bool
processor_remove_ports(Project* project, const Processor* processor, const char* prefix);

#endif
