// SPDX-License-Identifier: ISC

// Carries one file's metadata into the chunks of another.

#ifndef DEZIP_FORMATS_AUDIO_METADATA_CONVERT_H
#define DEZIP_FORMATS_AUDIO_METADATA_CONVERT_H

#include "formats/audio/container.h"
#include "formats/audio/metadata/metadata.h"
#include "formats/audio/speakers.h"

/// The file that is being written.
typedef struct {
  ContainerKind kind;
  Speakers speakers;
  int n_channels;
  bool has_plain_samples;
  bool has_loops; ///< libsndfile has written those of the input
} Destination;

/** Returns the chunks for `to`, and names in `metadata`, which starts empty, what they leave out.

    A container of the same kind gets the chunks as they are, whether dezip knows them or not. */
GArray*
metadata_convert(Metadata* metadata, Container* from, const Destination* to);

#endif
