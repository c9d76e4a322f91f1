// SPDX-License-Identifier: ISC

// What is measured of one control: whether it zippers, and how a twin should smooth it.

#ifndef DEZIP_MEASURE_FINDING_H
#define DEZIP_MEASURE_FINDING_H

#include "measure/sound.h"
#include "model/record.h"

#include <stdbool.h>
#include <stdint.h>

/// The share of a control's range that the usual sweep covers
#define FINDING_WIDE_DEPTH 0.5

/// Figures that are closer than this count as the same
#define FINDING_MARGIN_DB 3.0

typedef enum {
  VERDICT_SKIPPED,
  VERDICT_ZIPPERS,
  VERDICT_SMOOTH,
  VERDICT_UNHEARD,
  VERDICT_WORSE,
} Verdict;

enum {
  N_VERDICTS = VERDICT_WORSE + 1,
};

/// A number that was not measured is NaN.
typedef struct {
  Verdict verdict;
  char reason[128];  ///< A remark on the verdict, or ""
  bool is_fault;     ///< The plugin crashed or hung on it
  Handling handling; ///< What a twin should do, if the port is smoothable
  uint32_t slice;    ///< Frames, or SLICE_NONE; where it is left alone, the slice if it is forced
  double depth;      ///< The share of its range that was swept
  double before_db;  ///< The zipper figure in a host's steps
  double after_db;   ///< The same, smoothed in `slice`
  double floor_db;   ///< The same, held still
  double load;       ///< The share of a core while it is smoothed
} Finding;

/// The sounds that a finding's figures are of.
typedef struct {
  Sound before, after;
} FindingSounds;

const char*
verdict_name(Verdict verdict);

/// Returns a finding without figures, of a control that glides and costs no slicing.
Finding
finding_new(Verdict verdict, const char* reason);

/// Sets the verdict and its reason, and the handling that follows from it.
void
finding_conclude(Finding* finding, Verdict verdict, const char* reason);

/// Whether the control adds noise that can be told from the plugin's own.
bool
finding_is_over_floor(const Finding* finding);

#endif
