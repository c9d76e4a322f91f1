// SPDX-License-Identifier: ISC

// dezip apply: plays automation through an effect, over an audio file.

#ifndef DEZIP_APPLY_APPLY_H
#define DEZIP_APPLY_APPLY_H

/// Returns the exit status. `argv[0]` is the subcommand.
int
apply_command(int argc, char** argv);

#endif
