// SPDX-License-Identifier: ISC

// The tags and markers of AIFF and CAF.

#ifndef DEZIP_FORMATS_AUDIO_METADATA_APPLE_H
#define DEZIP_FORMATS_AUDIO_METADATA_APPLE_H

#include "formats/audio/metadata/metadata.h"

void
aiff_read_markers(Metadata* metadata, Bytes chunk);

void
aiff_read_comments(Metadata* metadata, Bytes chunk);

void
aiff_write_tags(Metadata* metadata, GArray* chunks);

void
aiff_write_markers(Metadata* metadata, GArray* chunks);

void
caf_read_tags(Metadata* metadata, Bytes chunk);

/// `strings` is the chunk with their labels.
void
caf_read_markers(Metadata* metadata, Bytes chunk, Bytes strings);

void
caf_write_tags(Metadata* metadata, GArray* chunks);

void
caf_write_markers(Metadata* metadata, GArray* chunks);

#endif
