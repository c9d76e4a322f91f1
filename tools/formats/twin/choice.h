// SPDX-License-Identifier: ISC

// Which of a plugin's controls the user wants smoothed.

#ifndef DEZIP_FORMATS_TWIN_CHOICE_H
#define DEZIP_FORMATS_TWIN_CHOICE_H

#include "model/record.h"

#include <glib.h>

#include <stdbool.h>

typedef enum {
  CHOOSE_AS_BEFORE, ///< All that an earlier wrapping did not exclude
  CHOOSE_ALL,
  CHOOSE_ONLY,
  CHOOSE_EXCEPT,
} ChoiceKind;

/// Starts as all zeros.
typedef struct {
  ChoiceKind kind;
  GPtrArray* symbols; ///< NULL until one is added
} Choice;

/// Adds symbols that are separated by commas or spaces. Returns false if there are none.
bool
choice_add(Choice* choice, const char* list);

void
choice_clear(Choice* choice);

/** Fills in how each port is handled, or reports a symbol that does not fit.

    `earlier->twin` is the twin that this one replaces, or NULL. Clear the record in either case. */
bool
choice_apply(const Choice* choice,
             const Plugin* plugin,
             const TwinPair* earlier,
             TwinRecord* record);

#endif
