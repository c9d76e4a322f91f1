// SPDX-License-Identifier: ISC

// Chooses the format of the output, and knows its sample size.

#ifndef DEZIP_FORMATS_AUDIO_AUDIO_FORMAT_H
#define DEZIP_FORMATS_AUDIO_AUDIO_FORMAT_H

#include <sndfile.h>

#include <stdbool.h>
#include <stdint.h>

/** Changes `info` from the input's format to the output's, or reports why there is none.

    The extension of `path` picks the container, and the sample format stays if that can hold it. */
bool
audio_format_choose(SF_INFO* info, const char* path, uint64_t n_frames);

/// Returns the bits in a format's integer samples, or 0 if it takes floats.
int
audio_format_bits(int format);

#endif
