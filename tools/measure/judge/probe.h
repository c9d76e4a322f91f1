// SPDX-License-Identifier: ISC

// Measures a control's zipper noise by one probe, and finds the probe that shows the most.

#ifndef DEZIP_MEASURE_JUDGE_PROBE_H
#define DEZIP_MEASURE_JUDGE_PROBE_H

#include "measure/judge/trial.h"

#include <stdbool.h>

/// A control with less noise is smooth, over any floor
#define QUIET_DB (-90.0)

/// What a probe shows of a control in a host's steps. Figures are NaN for silence.
typedef struct {
  Probe probe;
  ZipperMask mask;
  double least_total; ///< The power under which a sound is no louder for being quieter
  double total;       ///< The power that the figures are relative to
  double power;       ///< Of the whole take
  double before_db;
  double floor_db;
  double change; ///< By the sweep, against the control held at its centre, as a share of the power
  double load;
  bool sets_latency;
} Reading;

/// The zipper figure's own probe.
static inline Probe
usual_probe(void)
{
  return (Probe){SIGNAL_TONE, true, 0.5, FINDING_WIDE_DEPTH};
}

/// Plays the sweep in slices, or with 0 in a host's steps, and returns its sound, to be freed.
Sound*
probe_play(const Trial* trial, Probe probe, uint32_t slice);

/// Makes a reading. If a sound is not finite, the finding has a fault.
Reading
probe_read(const Trial* trial, Probe probe, double least_total);

/// Returns the noise in a sound of the reading's probe, in dB.
double
reading_figure(const Trial* trial, const Reading* reading, const Sound* sound);

/// Whether a figure is clearly over the reading's floor, and not too quiet to matter.
bool
reading_is_noisy(const Reading* reading, double figure_db);

/** Returns the same reading, or one of a narrower sweep if the control is very sensitive.

    A wide, smooth sweep of a delay time or a pitch moves the tone out of its band. That is the
    control's nature and no noise. The narrower sweep changes the sound as much as a gain's does. */
Reading
probe_narrow(const Trial* trial, Reading reading);

/** Returns the noisiest reading on other tones and halves of the range, or one with NaN figures.

    `usual` is what probe_narrow() made of the usual probe's reading. */
Reading
probe_others(const Trial* trial, const Reading* usual);

#endif
