// SPDX-License-Identifier: ISC

// Writes an audio file like another, and watches for samples that it cannot hold.

#ifndef DEZIP_FORMATS_AUDIO_AUDIO_OUT_H
#define DEZIP_FORMATS_AUDIO_AUDIO_OUT_H

#include "formats/audio/audio_in.h"
#include "formats/audio/audio_options.h"
#include "formats/audio/metadata/convert.h"
#include "support/output.h"

#include <sndfile.h>

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  Output output;
  AudioIn* in;
  Destination destination;
  ChannelOrder order;
  SNDFILE* file;
  SF_INFO info; ///< Of the file, which may have silent channels added
  int bits;     ///< Of its integer samples, or 0
  uint64_t n_written;
  uint64_t n_over;     ///< Samples above full scale
  uint64_t first_over; ///< The frame of the first
  uint64_t n_broken;   ///< Samples that were NaN or infinite
  float peak;
} AudioOut;

/** Takes the rate, speakers, sample format and metadata of `in`, which has to stay open.

    `n_frames` is a guess at the length. */
bool
audio_out_open(AudioOut* out,
               const char* path,
               AudioIn* in,
               uint64_t n_frames,
               const AudioOptions* options);

/// May change the samples.
bool
audio_out_write(AudioOut* out, float* frames, uint32_t n_frames);

/// If `is_whole`, warns of clipping and of what is left out, and puts the file in place.
bool
audio_out_close(AudioOut* out, bool is_whole);

#endif
