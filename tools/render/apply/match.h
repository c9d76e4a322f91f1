// SPDX-License-Identifier: ISC

// Finds a plugin's controls by what people call them, and speaks their units.

#ifndef DEZIP_RENDER_APPLY_MATCH_H
#define DEZIP_RENDER_APPLY_MATCH_H

#include "formats/automation/unit.h"
#include "model/plugin.h"

#include <stdbool.h>
#include <stddef.h>

/// Where a name or a value came from, for messages.
typedef struct {
  const char* file; ///< Or "dezip: --option"
  size_t line;      ///< Or 0
} Location;

/// Returns the control input with this symbol or name, or NULL after listing them all.
const Port*
match_control(const Plugin* plugin, const char* name, Location where, double rate);

/// Prints a line for each control input, under an error.
void
list_controls(const Plugin* plugin, double rate);

/// How numbers in some unit become a control's.
typedef struct {
  const Unit* from; ///< NULL leaves them as they are
  const Unit* to;   ///< NULL makes decibels or percent a factor
} Conversion;

/// Finds the conversion from `unit`, which may be NULL, or reports that there is none.
bool
conversion_find(Conversion* conversion, const Unit* unit, const Port* port, Location where);

double
conversion_apply(Conversion conversion, double value);

#endif
