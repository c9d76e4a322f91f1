// SPDX-License-Identifier: ISC

// What hosts call a twin, and the URIs of its presets, GUIs and other parts.

#ifndef DEZIP_FORMATS_TWIN_NAME_H
#define DEZIP_FORMATS_TWIN_NAME_H

#include <stdbool.h>

/// Returns the twin's name for the original's, to be freed. Both are UTF-8.
char*
twin_name(const char* original);

/// Returns the URI of the twin's copy of a preset of the plugin `original_uri`, to be freed.
char*
twin_preset_uri(const char* original_uri, const char* preset_uri);

/// Returns the end of `preset_uri` that is the original preset's URI, or NULL if it is no twin's.
const char*
original_preset_uri(const char* preset_uri);

/// Returns the URI of the twin's form of a GUI of the plugin `original_uri`, to be freed.
char*
twin_ui_uri(const char* original_uri, const char* ui_uri);

/// Returns the URI of the twin's copy of a port group or the like, to be freed.
char*
twin_part_uri(const char* original_uri, const char* part_uri);

/// Whether a URI names something of a twin's, which its bundle may describe.
bool
is_twins_uri(const char* uri);

#endif
