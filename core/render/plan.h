// SPDX-License-Identifier: ISC

// Chooses the formula for the next stretch of a move.

#ifndef DEZIP_PLAN_H
#define DEZIP_PLAN_H

#include "motion/course.h"
#include "render/kernels/kernels.h"

/// Fills in the span that starts with the next frame, which must come before the segment's end.
void
dz_plan_span(Span* span, const Course* course, const Kernels* kernels);

#endif
