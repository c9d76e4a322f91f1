// SPDX-License-Identifier: ISC

// Carries what an AIFF file tells a sampler into WAV: its pitch, its loop and its ranges.

#ifndef DEZIP_FORMATS_AUDIO_METADATA_LOOPS_H
#define DEZIP_FORMATS_AUDIO_METADATA_LOOPS_H

#include "formats/audio/metadata/metadata.h"

/** Adds 'smpl' and 'inst' chunks for the 'INST' chunk, and names what they leave out.

    The cue points of `metadata` must be the file's markers, to which the loops refer. */
void
loops_aiff_to_wav(Metadata* metadata, Bytes instrument, GArray* chunks);

#endif
