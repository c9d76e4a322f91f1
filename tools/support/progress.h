// SPDX-License-Identifier: ISC

// A progress bar on standard error, if that is a terminal and the work turns out to be long.

#ifndef DEZIP_SUPPORT_PROGRESS_H
#define DEZIP_SUPPORT_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint64_t total;
  double start; ///< Seconds, by the monotonic clock
  double next;  ///< When to draw again
  bool is_wanted;
  bool is_drawn;
} Progress;

/// With a `total` of 0 nothing is drawn.
Progress
progress_begin(uint64_t total);

void
progress_update(Progress* progress, uint64_t done);

/// Erases the bar.
void
progress_end(Progress* progress);

#endif
