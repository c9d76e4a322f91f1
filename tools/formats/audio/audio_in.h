// SPDX-License-Identifier: ISC

// Reads an audio file, and notices if it is cut off.

#ifndef DEZIP_FORMATS_AUDIO_AUDIO_IN_H
#define DEZIP_FORMATS_AUDIO_AUDIO_IN_H

#include <sndfile.h>

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const char* name;
  SNDFILE* file;
  SF_INFO info;
  uint64_t n_expected; ///< Frames, or 0 if that is not known
  uint64_t n_read;
  bool is_done;
} AudioIn;

/// "-" is standard input. Close it whether or not this succeeds.
bool
audio_in_open(AudioIn* in, const char* path);

void
audio_in_close(AudioIn* in);

/// Reads `n_frames`, with silence past the end of the file, or reports why not.
bool
audio_in_read(AudioIn* in, float* frames, uint32_t n_frames);

#endif
