// SPDX-License-Identifier: ISC

// Gives a file that libsndfile has written the metadata and speakers that it cannot write itself.

#ifndef DEZIP_FORMATS_AUDIO_HEADER_H
#define DEZIP_FORMATS_AUDIO_HEADER_H

#include "formats/audio/metadata/convert.h"

/** Adds `chunks` to `file`, moving its audio if need be, and states the speakers and true length.

    A WAV file that has outgrown 4 GiB becomes RF64. Returns false, with errno set, if it fails. */
bool
header_rewrite(FILE* file, const Destination* destination, const GArray* chunks, uint64_t n_frames);

#endif
