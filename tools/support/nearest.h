// SPDX-License-Identifier: ISC

// Finds what the user probably meant.

#ifndef DEZIP_SUPPORT_NEAREST_H
#define DEZIP_SUPPORT_NEAREST_H

#include <stdbool.h>
#include <stddef.h>

/// Start with `{.typed = text}`, and offer every candidate.
typedef struct {
  const char* typed;
  const char* best; ///< The answer of the nearest candidate so far, or NULL
  size_t distance;  ///< Its edit distance, in any case
} Nearest;

/// Makes `answer`, which must outlive `nearest`, the best if `candidate` is the nearest so far.
void
nearest_offer(Nearest* nearest, const char* candidate, const char* answer);

/// Whether the best candidate is near enough to be a slip of the fingers.
bool
nearest_is_close(const Nearest* nearest);

#endif
