// SPDX-License-Identifier: ISC

// Finds a plugin's controls by what people call them.

#ifndef DEZIP_RENDER_MATCH_H
#define DEZIP_RENDER_MATCH_H

#include "model/plugin.h"

#include <stdbool.h>
#include <stddef.h>

/// Where a name or a value came from, for messages.
typedef struct {
  const char* file; ///< Or "dezip: --option"
  size_t line;      ///< Or 0
} Location;

/// Returns a control input with this symbol or name, or NULL.
const Port*
match_quietly(const Plugin* plugin, const char* name);

/// Returns the control input with this symbol or name, or NULL after listing them all.
const Port*
match_control(const Plugin* plugin, const char* name, Location where, double rate);

/// Prints a line for each control input, under an error.
void
list_controls(const Plugin* plugin, double rate);

#endif
