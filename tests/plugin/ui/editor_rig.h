// SPDX-License-Identifier: ISC

// An editor for a plugin of the built bundle, in a host that notes what it is told.

#ifndef DEZIP_TESTS_EDITOR_RIG_H
#define DEZIP_TESTS_EDITOR_RIG_H

#include "ui/editor.h"

enum {
  N_PLUGINS = 9,
};

/// What follows "urn:dezip:" in each URI
extern const char* const plugin_names[N_PLUGINS];

extern Editor editor;

/// What the host was told since the test last cleared this: "+time time=20 -time " is a touch, a
/// write, and the end of the touch.
extern char heard[4096];

/// Opens the editor in place of any before it, and gives it its first tick, at a time of 0.
void
open_editor(const char* plugin_name);

void
close_editor(void);

Widget*
widget(const char* symbol);

void
host_sets(const char* symbol, float value);

void
wait_for(double seconds);

#endif
