// SPDX-License-Identifier: ISC

// Reads the command line of dezip apply.

#ifndef DEZIP_COMMANDS_APPLY_OPTIONS_H
#define DEZIP_COMMANDS_APPLY_OPTIONS_H

#include "render/apply/request.h"

/// Returns ARGS_END if there is work to do, or ARGS_HELP or ARGS_ERROR. Free `settings` after.
int
apply_parse(ApplyRequest* request, int argc, char** argv);

#endif
