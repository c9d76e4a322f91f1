// SPDX-License-Identifier: ISC

// KXStudio's extension for a plugin's built-in programs. LV2 has no header for it.

#ifndef DEZIP_MODEL_PROGRAMS_H
#define DEZIP_MODEL_PROGRAMS_H

#include <lv2/core/lv2.h>

#include <stdint.h>

#define PROGRAMS__Interface "http://kxstudio.sf.net/ns/lv2ext/programs#Interface"

typedef struct {
  /// Returns the description of a program, or NULL past the last.
  const void* (*get_program)(LV2_Handle instance, uint32_t index);

  /// Is called between runs, and may write to the plugin's control inputs.
  void (*select_program)(LV2_Handle instance, uint32_t bank, uint32_t program);
} ProgramsInterface;

#endif
