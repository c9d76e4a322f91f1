// SPDX-License-Identifier: ISC

// What is measured of one control: whether it zippers, and how a twin should smooth it.

#ifndef DEZIP_RENDER_MEASURE_FINDING_H
#define DEZIP_RENDER_MEASURE_FINDING_H

#include "model/record.h"
#include "render/measure/spectrum.h"
#include "render/measure/sweep.h"

#include <stdbool.h>
#include <stdint.h>

/// The share of a control's range that the usual sweep covers
#define FINDING_WIDE_DEPTH 0.5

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

/// What a child needs to judge controls. All that it writes to is in shared memory.
typedef struct {
  Sweep sweep;              ///< With its subject, rule and ports
  const Spectrum* spectrum; ///< Of the zipper figure's length
  Finding* finding;         ///< Stays as it is if several ports move and are heard
  FindingSounds* sounds;    ///< May be NULL
} Hearing;

const char*
verdict_name(Verdict verdict);

/// Returns a finding without figures, of a control that glides and costs no slicing.
Finding
finding_new(Verdict verdict, const char* reason);

/// Whether the control adds noise that can be told from the plugin's own.
bool
finding_is_over_floor(const Finding* finding);

/** Judges one control, or finds that a group of them is unheard.

    The finding is `worse` for as long as smoothing is being tried, in case the child dies. */
void
finding_make(const Hearing* hearing);

#endif
