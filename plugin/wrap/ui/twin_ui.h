// SPDX-License-Identifier: ISC

/* A GUI of a twin. It has no window of its own: it starts one of the original's GUIs, and lets that
   believe that it controls the original. Both have the same ports at the same indices, so what the
   GUI writes goes straight to the host, and from there through the smoothers. */

#ifndef DEZIP_WRAP_UI_TWIN_UI_H
#define DEZIP_WRAP_UI_TWIN_UI_H

#include "model/pair.h"
#include "wrap/ui/original_ui.h"

#include <lv2/ui/ui.h>

#include <stdint.h>

typedef struct {
  LV2UI_Descriptor descriptor; ///< First, so that a pointer to it leads here
  char* plugin_uri;            ///< The original's
  char* bundle_path;           ///< The twin's
  OriginalUi original;
} TwinUi;

/// Makes lv2ui_descriptor() offer the GUIs in a twin's manifest. Any thread may call it.
void
twin_uis_add(const TwinPair* pair);

// The functions of an LV2UI_Descriptor, which LV2 confines to one thread

LV2UI_Handle
twin_ui_instantiate(const LV2UI_Descriptor* descriptor,
                    const char* plugin_uri,
                    const char* bundle_path,
                    LV2UI_Write_Function write,
                    LV2UI_Controller controller,
                    LV2UI_Widget* widget,
                    const LV2_Feature* const* features);

void
twin_ui_cleanup(LV2UI_Handle handle);

void
twin_ui_port_event(LV2UI_Handle handle,
                   uint32_t port,
                   uint32_t size,
                   uint32_t format,
                   const void* buffer);

const void*
twin_ui_extension_data(TwinUi* ui, const char* uri);

#endif
