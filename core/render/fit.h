// SPDX-License-Identifier: ISC

// The span for whatever has no formula of its own.

#ifndef DEZIP_FIT_H
#define DEZIP_FIT_H

#include "motion/course.h"
#include "render/kernels/kernels.h"

/// Sets the length of an exact span, and makes it a fit if a polynomial can follow it.
void
dz_plan_fit(Span* span, const Course* course, const Kernels* kernels);

#endif
