// SPDX-License-Identifier: ISC

// Each of these plays to the end and writes one format, or reports why it could not.

#ifndef DEZIP_COMMANDS_SMOOTH_WRITERS_H
#define DEZIP_COMMANDS_SMOOTH_WRITERS_H

#include "render/smooth/playback.h"
#include "support/output.h"

#include <stdbool.h>

bool
write_csv(Playback* playback, const Output* output);

bool
write_svg(Playback* playback, const Output* output);

/// The tracks must be of the cv plugin, and the output able to seek.
bool
write_wav(Playback* playback, const Output* output);

#endif
