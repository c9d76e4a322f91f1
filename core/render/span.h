// SPDX-License-Identifier: ISC

// A span: what a planner hands to a kernel.

#ifndef DEZIP_SPAN_H
#define DEZIP_SPAN_H

#include <stdint.h>

enum {
  SPAN_MAX_LENGTH = 8192, ///< Over this many frames, terms too small for a float stay negligible
  FIT_MAX_LENGTH = 1024,
  FIT_DEGREE = 9,
  DECAY_ROW = 32,
  MAX_WIDTH = 8, ///< Floats in the widest vector
};

typedef enum {
  SPAN_EXACT,         ///< No kernel: each frame is computed in double
  SPAN_LINE,          ///< base + c[0] + c[1] i
  SPAN_CUBIC,         ///< base + Σ c[k] iᵏ, to k = 3
  SPAN_CLAMPED_CUBIC, ///< The same within `low` and `high`, as are the next three
  SPAN_FIT,           ///< base + Σ c[k] tᵏ, to k = 9, where t = (i − centre) · per_frame
  SPAN_WRAPPING_FIT,  ///< That sum, added to `low` where it is positive and else to `high`
  SPAN_DECAY,         ///< base + gap · rⁱ
  SPAN_RESTLESS,      ///< A frame with a new goal, which is written already
} SpanKind;

/** A run of frames as a float formula of their index `i` alone.

    Spans start where the motion says, not where blocks do, and a kernel computes a frame in the
    same way wherever it falls in a block. So slicing cannot change a bit. */
typedef struct {
  SpanKind kind;
  uint32_t index; ///< Of the next frame
  uint32_t length;
  float base;
  float low;
  float high;
  float c[FIT_DEGREE + 1];
  float low_rest;  ///< In a wrapping fit: what rounding took from `low`,
  float high_rest; ///< and from `high`
  float centre;
  float per_frame;
  uint32_t fit_length;                 ///< Frames to try for the next fit
  double gap;                          ///< At the start of the row of `index`
  double ratio;                        ///< r
  double row_ratio;                    ///< r^DECAY_ROW
  double phase_per_frame;              ///< What the ratios and `powers` were computed for
  float powers[DECAY_ROW + MAX_WIDTH]; ///< rⁱ, and room to load a vector from any of them
} Span;

#endif
