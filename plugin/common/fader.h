// SPDX-License-Identifier: ISC

// What the gain plugins' controls mean to their smoother. The window draws by the same rules.
// All is real-time safe.

#ifndef DEZIP_COMMON_FADER_H
#define DEZIP_COMMON_FADER_H

#include "dezip.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define FADER_SILENCE_DB (-90.0F)
#define FADER_MAX_DB 24.0F
#define FADER_MAX_AMPLITUDE 15.848931924611135 // 10^(24/20)
#define DB_PER_OCTAVE 6.020599913279624        // 20 log₁₀ 2

/** A step's lead is the frames that it takes from rest to get half way on its scale, up to
    fader_max_latency(). Without look-ahead it is 0. */
typedef struct {
  DezipSettings settings; ///< For smoothing the amplitude
  double rate;
  uint32_t rise_lead, fall_lead; ///< Of the largest steps; no other is slower
} Fader;

static inline double
fader_amplitude(float gain_db)
{
  if (gain_db <= FADER_SILENCE_DB) {
    return 0.0;
  }
  return gain_db < FADER_MAX_DB ? exp2((double)gain_db / DB_PER_OCTAVE) : FADER_MAX_AMPLITUDE;
}

/// Returns the most that look-ahead delays, in frames: 250 ms, at up to 768 kHz.
static inline uint32_t
fader_max_latency(double rate)
{
  return (uint32_t)(fmin(rate, 768000.0) / 4.0);
}

/// `settings` are those of the shared controls.
Fader
fader_new(DezipSettings settings, double rate, bool in_decibels, bool looks_ahead);

/// Returns the lead of a step between two amplitudes.
uint32_t
fader_lead(const Fader* fader, double from, double to);

/// Returns the frames by which the audio must be late for any step to have its lead.
static inline uint32_t
fader_latency(const Fader* fader)
{
  return fader->rise_lead > fader->fall_lead ? fader->rise_lead : fader->fall_lead;
}

#endif
