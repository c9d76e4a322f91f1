// SPDX-License-Identifier: ISC

// Two extensions by which a plugin shows itself in the host's window. LV2 has no header for them.

#ifndef DEZIP_MODEL_DISPLAY_H
#define DEZIP_MODEL_DISPLAY_H

#include <lv2/core/lv2.h>

#include <stdint.h>

#define INLINE_DISPLAY__interface "http://harrisonconsoles.com/lv2/inlinedisplay#interface"
#define MIDNAM__interface "http://ardour.org/lv2/midnam#interface"

typedef struct {
  /// Returns an image for a mixer strip, which the plugin keeps, or NULL.
  const void* (*render)(LV2_Handle instance, uint32_t width, uint32_t max_height);
} InlineDisplayInterface;

typedef struct {
  char* (*midnam)(LV2_Handle instance); ///< Returns a MIDI Name Document, or NULL
  char* (*model)(LV2_Handle instance);  ///< Returns the model that it describes, or NULL
  void (*free)(char* text);             ///< Frees either
} MidnamInterface;

#endif
