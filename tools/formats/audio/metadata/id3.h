// SPDX-License-Identifier: ISC

// ID3 tags, which MP3 has, and WAV and AIFF may have in a chunk.

#ifndef DEZIP_FORMATS_AUDIO_METADATA_ID3_H
#define DEZIP_FORMATS_AUDIO_METADATA_ID3_H

#include "formats/audio/metadata/metadata.h"

/// Reads a whole tag of version 2.2, 2.3 or 2.4.
void
id3_read(Metadata* metadata, Bytes tag);

/// Reads the fields of version 1 that no other tag has given, since it has them cut short.
void
id3v1_read(Metadata* metadata, Bytes tag);

/// Writes all tags and pictures as version 2.4, and with `has_chapters` the cue points too.
GString*
id3_make(Metadata* metadata, bool has_chapters);

#endif
