// SPDX-License-Identifier: ISC

// The subcommands for wrapped plugins. `argv[0]` is the subcommand, and each returns an exit
// status.

#ifndef DEZIP_WRAP_COMMANDS_H
#define DEZIP_WRAP_COMMANDS_H

int
wrap_command(int argc, char** argv);

int
unwrap_command(int argc, char** argv);

int
list_command(int argc, char** argv);

#endif
