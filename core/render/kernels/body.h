// SPDX-License-Identifier: ISC

/* The kernels, written once for every instruction set.

   The including file defines KERNELS (the table's name), TARGET (function attributes), the type
   Floats of WIDTH floats and the floats_*() operations, and may widen the Doubles of doubles.h. */

#include "render/kernels/approach.h"
#include "render/kernels/groups.h"
#include "render/kernels/kernels.h"
#include "render/kernels/levels.h"
#include "render/kernels/signals.h"
#include "render/kernels/spans.h"

const Kernels KERNELS = {
  .fill = fill,
  .spans = {[SPAN_LINE] = line,
            [SPAN_CUBIC] = cubic,
            [SPAN_CLAMPED_CUBIC] = clamped_cubic,
            [SPAN_FIT] = fit,
            [SPAN_WRAPPING_FIT] = wrapping_fit,
            [SPAN_DECAY] = decay},
  .count_same = count_same,
  .count_new = count_new,
  .one_pole = one_pole,
  .confine = confine,
  .approach = approach_goals,
  .find_levels = find_levels,
  .serve_bank = serve_bank,
};
