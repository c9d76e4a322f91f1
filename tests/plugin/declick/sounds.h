// SPDX-License-Identifier: ISC

// Sounds to switch, and the measure of a click. The benchmark shares them.

#ifndef DEZIP_TESTS_DECLICK_SOUNDS_H
#define DEZIP_TESTS_DECLICK_SOUNDS_H

#include "random.h"

#include <stdint.h>

/// Each note has `n_harmonics`, which fall as a sawtooth's do.
typedef struct {
  const char* name;
  double hz[6]; ///< Ends at the first 0
  int n_harmonics;
} Chord;

enum {
  N_TONES = 3,
  N_CHORDS = 8
};

/// The first N_TONES have one note.
extern const Chord chords[N_CHORDS];

typedef enum {
  SILENCE,
  NOISE,
  RUMBLE,
  SPEECH,
  DRUMS,
  N_SOUNDS
} Sound;

typedef enum {
  FLIP,
  MUTE,
  UNMUTE,
  FILTER,
  N_SWITCHES
} Switch;

/// Writes the chord, with random phases.
void
play_chord(const Chord* chord, double rate, Random* random, float* out, uint32_t n_frames);

void
play_sound(Sound sound, double rate, Random* random, float* out, uint32_t n_frames);

/// Does to the samples what a plugin would whose switch is thrown on `frame`.
void
throw_switch(Switch kind, double rate, uint32_t frame, float* samples, uint32_t n_frames);

/** Returns the power over 200 Hz from all the chord's partials as a share of the whole, in dB.

    The window is like Kaiser's with beta 22, so the switch belongs in the middle. `n_frames` is a
    power of two. */
double
click_db(const Chord* chord, double rate, const float* samples, uint32_t n_frames);

#endif
