// SPDX-License-Identifier: ISC

// Reads an audio file, and notices if it is cut off.

#ifndef DEZIP_FORMATS_AUDIO_AUDIO_IN_H
#define DEZIP_FORMATS_AUDIO_AUDIO_IN_H

#include "formats/audio/container/container.h"
#include "formats/audio/metadata/speakers.h"
#include "formats/audio/mpeg.h"

#include <sndfile.h>

#include <stdbool.h>
#include <stdint.h>

/// It has to stay where it is from opening to closing.
typedef struct {
  const char* name;
  SF_INFO info;        ///< Its rate, its channels, and its format, which is 0 for silence
  uint64_t n_expected; ///< Frames, or 0 if that is not known
  uint64_t n_read;
  uint64_t n_broken;     ///< Samples that were NaN, infinite or huge, and were read as 0
  uint64_t first_broken; ///< The frame of the first
  bool is_done;

  Speakers speakers;
  double kbps;           ///< Of a lossy file, or 0
  bool is_constant_rate; ///< `kbps` is a constant or nominal rate, and not an average

  Source source;
  Container container;
  View view;
  SNDFILE* file;
  Mpeg mpeg;
  GArray* stream_ends; ///< Of the streams of an Ogg file that are still to be read
  ChannelOrder order;
  uint64_t n_most;     ///< Frames past these are padding or chunks, though the decoder gives them
  bool is_tail_unread; ///< It is a pipe, and what follows the audio has yet to come
} AudioIn;

/// "-" is standard input. Close it whether or not this succeeds.
bool
audio_in_open(AudioIn* in, const char* path);

/// Makes an input that has no file, and `n_frames` of silence.
void
audio_in_silence(AudioIn* in, int rate, int n_channels, uint64_t n_frames);

void
audio_in_close(AudioIn* in);

/// Reads `n_frames`, with silence past the end of the file, or reports why not.
bool
audio_in_read(AudioIn* in, float* frames, uint32_t n_frames);

#endif
