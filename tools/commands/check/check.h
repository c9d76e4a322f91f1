// SPDX-License-Identifier: ISC

// dezip check, and the forms in which a measurement is given out.

#ifndef DEZIP_COMMANDS_CHECK_CHECK_H
#define DEZIP_COMMANDS_CHECK_CHECK_H

#include "commands/commands.h"
#include "measure/measure.h"

#include <glib.h>

#include <stdbool.h>
#include <stddef.h>

/// What a plugin has to meet.
typedef struct {
  double limit_db; ///< NaN if there is none
  bool counts_switches;
} Gate;

/// Returns a sentence for each fault of the plugin, and for each way in which it fails the gate.
GPtrArray*
find_failures(const Measurement* measurement, Gate gate);

/// Returns the plugin's name without control characters, to be freed.
char*
plugin_display_name(const Plugin* plugin);

/// Prints a plugin's table on standard output.
void
print_table(const Measurement* measurement);

/// Prints what the tables' columns mean, and what was played.
void
print_legend(Conditions conditions);

/// Prints a plugin's object on one line of standard output.
void
print_json(const Measurement* measurement, const GPtrArray* failures);

/// Returns the number of controls whose sounds were kept.
size_t
count_sounds(const Measurement* measurements, size_t count);

/// Draws the spectra of all sounds that were kept, or reports why not.
bool
write_spectra(const Measurement* measurements, size_t count, const char* path);

/// Writes all sounds that were kept into a folder, or reports why not.
bool
write_sounds(const Measurement* measurements, size_t count, const char* folder);

#endif
