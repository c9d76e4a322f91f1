// SPDX-License-Identifier: ISC

#include "formats/automation/picks.h"

#include <string.h>

/// Returns the column's number, or 0 if the pick is none.
static size_t
number_of(const char* pick)
{
  guint64 number = 0;
  return g_ascii_string_to_unsigned(pick, 10, 1, MAX_LANES + 1, &number, NULL) ? (size_t)number : 0;
}

void
picks_init(Picks* picks, const ReadOptions* options)
{
  const char* const time = options->time_column;
  *picks = (Picks){.time = time,
                   .skipped = g_strsplit(options->skipped ? options->skipped : "", ",", -1),
                   .heading = time && !number_of(time) ? time : NULL};
  for (char** pick = picks->skipped; *pick; ++pick) {
    if (number_of(g_strstrip(*pick))) {
      picks->is_skipped[number_of(*pick) - 1] = true;
    } else if (!picks->heading && **pick) {
      picks->heading = *pick;
    }
  }

  while (picks->time_index < MAX_LANES && picks->is_skipped[picks->time_index]) {
    ++picks->time_index;
  }
  picks->time_index = time && number_of(time) ? number_of(time) - 1 : picks->time_index;
}

void
picks_clear(Picks* picks)
{
  g_strfreev(picks->skipped);
}

bool
pick_matches(const char* pick, size_t index, const char* heading)
{
  return number_of(pick) ? number_of(pick) == index + 1 : heading_is_called(heading, pick);
}
