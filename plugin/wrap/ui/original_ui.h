// SPDX-License-Identifier: ISC

// One of the original's GUIs, loaded from its binary.

#ifndef DEZIP_WRAP_UI_ORIGINAL_UI_H
#define DEZIP_WRAP_UI_ORIGINAL_UI_H

#include <lv2/ui/ui.h>

#include <stdbool.h>
#include <stdint.h>

/// Starts as all zeros.
typedef struct {
  const LV2UI_Descriptor* descriptor; ///< NULL until it is loaded
  char* bundle_path;
  char* plugin_binary;   ///< The path of the plugin that it came with
  uint32_t n_shared;     ///< How many ports the twin and the original have in common
  bool knows_more_ports; ///< An upgrade has appended ports to the original
} OriginalUi;

/// Why a GUI is not loaded: "`subject` `fault``detail`" is a sentence.
typedef struct {
  const char* subject;
  const char* fault;  ///< NULL if it is loaded
  const char* detail; ///< Good until the next call to libdl
} UiFault;

/// Loads the GUI for which `uri`, a GUI of the twin in `twin_bundle`, stands, unless it is loaded.
UiFault
original_ui_load(OriginalUi* ui, const char* twin_bundle, const char* uri);

/// Whether a loaded GUI came with the plugin in `library`, and not with an upgrade of it.
bool
original_ui_belongs_to(const OriginalUi* ui, const void* library);

void
original_ui_clear(OriginalUi* ui);

#endif
