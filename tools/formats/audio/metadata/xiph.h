// SPDX-License-Identifier: ISC

// The metadata of FLAC and Ogg: Vorbis comments, pictures, and FLAC's cue sheet.

#ifndef DEZIP_FORMATS_AUDIO_METADATA_XIPH_H
#define DEZIP_FORMATS_AUDIO_METADATA_XIPH_H

#include "formats/audio/metadata/metadata.h"

/// Changes `mask` if a comment states the speakers.
void
xiph_find_mask(Bytes comments, uint32_t* mask);

void
xiph_read_comments(Metadata* metadata, Bytes comments);

void
xiph_read_picture(Metadata* metadata, Bytes block);

void
xiph_read_cue_sheet(Metadata* metadata, Bytes block);

/// In FLAC a picture is a block of its own, and `mask`, unless it is NULL, states the speakers.
void
xiph_write(Metadata* metadata, GArray* chunks, bool is_flac, const uint32_t* mask);

#endif
