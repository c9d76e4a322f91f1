// SPDX-License-Identifier: ISC

// The subcommands. `argv[0]` is the subcommand, and each returns an exit status.

#ifndef DEZIP_COMMANDS_COMMANDS_H
#define DEZIP_COMMANDS_COMMANDS_H

int
smooth_command(int argc, char** argv);

int
apply_command(int argc, char** argv);

int
check_command(int argc, char** argv);

int
wrap_command(int argc, char** argv);

int
unwrap_command(int argc, char** argv);

int
migrate_command(int argc, char** argv);

int
compare_command(int argc, char** argv);

int
list_command(int argc, char** argv);

#endif
