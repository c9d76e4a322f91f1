// SPDX-License-Identifier: ISC

// The options that choose how the output's samples are stored.

#ifndef DEZIP_FORMATS_AUDIO_AUDIO_OPTIONS_H
#define DEZIP_FORMATS_AUDIO_AUDIO_OPTIONS_H

#include "support/args.h"

#include <stdbool.h>

/// All zeros is "as the input has it".
typedef struct {
  int samples; ///< One of libsndfile's subtypes
  double kbps;
  double quality; ///< From 0 to 10
  bool has_quality;
} AudioOptions;

void
audio_options_add(Args* args, AudioOptions* options);

#endif
