// SPDX-License-Identifier: ISC

// Sets a lossy encoder to a bit rate or a quality.
//
// libsndfile takes neither, but a level of compression from 0 to 1 that each encoder reads its own
// way.

#ifndef DEZIP_FORMATS_AUDIO_BITRATE_H
#define DEZIP_FORMATS_AUDIO_BITRATE_H

#include "formats/audio/audio_in.h"
#include "formats/audio/audio_options.h"

/// Follows the options, or else the input. Reports a rate that the format does not have.
bool
bitrate_set(SNDFILE* file, const SF_INFO* info, const AudioIn* in, const AudioOptions* options);

#endif
