// SPDX-License-Identifier: ISC

// Which of a plugin's controls the user wants checked or smoothed.

#ifndef DEZIP_WRAP_CHOICE_H
#define DEZIP_WRAP_CHOICE_H

#include "engine/plan.h"
#include "model/plugin.h"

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
  GPtrArray* names; ///< NULL until one is added
} Choice;

/// Takes an option and its list of names, which CHOOSE_ALL lacks, or reports what is wrong.
bool
choice_add(Choice* choice, ChoiceKind kind, const char* list);

void
choice_clear(Choice* choice);

/// Marks the control inputs that are chosen, by index, or reports a name that does not fit.
bool
choice_select(const Choice* choice, const Plugin* plugin, bool* is_chosen);

/** Excludes and forces the controls of a plan, or reports a name that does not fit.

    `earlier` is the plan of the twin that this one replaces, or one from plan_init(). */
bool
choice_apply(const Choice* choice, const Plugin* plugin, const Plan* earlier, Plan* plan);

#endif
