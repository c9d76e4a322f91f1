// SPDX-License-Identifier: ISC

// Chooses the format of the output, and knows its samples.

#ifndef DEZIP_FORMATS_AUDIO_AUDIO_FORMAT_H
#define DEZIP_FORMATS_AUDIO_AUDIO_FORMAT_H

#include "formats/audio/audio_options.h"
#include "formats/audio/container/container.h"

#include <sndfile.h>

#include <stdbool.h>
#include <stdint.h>

/** Changes `info` from the input's format, which may be 0, to the output's, or reports why not.

    The extension of `path` picks the container. The sample format stays if that can hold it, and
    the options name no other. */
bool
audio_format_choose(SF_INFO* info,
                    const char* path,
                    uint64_t n_frames,
                    const AudioOptions* options);

ContainerKind
audio_format_container(int format);

/// Returns the bits in a format's integer samples, or 0 if it takes floats.
int
audio_format_bits(int format);

/// Returns the bytes in a frame of plain samples.
size_t
audio_format_frame_size(const SF_INFO* info);

/// Whether each sample has bytes of its own, so that any whole number of frames can be read.
bool
audio_format_is_plain(int format);

/// Whether it is MP3, Vorbis or Opus.
bool
audio_format_has_bitrate(int format);

#endif
