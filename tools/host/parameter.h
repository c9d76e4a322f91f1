// SPDX-License-Identifier: ISC

// A plugin's patch:writable parameters that are files or text. Numbers are among its controls.

#ifndef DEZIP_HOST_PARAMETER_H
#define DEZIP_HOST_PARAMETER_H

#include "model/plugin.h"

#include <glib.h>
#include <lv2/atom/atom.h>

typedef struct {
  char* uri;
  const char* symbol; ///< The end of its URI
  char* label;
  char* type; ///< What follows '#' in its rdfs:range, such as "Path" or "String"
} Parameter;

/// Returns an array of Parameter, in order of URI. It is empty if no port takes messages.
GArray*
parameters_new(const Plugin* plugin);

/// Returns the parameter with this URI, or this symbol or label in any case, or NULL.
const Parameter*
parameters_find(const GArray* parameters, const char* name);

/// Returns the atom that `text` stands for, to be freed, or NULL after reporting why there is none.
LV2_Atom*
parameter_parse(const Parameter* parameter, const char* text);

#endif
