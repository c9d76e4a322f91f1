// SPDX-License-Identifier: ISC

// Finds where an audio file has its audio and its chunks, and whether it is whole.
//
// libsndfile believes a header, and reads what is left of a cut-off file as if that were all.

#ifndef DEZIP_FORMATS_AUDIO_CONTAINER_SCAN_H
#define DEZIP_FORMATS_AUDIO_CONTAINER_SCAN_H

#include "formats/audio/container/container.h"

/// Reads as far as the audio. Clear `container` afterwards.
void
scan_head(Container* container, Source* source);

/// Reads what follows the audio, or reports that the file is cut off.
bool
scan_tail(Container* container, Source* source);

#endif
