// SPDX-License-Identifier: ISC

// Decodes MP3 with libmpg123.
//
// libsndfile uses it too, but stops at an estimate of the length if no Xing header states it.

#ifndef DEZIP_FORMATS_AUDIO_MPEG_H
#define DEZIP_FORMATS_AUDIO_MPEG_H

#include "formats/audio/container/source.h"

#include <mpg123.h>

typedef struct {
  mpg123_handle* handle;
  View* view;
  int n_channels;
  double kbps;      ///< On average
  bool is_constant; ///< Its bit rate
} Mpeg;

/// Fills in `info`, with the exact length, or reports why not. Close it in either case.
bool
mpeg_open(Mpeg* mpeg, View* view, SF_INFO* info);

/// Returns how many frames there were, up to `n_frames`, or reports a fault and returns -1.
sf_count_t
mpeg_read(Mpeg* mpeg, float* frames, size_t n_frames);

void
mpeg_close(Mpeg* mpeg);

#endif
