// SPDX-License-Identifier: ISC

// Chooses the formula for the next stretch of a move.

#ifndef DEZIP_PLAN_H
#define DEZIP_PLAN_H

#include "motion/course.h"
#include "render/span.h"

/// Fills in the span that starts with the next frame of a moving course.
void
dz_plan_span(Span* span, const Course* course);

#endif
