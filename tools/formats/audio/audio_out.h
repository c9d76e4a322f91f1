// SPDX-License-Identifier: ISC

// Writes an audio file like another, and watches for samples that it cannot hold.

#ifndef DEZIP_FORMATS_AUDIO_AUDIO_OUT_H
#define DEZIP_FORMATS_AUDIO_AUDIO_OUT_H

#include "formats/audio/audio_in.h"
#include "support/output.h"

#include <sndfile.h>

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  Output output;
  SNDFILE* file;
  SF_INFO info;
  int bits; ///< Of its integer samples, or 0
  uint64_t n_written;
  uint64_t n_over;     ///< Samples above full scale
  uint64_t first_over; ///< The frame of the first
  uint64_t n_broken;   ///< Samples that were NaN or infinite
  float peak;
} AudioOut;

/// Takes the rate, channels, sample format and tags of `in`. `n_frames` is a guess at the length.
bool
audio_out_open(AudioOut* out, const char* path, const AudioIn* in, uint64_t n_frames);

/// May change the samples.
bool
audio_out_write(AudioOut* out, float* frames, uint32_t n_frames);

/// Puts the file in place and warns of clipping if `is_whole`, and otherwise removes it.
bool
audio_out_close(AudioOut* out, bool is_whole);

#endif
