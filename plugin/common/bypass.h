// SPDX-License-Identifier: ISC

/* The glide that hides a switch of `enabled`.

   For 5 ms the output closes in on the stream that it is to become. Each frame it keeps a share
   of its distance from that stream, and the last frame keeps none. Toward a steady value that is
   a smoothstep; toward a moving one it is still free of jumps, and ends on time. */

#ifndef DEZIP_COMMON_BYPASS_H
#define DEZIP_COMMON_BYPASS_H

#include "common/controls.h"

#include <float.h>
#include <math.h>

typedef struct {
  uint32_t n_left; ///< Frames to go; 0 when there is no glide
  uint32_t length;
} Glide;

static inline Glide
glide_start(double rate)
{
  const uint32_t length = (uint32_t)fmin(rate * BYPASS_TIME, 1e9);
  return (Glide){length, length};
}

/// Lets frames of a running glide pass, and returns the share of the distance that they keep.
static inline double
glide_advance(Glide* glide, uint32_t n_frames)
{
  const double before = dezip_ease_smoothstep(glide->n_left, 0.0, glide->length, 0.0, 1.0);
  glide->n_left -= n_frames < glide->n_left ? n_frames : glide->n_left;
  return dezip_ease_smoothstep(glide->n_left, 0.0, glide->length, 0.0, 1.0) / before;
}

/// Returns the output that follows `last`.
static inline double
glide_toward(double last, double target, double keep)
{
  const double next = dezip_ease_linear(keep, 0.0, 1.0, target, last);
  return keep == 0.0 ? target : fabs(next) < (double)FLT_MIN ? 0.0 : next;
}

#endif
