// SPDX-License-Identifier: ISC

// The test signals. A plugin with no audio input gets notes in their place.

#ifndef DEZIP_MEASURE_TAKE_SIGNAL_H
#define DEZIP_MEASURE_TAKE_SIGNAL_H

#include "host/instance.h"
#include "measure/zipper.h"

#include <stdint.h>

typedef enum {
  SIGNAL_TONE,    ///< The zipper figure's, of 1 kHz; or one high note, as for the next four
  SIGNAL_MIDDLE,  ///< A tone whose harmonics can count as signal, and so may be distorted
  SIGNAL_BASS,    ///< 40 Hz
  SIGNAL_TREBLE,  ///< 9.6 kHz
  SIGNAL_TREMOLO, ///< The middle tone, from silence to full scale 8 times a second
  SIGNAL_MIXTURE, ///< The bass, middle and treble tones with that tremolo; or a note that ends
  SIGNAL_NOISE,   ///< White, with peaks of 0.25; or a chord
  SIGNAL_LOUD_NOISE,
} Signal;

/// Returns when the notes start. Some instruments load in their first block, and drop its notes.
uint32_t
signal_note_frame(double rate);

/// Returns what counts as signal in an effect's answer to one of the first five.
ZipperMask
signal_mask(Signal signal, double rate);

/// Returns the samples for a plugin's first or second input, to be freed. The others take turns.
float*
signal_new(Signal signal, double rate, uint32_t n_frames, uint32_t channel);

/// Sends the notes that fall in a block of a take of `n_frames`.
void
signal_send_notes(Signal signal, Instance* instance, uint32_t start, uint32_t n_frames);

#endif
