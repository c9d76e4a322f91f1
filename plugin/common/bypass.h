// SPDX-License-Identifier: ISC

/* The fade that hides a switch of `enabled`. All is real-time safe.

   For 5 ms the output closes in on the stream that it is to become. Each frame it keeps a share
   of its distance from that stream, and the last frame keeps none. Toward a steady value that is
   a smoothstep; toward a moving one it is still free of jumps, and ends on time. */

#ifndef DEZIP_COMMON_BYPASS_H
#define DEZIP_COMMON_BYPASS_H

#include "common/controls.h"

#include <float.h>
#include <math.h>

typedef struct {
  bool is_enabled;
  double n_left; ///< Frames of the fade to go, or 0
  double length; ///< Frames in 5 ms, which need not be a whole number
} Bypass;

/// Follows `enabled`. If that was switched and there is output to fade from, starts the fade.
static inline bool
bypass_switch(Bypass* bypass, const Controls* controls, bool has_output)
{
  const bool fades = has_output && bypass->is_enabled != controls->enabled;
  bypass->is_enabled = controls->enabled;
  if (fades) {
    bypass->n_left = bypass->length = controls->rate / 200.0;
  }
  return fades;
}

/// Bypassed, a smoother takes no time and has no limits, so all it does is hold back bad numbers.
static inline DezipSettings
bypass_settings(const Controls* controls)
{
  return controls->enabled ? controls->settings : (DezipSettings){.time = 0.0};
}

static inline bool
bypass_is_fading(const Bypass* bypass)
{
  return bypass->n_left > 0.0;
}

/// Lets frames pass, and returns the share of the distance that they keep: 0 after the fade.
static inline double
bypass_advance(Bypass* bypass, uint32_t n_frames)
{
  if (!bypass_is_fading(bypass)) {
    return 0.0;
  }

  const double before = dezip_ease_smoothstep(bypass->n_left, 0.0, bypass->length, 0.0, 1.0);
  bypass->n_left = bypass->n_left > n_frames ? bypass->n_left - n_frames : 0.0;
  return dezip_ease_smoothstep(bypass->n_left, 0.0, bypass->length, 0.0, 1.0) / before;
}

/// Returns the output that follows `last`, given the share to `keep` of its distance from `target`.
static inline double
bypass_fade(double last, double target, double keep)
{
  const double next = dezip_ease_linear(keep, 0.0, 1.0, target, last);
  return keep == 0.0 ? target : fabs(next) < (double)FLT_MIN ? 0.0 : next;
}

#endif
