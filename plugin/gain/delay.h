// SPDX-License-Identifier: ISC

/* The delay of the audio under look-ahead. All is real-time safe.

   A new length is reached by a crossfade of 20 ms between two taps, so it does not click. At a
   length of 0 the line is idle and records nothing. So a length waits until there is that much
   past to play, which also leaves no gap in the sound. */

#ifndef DEZIP_PLUGIN_GAIN_DELAY_H
#define DEZIP_PLUGIN_GAIN_DELAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  MAX_CHANNELS = 2,
  CHUNK = 256, ///< Frames on the stack at a time
};

/// Lengths and positions are in frames.
typedef struct {
  float* rings; ///< One for each channel, end to end
  uint32_t n_channels;
  uint32_t size;        ///< Of one ring
  uint32_t head;        ///< Where the next frame goes
  uint32_t n_recorded;  ///< Since it was last idle; it stops counting at about `size`
  uint32_t length;      ///< What is asked for
  uint32_t tap;         ///< What is heard, or is fading in
  uint32_t old_tap;     ///< What is fading out
  uint32_t fade_length; ///< At least 1
  uint32_t n_to_fade;
} DelayLine;

/// Returns how many floats a line needs.
static inline size_t
delay_floats(uint32_t n_channels, uint32_t max_length)
{
  return (size_t)n_channels * (max_length + CHUNK);
}

/// Sets up an idle line. `memory` holds delay_floats() zeros.
DelayLine
delay_new(float* memory, uint32_t n_channels, uint32_t max_length, double rate);

/// Takes a length with no fade, before the first frame. The line starts with that much silence.
void
delay_start(DelayLine* line, uint32_t length);

/// Asks for a length, which is at most the line's maximum.
void
delay_set_length(DelayLine* line, uint32_t length);

static inline bool
delay_is_idle(const DelayLine* line)
{
  return !(line->length | line->tap | line->n_to_fade);
}

/// Delays up to CHUNK frames. An input that is NULL is silent.
void
delay_run(DelayLine* line, const float* const* in, float out[][CHUNK], uint32_t n_frames);

#endif
