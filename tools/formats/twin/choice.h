// SPDX-License-Identifier: ISC

// Which of a plugin's controls the user wants smoothed.

#ifndef DEZIP_FORMATS_TWIN_CHOICE_H
#define DEZIP_FORMATS_TWIN_CHOICE_H

#include "host/plugin.h"
#include "model/catalog.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
  CHOOSE_AS_BEFORE, ///< All that an earlier wrapping did not exclude
  CHOOSE_ALL,
  CHOOSE_ONLY,
  CHOOSE_EXCEPT,
} ChoiceKind;

/// Starts as all zeros.
typedef struct {
  ChoiceKind kind;
  char** symbols;
  size_t n_symbols, capacity;
} Choice;

typedef enum {
  FATE_UNSUITED,
  FATE_SMOOTHED,
  FATE_EXCLUDED,
} Fate;

/// Adds symbols that are separated by commas or spaces. Returns false if there are none.
bool
choice_add(Choice* choice, const char* list);

void
choice_clear(Choice* choice);

/** Returns each port's fate, to be freed, or NULL after reporting a symbol that does not fit.

    `earlier->wrapped` is the wrapping that this one replaces, or NULL. */
Fate*
choice_apply(const Choice* choice, const Plugin* plugin, const Catalog* earlier);

#endif
