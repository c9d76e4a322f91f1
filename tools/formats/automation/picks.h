// SPDX-License-Identifier: ISC

// The columns that the user has picked, each by its heading or its number from 1.

#ifndef DEZIP_FORMATS_AUTOMATION_PICKS_H
#define DEZIP_FORMATS_AUTOMATION_PICKS_H

#include "formats/automation/automation.h"
#include "formats/automation/csv/row.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  const char* time;    ///< Or NULL
  char** skipped;      ///< Ends in NULL
  const char* heading; ///< The first that is given by name, or NULL
  size_t time_index;   ///< If it is given by number, or else the first that is not skipped
  bool is_skipped[MAX_LANES + 1]; ///< By number
} Picks;

void
picks_init(Picks* picks, const ReadOptions* options);

void
picks_clear(Picks* picks);

/// Whether a pick means the column at `index`, which has this heading.
bool
pick_matches(const char* pick, size_t index, const char* heading);

#endif
