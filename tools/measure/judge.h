// SPDX-License-Identifier: ISC

// Makes the finding of a control, in a child.

#ifndef DEZIP_MEASURE_JUDGE_H
#define DEZIP_MEASURE_JUDGE_H

#include "measure/finding.h"
#include "measure/spectrum.h"
#include "measure/sweep.h"

/// What a child needs to judge controls. All that it writes to is in shared memory.
typedef struct {
  Sweep sweep;              ///< With its subject, rule and ports
  const Spectrum* spectrum; ///< Of the zipper figure's length
  Finding* finding;         ///< Stays as it is if several ports move and are heard
  FindingSounds* sounds;    ///< May be NULL
} Hearing;

/** Judges one control, or finds that a group of them is unheard.

    The finding is `worse` for as long as smoothing is being tried, in case the child dies. */
void
judge_controls(const Hearing* hearing);

#endif
