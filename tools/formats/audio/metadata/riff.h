// SPDX-License-Identifier: ISC

// The metadata of WAV: INFO tags, the broadcast extension (EBU Tech 3285), and cue points.

#ifndef DEZIP_FORMATS_AUDIO_METADATA_RIFF_H
#define DEZIP_FORMATS_AUDIO_METADATA_RIFF_H

#include "formats/audio/metadata/metadata.h"

/// Reads a LIST chunk if it is one of tags, and returns whether its type is known.
bool
riff_read_list(Metadata* metadata, Bytes list);

void
riff_read_broadcast(Metadata* metadata, Bytes chunk);

/// Reads the cue chunk, with the labels that are among `chunks`.
void
riff_read_cues(Metadata* metadata, Bytes chunk, const GArray* chunks);

/// Marks the loudness figures of a broadcast chunk as not measured. Returns whether it had any.
bool
riff_clear_loudness(GString* chunk);

void
riff_write_broadcast(Metadata* metadata, GArray* chunks);

void
riff_write_tags(Metadata* metadata, GArray* chunks);

void
riff_write_cues(Metadata* metadata, GArray* chunks);

#endif
