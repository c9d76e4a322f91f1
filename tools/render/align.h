// SPDX-License-Identifier: ISC

// Brings a lane's rows forward, so that the middle or the end of each move falls on its row's time.

#ifndef DEZIP_RENDER_ALIGN_H
#define DEZIP_RENDER_ALIGN_H

#include "formats/automation/automation.h"
#include "render/smoothing.h"

/** Returns a copy of the lane's points, to be freed, with the times at which their moves set off.

    Those are whole frames, in order, and may be before 0. */
Point*
align_points(const Lane* lane, const Smoothing* smoothing, double rate);

#endif
