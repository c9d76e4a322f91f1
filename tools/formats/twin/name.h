// SPDX-License-Identifier: ISC

// What hosts call a twin, and the URIs of its presets and GUIs.

#ifndef DEZIP_FORMATS_TWIN_NAME_H
#define DEZIP_FORMATS_TWIN_NAME_H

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

#endif
