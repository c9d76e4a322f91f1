// SPDX-License-Identifier: ISC

/* Takes the click out of a switch, on one audio output, with no latency.

   At a switch, a linear predictor continues the sound that was playing, and the output fades from
   that to the plugin's. All is real-time safe; declicker_start() needs 10 kB of stack. */

#ifndef DEZIP_ENGINE_DECLICK_H
#define DEZIP_ENGINE_DECLICK_H

#include "engine/declick/predict.h"

#include <stdint.h>

enum {
  DECLICKER_MAX_HISTORY = 2 * PREDICT_MAX_KNOWN,
  DECLICKER_MAX_AHEAD = 2240, ///< 25 ms at just under 88.2 kHz, and what interpolation reads
};

/** The caller owns it, and its fields are private.

    At a high rate, the predictor's taps would span too little time. So the history and the
    prediction have one sample for every `stride` frames, which is 1 below 88.2 kHz. */
typedef struct {
  double rate;
  double peak; ///< Of the plugin's own output, from before the last switch to its fade's end
  uint32_t stride;
  uint32_t phase;     ///< Frames given since the history's newest sample
  uint32_t n_known;   ///< Samples that the predictor is fitted to; the history has twice as many
  uint32_t oldest;    ///< Index into the ring `history`
  uint32_t n_elapsed; ///< Frames since the last switch; it stops short of overflowing
  uint32_t n_hold, n_fade;
  uint32_t n_crowded; ///< Switches in a row that each came within 25 ms of the one before
  float history[DECLICKER_MAX_HISTORY];                  ///< What was heard, fades included
  double sound[PREDICT_MAX_KNOWN + DECLICKER_MAX_AHEAD]; ///< The known samples, then the predicted
} Declicker;

/// Returns the frames after declicker_start() that may be changed: 25 ms, rounded down.
uint32_t
declicker_max_frames(double rate);

/// Returns the longest hold: 20 ms, which leaves 5 ms for the fade.
uint32_t
declicker_max_hold(double rate);

/// Sets the sample rate, forgets the history and ends any fade.
void
declicker_init(Declicker* declicker, double rate);

/** Says that a switch happens before the next sample given.

    For `n_hold` frames the prediction plays alone, to cover a click that comes late. The fade then
    takes the rest of the 25 ms on a steady sound, and as little as 5 ms on noise, whose prediction
    dies away and would leave a hole. So the shortest hold that covers the click is the best. */
void
declicker_start(Declicker* declicker, uint32_t n_hold);

/** Keeps the samples as history, and fades them in place if a switch is under way.

    Outside a fade they are only read. In one, they stay within 1 dB of the peak of what was given
    from 43 ms before the switch on, and NaN and infinity count as 0. How the samples are cut into
    calls changes no bit. */
void
declicker_process(Declicker* declicker, float* samples, uint32_t n_frames);

#endif
