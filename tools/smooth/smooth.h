// SPDX-License-Identifier: ISC

// dezip smooth: runs automation through the plugin, and writes the curves.

#ifndef DEZIP_SMOOTH_SMOOTH_H
#define DEZIP_SMOOTH_SMOOTH_H

/// Returns the exit status. `argv[0]` is the subcommand.
int
smooth_command(int argc, char** argv);

#endif
