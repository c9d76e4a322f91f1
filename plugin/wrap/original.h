// SPDX-License-Identifier: ISC

// An instance of the original plugin, and the library that it came from.

#ifndef DEZIP_WRAP_ORIGINAL_H
#define DEZIP_WRAP_ORIGINAL_H

#include "model/programs.h"

#include <lilv/lilv.h>
#include <lv2/core/lv2.h>
#include <lv2/options/options.h>
#include <lv2/state/state.h>
#include <lv2/worker/worker.h>

#include <stdint.h>

/// Starts as all zeros.
typedef struct {
  const LV2_Descriptor* descriptor;
  LV2_Handle handle;
  LV2_Worker_Interface worker; ///< In these four, what the original lacks is NULL
  LV2_State_Interface state;
  LV2_Options_Interface options;
  ProgramsInterface programs;
  void* library;
  const LV2_Lib_Descriptor* library_descriptor;
  char* bundle_path; ///< Kept, since a plugin may keep the pointer
} Original;

/// Loads the plugin's binary. Returns NULL, or what went wrong until the next call to libdl.
const char*
original_load(Original* original, const LilvPlugin* plugin, const LV2_Feature* const* features);

/// Instantiates a plugin that is loaded, and returns false if it refuses.
bool
original_instantiate(Original* original, double rate, const LV2_Feature* const* features);

/// Undoes as much as has been done.
void
original_clear(Original* original);

#endif
