// SPDX-License-Identifier: ISC

// What a plugin gave out in one take.

#ifndef DEZIP_MEASURE_TAKE_SOUND_H
#define DEZIP_MEASURE_TAKE_SOUND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  SOUND_MAX_CHANNELS = 2, ///< Further outputs are mixed into these in turn
};

/// It is one allocation, for g_free().
typedef struct {
  double rate;
  uint32_t n_frames;
  uint32_t n_channels;
  double power;         ///< The sum of the squares of all samples; not finite if one is not
  double load;          ///< The share of a core; NaN for under 0.4 s
  float latency;        ///< As the plugin reported it after its first blocks
  bool changes_latency; ///< It reported another later
  float bad_value;      ///< The moving control's value at the first NaN or infinity
  float samples[];      ///< One channel after the other
} Sound;

/// Returns the bytes that any sound of this length takes at most.
size_t
sound_size(uint32_t n_frames);

static inline float*
sound_channel(const Sound* sound, size_t channel)
{
  return (float*)sound->samples + channel * sound->n_frames;
}

/// Returns the power of the difference over that of `reference`: infinite if either is not finite.
double
sound_difference(const Sound* sound, const Sound* reference);

/// Whether `sound` is finite, and its power within this factor of the reference's.
bool
sound_keeps_level(const Sound* sound, const Sound* reference, double factor);

/// Returns the most dB by which `sound` strays from the levels of `reference`, as levels.h has it.
double
sound_stray(const Sound* sound, const Sound* reference);

/// Like sound_stray(), but any level between those of two references counts as no stray.
double
sound_stray_outside(const Sound* sound, const Sound* first, const Sound* second);

#endif
