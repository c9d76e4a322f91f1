// SPDX-License-Identifier: ISC

// Smooths a whole lane without delay, since a file knows its future.

#ifndef DEZIP_RENDER_NO_LAG_H
#define DEZIP_RENDER_NO_LAG_H

#include "formats/automation/automation.h"
#include "render/smoothing.h"

/** Returns the smoothed curve as points to ramp between, which span the file's rows. Free `points`.

    Each change is spread over the mode's curve, whose centre of mass lies on the change. Rows that
    are at most the time apart, or one frame if there is a `frame_rate`, are samples of one curve.
    `smoothing` becomes what plays the result: ramps, on the same scale, and no more smoothing.

    The lane's values must be finite, and the smoothing enabled with a time above 0. */
Lane
no_lag_smooth(const Lane* lane, Smoothing* smoothing, const Automation* file, double frame_rate);

/// Whether no_lag_smooth() has work to do.
static inline bool
no_lag_is_wanted(const Smoothing* smoothing)
{
  return smoothing->no_lag && smoothing->enabled && smoothing->time_ms > 0.0;
}

#endif
