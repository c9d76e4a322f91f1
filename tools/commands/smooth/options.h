// SPDX-License-Identifier: ISC

// Reads the command line of dezip smooth.

#ifndef DEZIP_COMMANDS_SMOOTH_OPTIONS_H
#define DEZIP_COMMANDS_SMOOTH_OPTIONS_H

#include "render/smooth/request.h"

/** Returns ARGS_END if there is work to do, and otherwise ARGS_HELP or ARGS_ERROR.

    The options for MIDI start from those that `presets` has loaded, unless it is NULL. */
int
smooth_parse(SmoothRequest* request, int argc, char** argv, const SmoothingOptions* presets);

#endif
