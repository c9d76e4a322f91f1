// SPDX-License-Identifier: ISC

// Carries one file's metadata into the chunks of another.

#ifndef DEZIP_FORMATS_AUDIO_METADATA_CONVERT_H
#define DEZIP_FORMATS_AUDIO_METADATA_CONVERT_H

#include "formats/audio/container/container.h"
#include "formats/audio/metadata/metadata.h"
#include "formats/audio/metadata/speakers.h"

/// The file that is being written.
typedef struct {
  ContainerKind kind;
  Speakers speakers;
  int n_channels;
  bool has_plain_samples;
  size_t frame_size; ///< In bytes, if the samples are plain
} Destination;

/** Returns the chunks for `to`, and names in `metadata`, which starts empty, what they leave out.

    A container of the same kind gets the chunks as they are, whether dezip knows them or not. */
GArray*
metadata_convert(Metadata* metadata, Container* from, const Destination* to);

#endif
