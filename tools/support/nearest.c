// SPDX-License-Identifier: ISC

#include "support/nearest.h"

#include <glib.h>

#include <string.h>

enum {
  MAX_COMPARED = 255, ///< Bytes of each string that count
};

/// Levenshtein's distance, one row of its table at a time.
static size_t
edit_distance(const char* a, const char* b)
{
  const size_t a_length = strnlen(a, MAX_COMPARED);
  const size_t b_length = strnlen(b, MAX_COMPARED);
  size_t row[MAX_COMPARED + 1] = {0};
  for (size_t j = 0; j <= b_length; ++j) {
    row[j] = j;
  }

  for (size_t i = 0; i < a_length; ++i) {
    size_t diagonal = row[0]++;
    for (size_t j = 0; j < b_length; ++j) {
      const size_t change = g_ascii_tolower(a[i]) != g_ascii_tolower(b[j]);
      const size_t above = row[j + 1];
      row[j + 1] = MIN(diagonal + change, MIN(above, row[j]) + 1);
      diagonal = above;
    }
  }
  return row[b_length];
}

void
nearest_offer(Nearest* nearest, const char* candidate, const char* answer)
{
  const size_t distance = edit_distance(nearest->typed, candidate);
  if (!nearest->best || distance < nearest->distance) {
    nearest->best = answer;
    nearest->distance = distance;
  }
}

bool
nearest_is_close(const Nearest* nearest)
{
  return nearest->best && nearest->distance <= 1 + strlen(nearest->typed) / 4;
}
