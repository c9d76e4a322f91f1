// SPDX-License-Identifier: ISC

// The pages of an Ogg file, through libogg.

#ifndef DEZIP_FORMATS_AUDIO_CONTAINER_OGG_H
#define DEZIP_FORMATS_AUDIO_CONTAINER_OGG_H

#include "formats/audio/container/container.h"

#define ID_IDENTIFICATION "identification" ///< The chunk with a stream's first packet
#define ID_SETUP "setup"                   ///< The chunk with the third, which Opus does not have

/// Adds the first stream's headers to the chunks, and finds where its audio starts.
void
ogg_read_headers(Container* container, Source* source);

/** Checks every page, or reports the damage.

    A file may be a chain of streams, one after another. The offset at which each ends is appended
    to `ends`, an array of uint64_t. */
bool
ogg_scan(const Container* container, Source* source, GArray* ends);

/** Returns the pages that are to replace those before the audio, with other comments in them.

    The pages of audio are renumbered in the file, to follow these. Returns NULL if that fails. */
GString*
ogg_make_head(const Container* container, Source* source, const GString* comments);

#endif
