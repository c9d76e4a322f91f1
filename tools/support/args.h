// SPDX-License-Identifier: ISC

/* Reads a subcommand's arguments, and prints its help, from tables of options.

   The man pages and the Bash completion are made from that help, so each option is listed once. */

#ifndef DEZIP_SUPPORT_ARGS_H
#define DEZIP_SUPPORT_ARGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// A `value` such as "[=LANE]" is optional: it follows '=' in the long form, or else is NULL.
typedef struct {
  int id;            ///< 0 or more, and different from the others of its table
  char letter;       ///< The short form, or 0
  const char* name;  ///< Without dashes; NULL ends a table
  const char* value; ///< What help calls its value, or NULL if it takes none
  const char* help;
} Option;

typedef struct {
  const char* usage;       ///< What follows "dezip COMMAND"
  const char* description; ///< Whole lines
  const Option* options;
  const char* examples; ///< Whole lines, indented
} Syntax;

/// What args_next() returns when it has no option.
enum {
  ARGS_END = -1,
  ARGS_OPERAND = -2, ///< It is in `value`
  ARGS_HELP = -3,    ///< Help was printed: exit with success
  ARGS_ERROR = -4,   ///< The error was reported: exit with EXIT_USAGE
};

enum {
  ARGS_MAX_OPTIONS = 64, ///< Of one command
};

typedef struct Args Args;

/// Stores the option that `args` has just read in `state`, or reports why not.
typedef bool (*OptionHandler)(void* state, const Args* args);

typedef struct {
  const Option* option;
  OptionHandler handler; ///< NULL if args_next() returns the option
  void* state;
} OptionEntry;

struct Args {
  const Syntax* syntax;
  int argc;
  char** argv;
  OptionEntry entries[ARGS_MAX_OPTIONS + 1];
  size_t n_entries;
  bool only_operands;   ///< After "--"
  const Option* option; ///< The option last read
  const char* value;    ///< Its value, or the operand last read
};

/// `argv[0]` is the subcommand. One command line can be read at a time.
Args
args_begin(const Syntax* syntax, int argc, char** argv);

/// Adds a table of options that args_next() gives to `handler`, and does not return.
void
args_add_options(Args* args, const Option* options, OptionHandler handler, void* state);

/// Reads an option or an operand, in any order, and returns the option's id or one of ARGS_*.
int
args_next(Args* args);

/// Reports that the command line is wrong, shows the usage, and returns EXIT_USAGE.
int
args_usage_error(const Args* args, const char* cause);

// Each of these converts the last option's value, or reports the option and returns false.

bool
args_number(const Args* args, double minimum, double maximum, double* number);

bool
args_count(const Args* args, uint32_t minimum, uint32_t maximum, uint32_t* count);

/// Takes "50", "50ms" or "0.05s".
bool
args_duration(const Args* args, double maximum_ms, double* duration_ms);

#endif
