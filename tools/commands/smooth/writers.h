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

/// Draws what was smoothed in a song, before and after.
bool
plot_song(const SmoothedSong* result, const char* caption, const Output* output);

/// Returns what a plot's legend says of the output, to be freed.
char*
describe_output(const SmoothRequest* request);

#endif
