// SPDX-License-Identifier: ISC

// The state that --preset and --set ask a plugin to start from.

#ifndef DEZIP_RENDER_SETTINGS_H
#define DEZIP_RENDER_SETTINGS_H

#include "host/preset.h"

#include <glib.h>

#include <stdbool.h>
#include <stddef.h>

/// All zeros can be cleared.
typedef struct {
  Preset preset;
  float* values;          ///< By index, for ports and numeric parameters; NaN where none is set
  GHashTable* parameters; ///< From a parameter's URI to its LV2_Atom
} Settings;

/** Reads a preset, which may be NULL, and assignments such as "cutoff=2kHz" or "impulse=hall.wav".

    Reports what is wrong with them, if anything. Clear the settings in either case. */
bool
settings_init(Settings* settings,
              const Plugin* plugin,
              double rate,
              const char* preset,
              const char* const* assignments,
              size_t n_assignments);

void
settings_clear(Settings* settings);

/// Reports and returns false if `output` is a file that a parameter gives to the plugin.
bool
settings_spare_output(const Settings* settings, const char* output);

/// Parameters go as events with the next run, and a plugin may need several more to load a file.
void
settings_apply(const Settings* settings, Instance* instance);

#endif
